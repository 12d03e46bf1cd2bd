"""Tells an outline's format by its content, and reads all the lines that it holds."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from enum import Enum, auto
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import Element, ParseError

import numpy as np
from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from formulade.circuits.graph.gp_online import is_gp_online
from formulade.circuits.importing import MOST_BYTES, ColumnOrder, svg
from formulade.circuits.importing.delimited import read_table
from formulade.circuits.importing.lines import as_line, check_count, could_be_degrees, from_degrees
from formulade.circuits.importing.ways import Way, mapped_ways, membership, text_tags
from formulade.errors import BadFileError
from formulade.reading import check_size, decode, parse_json

_PATH_DATA = re.compile(r"[Mm][\s,]*[-+.\d][-+.,\d\seEMmLlHhVvCcSsQqTtAaZz]*")
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8|%PDF|RIFF")


class Medium(Enum):
    MAP = auto()
    """Its lines are in metres."""
    PLAN = auto()
    """Measured, in units that are not known."""
    DRAWING = auto()


def read_ways(data: bytes, order: ColumnOrder | None) -> tuple[list[Way], Medium]:
    """With y downwards. A way of one point is a marker."""
    check_size(len(data), MOST_BYTES)
    if _PICTURE.match(data):
        raise BadFileError("This is a picture, not an outline. Trace it in the editor: draw a new circuit.")
    # A table keeps its blank first lines, so that a refusal counts lines as an editor does.
    whole = decode(_from_kmz(data) if data.startswith(b"PK\3\4") else data)
    if not (text := whole.strip()):
        raise BadFileError("The file is empty.")
    if re.match(r"\{|\[\s*[\[{\]]", text):
        return _json(parse_json(data))
    if text.startswith("<"):
        return _xml(text)
    if _PATH_DATA.fullmatch(text):
        return [Way(line) for line in svg.drawn_lines(Element("path", d=text))], Medium.DRAWING
    if is_gp_online(data):
        raise BadFileError(
            "This is a board from GP Online, not an outline. Drop it on the gallery of circuits."
        )
    line, in_degrees = read_table(whole, order)
    return _on_map([Way(line)]) if in_degrees else ([Way(line.conj())], Medium.PLAN)


def _from_kmz(data: bytes) -> bytes:
    try:
        with zipfile.ZipFile(BytesIO(data)) as archive:
            name = next(name for name in archive.namelist() if name.lower().endswith(".kml"))
            with archive.open(name) as file:
                kml = file.read(MOST_BYTES + 1)
    except (
        StopIteration,
        zipfile.BadZipFile,
        zlib.error,
        RuntimeError,
        ValueError,
        EOFError,
        OSError,
    ) as error:
        raise BadFileError("This is a zip archive or a workbook, and no KML can be read from it.") from error
    check_size(len(kml), MOST_BYTES)
    return kml


def _on_map(ways: list[Way]) -> tuple[list[Way], Medium]:
    check_count(sum(len(way.line) for way in ways))
    lines = from_degrees([way.line for way in ways])
    return [replace(way, line=line) for way, line in zip(ways, lines, strict=True)], Medium.MAP


def _json(document: object) -> tuple[list[Way], Medium]:
    if isinstance(document, dict) and "elements" in document:
        return _openstreetmap(document["elements"])
    ways = list(_geojson(document, {}))
    check_count(sum(len(way.line) for way in ways))
    if ways and all(len(way.line) == 1 for way in ways):
        ways = [Way(np.concatenate([way.line for way in ways]))]
    longest = max((way.line for way in ways), key=len, default=np.zeros(0, dtype=complex))
    if len(longest) > 1 and could_be_degrees(longest) and np.median(np.abs(np.diff(longest))) < 0.1:
        return _on_map(ways)
    return [replace(way, line=way.line.conj()) for way in ways], Medium.PLAN


def _openstreetmap(elements: list[dict[str, Any]]) -> tuple[list[Way], Medium]:
    try:
        ways = list(mapped_ways(elements))
    except (TypeError, LookupError, AttributeError) as error:
        raise BadFileError("This OpenStreetMap file has an element that can't be read.") from error
    if not any(len(way.line) > 1 for way in ways):
        raise BadFileError(
            "This OpenStreetMap file has no way with its points. End the query with “out geom;”."
        )
    return _on_map(ways)


def _geojson(node: object, tags: dict[str, str], depth: int = 0) -> Iterator[Way]:
    if depth > 12:
        return
    if isinstance(node, dict):
        if isinstance(properties := node.get("properties"), dict):
            tags = tags | text_tags({"id": node.get("id")}) | text_tags(properties)
            tags |= text_tags(properties.get("tags"))
            # GDAL and QGIS keep most of a way's tags in one field.
            tags |= dict(re.findall(r'"(\w+)"=>"([^"]*)"', tags.get("other_tags", "")[:2000]))
            if tags.get("type") == "circuit":
                tags |= membership("", tags)
            relations = properties.get("@relations")
            for relation in relations if isinstance(relations, list) else ():
                if isinstance(relation, dict):
                    tags |= membership(relation.get("role"), relation.get("reltags"))
        for key in ("features", "geometry", "geometries", "coordinates"):
            yield from _geojson(node.get(key), tags, depth + 1)
    elif isinstance(node, list) and node:
        name = tags.get("name") or tags.get("title") or tags.get("location", "")
        if isinstance(node[0], list) and node[0] and not isinstance(node[0][0], list | dict):
            yield Way(as_line(node), name, tags)
        elif len(node) > 1 and all(isinstance(number, int | float) for number in node):
            yield Way(as_line([node]), name, tags)
        else:
            for part in node:
                yield from _geojson(part, tags, depth + 1)


def _xml(text: str) -> tuple[list[Way], Medium]:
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
    if root.tag == "osm":
        return _openstreetmap([_osm_element(element) for element in root if element.get("id")])
    if reader := {"gpx": _gpx, "kml": _kml, "TrainingCenterDatabase": _tcx}.get(root.tag):
        return _on_map(list(reader(root)))
    title = {"circuit": root.findtext("title", "")}
    return [Way(line, tags=title) for line in svg.drawn_lines(root)], Medium.DRAWING


def _osm_element(element: Element) -> dict[str, Any]:
    """As Overpass would give it in JSON."""
    points = [point.attrib for point in element.findall("nd")]
    return {
        "type": element.tag,
        **element.attrib,
        **({"nodes": [point.get("ref") for point in points]} if points else {}),
        **({"geometry": points} if points and "lat" in points[0] else {}),
        "tags": {tag.get("k", ""): tag.get("v") for tag in element.findall("tag")},
        "members": [_osm_element(member) for member in element.findall("member") if element.tag != "member"],
    }


def _gpx(root: Element) -> Iterator[Way]:
    """Garmin keeps the road between a route's points in `rpt` elements."""
    parts = [part for part in root if any(point.tag in ("trkpt", "rtept") for point in part.iter())]
    for part in parts or [root]:
        points = [point.attrib for point in part.iter() if point.tag in ("trkpt", "rtept", "rpt", "wpt")]
        line = as_line([(point.get("lon", ""), point.get("lat", "")) for point in points])
        yield Way(line, part.findtext("name") or root.findtext("metadata/name") or root.findtext("name", ""))


def _tcx(root: Element) -> Iterator[Way]:
    for part in root.findall("Courses/Course") + root.findall("Activities/Activity"):
        places = part.findall(".//Trackpoint/Position")
        points = [(at.findtext("LongitudeDegrees", ""), at.findtext("LatitudeDegrees", "")) for at in places]
        yield Way(as_line(points), part.findtext("Name", ""))


def _kml(root: Element) -> Iterator[Way]:
    """Only lines, rings and tracks: a picture laid over the map has coordinates too."""
    name = ""
    for element in root.iter():
        if element.tag == "Placemark":
            name = element.findtext("name") or root.findtext("Document/name", "")
        elif element.tag in ("LineString", "LinearRing"):
            text = ",".join(part.strip() for part in element.findtext("coordinates", "").split(","))
            yield Way(as_line([point.split(",") for point in text.split()]), name)
        elif element.tag == "Track":
            yield Way(as_line([(point.text or "").split() for point in element.findall("coord")]), name)
