"""Tells an outline's format by its content, and picks the circuit out of the lines that it holds."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from formulade.circuits.importing import svg, table
from formulade.circuits.importing.lines import (
    Line,
    as_line,
    check_count,
    could_be_degrees,
    from_degrees,
    length,
    size,
)
from formulade.errors import BadFileError
from formulade.reading import check_size, decode, parse_json

MOST_BYTES = 10_000_000
_MOST_PIECES = 300  # of those in the file, the longest
_NAME_KEYS = ("name", "title", "location")
_PATH_DATA = re.compile(r"[Mm][\s,]*[-+.\d][-+.,\d\seEMmLlHhVvCcSsQqTtAaZz]*")


@dataclass(frozen=True, eq=False)
class Outline:
    """A line with y downwards, and the name that its file gives it, if any."""

    line: Line
    name: str = ""
    order_guessed: bool = False
    drawn: bool = False
    """As against measured."""


def read_outline(data: bytes) -> Outline:
    check_size(len(data), MOST_BYTES)
    # A table keeps its blank first lines, so that a refusal counts lines as an editor does.
    whole = decode(data).strip("\ufeff\x1a\0")
    if not (text := whole.strip("\ufeff\x1a\0 \t\r\n")):
        raise BadFileError("The file is empty.")
    if re.match(r"\{|\[\s*[\[{\]]", text):
        pieces = list(_geojson(parse_json(data), ""))
        if pieces and all(len(piece.line) == 1 for piece in pieces):
            pieces = [Outline(np.concatenate([piece.line for piece in pieces]))]
        found = _circuit(pieces)
        in_degrees = could_be_degrees(found.line) and np.median(np.abs(np.diff(found.line))) < 0.1
        return Outline(from_degrees(found.line) if in_degrees else found.line.conj(), found.name)
    if text.startswith("<"):
        return _xml(text)
    if _PATH_DATA.fullmatch(text):
        return _drawing(svg.path_lines(text), "")
    line, order_guessed = table.read_table(whole)
    return Outline(line, order_guessed=order_guessed)


def _geojson(node: object, name: str, depth: int = 0) -> Iterator[Outline]:
    if depth > 12:
        return
    if isinstance(node, dict):
        properties = node.get("properties")
        if isinstance(properties, dict):
            names = {key.lower(): value for key, value in properties.items() if isinstance(value, str)}
            name = next((names[key] for key in _NAME_KEYS if names.get(key)), name)
        for key in ("features", "geometry", "geometries", "coordinates"):
            yield from _geojson(node.get(key), name, depth + 1)
    elif isinstance(node, list) and node:
        if isinstance(node[0], list) and node[0] and not isinstance(node[0][0], list | dict):
            yield Outline(as_line(node), name)
        elif len(node) > 1 and all(isinstance(number, int | float) for number in node):
            yield Outline(as_line([node]), name)
        else:
            for part in node:
                yield from _geojson(part, name, depth + 1)


def _xml(text: str) -> Outline:
    try:
        root = fromstring(text)
    except DefusedXmlException as error:
        raise BadFileError("The file declares XML entities. Save it as plain SVG or GPX.") from error
    except ParseError as error:
        line, column = error.position
        raise BadFileError(
            "This is not valid XML: see line {line}, column {column}.", line=line, column=column + 1
        ) from error
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag == "gpx":
        found = _circuit(list(_gpx(root)))
        return Outline(from_degrees(found.line), found.name)
    if root.tag == "kml":
        found = _circuit(list(_kml(root)))
        return Outline(from_degrees(found.line), found.name)
    return _drawing(svg.drawn_lines(root), root.findtext("title", ""))


def _drawing(lines: list[Line], name: str) -> Outline:
    return Outline(_circuit([Outline(line) for line in lines]).line, name, drawn=True)


def _gpx(root: Element) -> Iterator[Outline]:
    for part in root.findall("trk") + root.findall("rte") or [root]:
        points = [point.attrib for point in part.iter() if point.tag in ("trkpt", "rtept", "wpt")]
        line = as_line([(point.get("lon", ""), point.get("lat", "")) for point in points])
        yield Outline(line, part.findtext("name") or root.findtext("metadata/name", ""))


def _kml(root: Element) -> Iterator[Outline]:
    name = ""
    for element in root.iter():
        if element.tag == "Placemark":
            name = element.findtext("name", "")
        elif element.tag == "coordinates":
            yield Outline(as_line([point.split(",") for point in (element.text or "").split()]), name)
        elif element.tag == "Track":
            yield Outline(as_line([(point.text or "").split() for point in element.findall("coord")]), name)


def _circuit(pieces: list[Outline]) -> Outline:
    """The longest line, with the pieces that carry on from its ends. Pit lanes and labels drop out."""
    check_count(sum(len(piece.line) for piece in pieces))
    pieces = [piece for piece in pieces if len(piece.line) > 1]
    if not pieces:
        raise BadFileError("The file holds no loop: there is no line in it.")
    longest, *others = sorted(pieces, key=lambda piece: -length(piece.line))[:_MOST_PIECES]
    line, used = longest.line, {longest}
    rest = [piece for piece in others if piece.line[0] != piece.line[-1]]
    near = 0.03 * size(np.concatenate([line, *(piece.line for piece in rest)]))
    for _ in "forwards", "backwards":
        while rest:
            gaps = np.abs(np.array([piece.line[[0, -1]] for piece in rest]) - line[-1])
            index, turned = divmod(int(gaps.argmin()), 2)
            if gaps.min() > near or gaps.min() >= abs(line[0] - line[-1]):
                break
            used.add(rest[index])
            line = np.append(line, rest.pop(index).line[:: -1 if turned else 1])
        line = line[::-1]
    if len(used) > 1:
        line = _following(line, next(piece.line for piece in pieces if piece in used), near)
    return Outline(line, longest.name)


def _following(line: Line, piece: Line, near: float) -> Line:
    """The joined line, running the way of the file's first piece and, if it closes, starting with it."""
    if not np.any((line[:-1] == piece[0]) & (line[1:] == piece[1])):
        line = line[::-1]
    if abs(line[0] - line[-1]) > near:
        return line
    line = np.roll(line, -int(np.argmax(line == piece[0])))
    return np.append(line, line[0])
