"""The lines that an SVG draws. `svgelements` reads the paths, but never the XML, so nothing is expanded."""

import re
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element

import numpy as np
import svgelements  # type: ignore[import-untyped]

from formulade.circuits.importing.lines import FARTHEST, Line, as_line, signed_area, size
from formulade.errors import BadFileError

MOST_PATH_DATA = 400_000  # characters
_MOST_SHAPES = 5000
_MOST_REUSED = 50_000  # elements, since a `use` may refer to itself
_A_MARK = 0.15  # of a shape's size: a start line or an arrow
_NOT_DRAWN = {"defs", "clipPath", "mask", "marker", "pattern", "symbol", "metadata"}
_XLINK = "{http://www.w3.org/1999/xlink}href"
_HIDDEN = re.compile(r"display\s*:\s*none")
_PLAIN_SHAPES = {"rect": svgelements.Rect, "circle": svgelements.Circle, "ellipse": svgelements.Ellipse}
_SIZES = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry")
_ALONG_A_CURVE = np.linspace(0, 1, 17)[1:]
_UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError)


def path_lines(data: str) -> list[Line]:
    """The lines of bare path data."""
    return drawn_lines(Element("path", d=data))


def drawn_lines(root: Element) -> list[Line]:
    """Rectangles and circles are mostly backgrounds and markers, and count only if they dwarf the rest."""
    try:
        shapes = list(_shapes(root))
        if len(shapes) > _MOST_SHAPES or sum(len(_path_data(shape)) for shape, _ in shapes) > MOST_PATH_DATA:
            raise _too_detailed()
        paths: list[Line] = []
        plain: list[Line] = []
        with np.errstate(all="raise", under="ignore"):
            for shape, transform in shapes:
                if shape.tag in _PLAIN_SHAPES:
                    # A marker with sizes that can't be read is no reason to refuse the track.
                    with suppress(*_UNREADABLE):
                        plain += _lines(shape, transform)
                else:
                    paths += _lines(shape, transform)
    except BadFileError:
        raise
    except _UNREADABLE as error:
        raise BadFileError("The drawing has a path or a transform that can't be read.") from error
    lines = plain if not paths or _largest(paths) < _A_MARK * _largest(plain, frames=False) else paths
    return [line for line in lines if not _is_frame(line)] or lines


def _largest(lines: list[Line], *, frames: bool = True) -> float:
    return max((size(line) for line in lines if len(line) and (frames or not _is_frame(line))), default=0)


def _too_detailed() -> BadFileError:
    return BadFileError("The drawing is too detailed. Save the circuit's line in a file of its own.")


def _shapes(root: Element) -> Iterator[tuple[Element, svgelements.Matrix]]:
    named = {f"#{element.get('id')}": element for element in root.iter() if element.get("id")}
    waiting, reused = [(root, svgelements.Matrix())], 0
    while waiting:
        element, transform = waiting.pop()
        hidden = element.get("display") == "none" or _HIDDEN.search(element.get("style", ""))
        if hidden or element.tag in _NOT_DRAWN:
            continue
        if own := element.get("transform"):
            transform = svgelements.Matrix(own[:1000]) * transform
        if element.tag in _PLAIN_SHAPES or _path_data(element):
            yield element, transform
        children = list(element)
        if (
            element.tag == "use"
            and (used := named.get(element.get("href") or element.get(_XLINK, ""))) is not None
        ):
            if (reused := reused + sum(1 for _ in used.iter())) > _MOST_REUSED:
                raise _too_detailed()
            across, down = (svgelements.Length(element.get(axis, "0")).amount for axis in "xy")
            transform = svgelements.Matrix.translate(across, down) * transform
            children = list(used) if used.tag == "symbol" else [used]
        waiting += [(child, transform) for child in reversed(children)]


def _path_data(shape: Element) -> str:
    if shape.tag in ("polygon", "polyline") and shape.get("points"):
        return f"M{shape.get('points')}{'Z' if shape.tag == 'polygon' else ''}"
    return shape.get("d", "") if shape.tag == "path" else ""


def _lines(shape: Element, transform: svgelements.Matrix) -> Iterator[Line]:
    if shape.tag in _PLAIN_SHAPES:
        segments = _PLAIN_SHAPES[shape.tag]({k: v for k, v in shape.items() if k in _SIZES}).segments()
    else:
        segments = svgelements.Path(_path_data(shape))
    runs: list[list[tuple[float, float]]] = [[]]
    for segment in segments:
        if isinstance(segment, svgelements.Move):
            runs.append([])
        if isinstance(segment, svgelements.Curve):
            runs[-1].extend(segment.npoint(_ALONG_A_CURVE))
        else:
            runs[-1].append((segment.end.x, segment.end.y))
    across, down = complex(transform.a, transform.b), complex(transform.c, transform.d)
    for line in map(as_line, filter(None, runs)):
        moved = line.real * across + line.imag * down + complex(transform.e, transform.f)
        yield moved[np.abs(moved) < FARTHEST]


def _is_frame(line: Line) -> bool:
    """A page or a panel, whose corners may be a little rounded."""
    if len(line) < 4:
        return False
    return bool(abs(signed_area(line)) > 0.998 * np.ptp(line.real) * np.ptp(line.imag))
