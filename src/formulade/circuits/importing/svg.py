"""The lines that an SVG draws. `svgelements` reads the paths, but never the XML, so nothing is expanded."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element

import cssselect2  # type: ignore[import-untyped]
import numpy as np
import svgelements  # type: ignore[import-untyped]
import tinycss2  # type: ignore[import-untyped]

from formulade.circuits.importing.lines import FARTHEST, Line, as_line, signed_area, size
from formulade.errors import BadFileError

MOST_PATH_DATA = 400_000  # characters
_MOST_SHAPES = 5000
_MOST_REUSED = 50_000  # elements, since a `use` may refer to itself
_A_MARK = 0.15  # of a shape's size: a start line or an arrow
_NOT_DRAWN = {"defs", "clipPath", "mask", "marker", "pattern", "symbol", "metadata"}
_XLINK = "{http://www.w3.org/1999/xlink}href"
_READ = {"display", "visibility", "opacity", "transform"}
_PLAIN_SHAPES = {"rect": svgelements.Rect, "circle": svgelements.Circle, "ellipse": svgelements.Ellipse}
_SIZES = ("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry")
_ALONG_A_CURVE = np.linspace(0, 1, 17)[1:]
_UNREADABLE = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)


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


def _declared(style: object) -> list[Any]:
    found = tinycss2.parse_declaration_list(style)
    return [one for one in found if one.type == "declaration" and one.lower_name in _READ]


def _apply_styles(root: Element) -> None:
    """Turns the rules of its style sheets, and then each `style`, into attributes, which they override."""
    sheets = "\n".join(style.text or "" for style in root.iter("style"))
    matcher = cssselect2.Matcher()
    for rule in tinycss2.parse_stylesheet(sheets):
        if rule.type == "qualified-rule" and (declared := _declared(rule.content)):
            with suppress(cssselect2.SelectorError):
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, declared)
    for element in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
        attributes = element.etree_element.attrib
        declared = [one for match in matcher.match(element) for one in match[-1]]
        for one in sorted(declared + _declared(attributes.get("style", "")), key=lambda one: one.important):
            attributes[one.lower_name] = tinycss2.serialize(one.value).strip().lower()


def _placing(element: Element, frame: Element, page: complex) -> tuple[svgelements.Matrix, complex]:
    """Where a `use` or an inner `svg` puts its content, and its page's size. `frame` has any viewBox."""
    x, y, width, height = (
        svgelements.Length(element.get(name) or frame.get(name, usual)).value(ppi=96, relative_length=whole)
        for name, usual, whole in zip(
            _SIZES, ("0", "0", "100%", "100%"), (page.real, page.imag) * 2, strict=False
        )
    )
    box = svgelements.Viewbox(frame.get("viewBox"))
    if not box.width:
        return svgelements.Matrix.translate(x, y), page
    fitted = svgelements.Viewbox.viewbox_transform(
        x, y, width, height, box.x, box.y, box.width, box.height, frame.get("preserveAspectRatio")
    )
    return svgelements.Matrix(fitted), complex(box.width, box.height)


def _shapes(root: Element) -> Iterator[tuple[Element, svgelements.Matrix]]:
    _apply_styles(root)
    named = {f"#{element.get('id')}": element for element in root.iter() if element.get("id")}
    box = svgelements.Viewbox(root.get("viewBox"))
    width, height = (svgelements.Length(root.get(name, "100")).amount or 100 for name in ("width", "height"))
    page = complex(box.width or width, box.height or height)
    waiting, reused = [(root, svgelements.Matrix(), page, "visible")], 0
    while waiting:
        element, transform, page, visibility = waiting.pop()
        clear = not element.get("opacity", "1").strip("0.%")
        if element.get("display") == "none" or clear or element.tag in _NOT_DRAWN:
            continue
        visibility = element.get("visibility", "inherit").replace("inherit", visibility)
        if own := element.get("transform"):
            transform = svgelements.Matrix(own[:1000]) * transform
        if visibility == "visible" and (element.tag in _PLAIN_SHAPES or _path_data(element)):
            yield element, transform
        children, frame = list(element), element
        used = named.get(element.get("href") or element.get(_XLINK, "")) if element.tag == "use" else None
        if used is not None:
            if (reused := reused + sum(1 for _ in used.iter())) > _MOST_REUSED:
                raise _too_detailed()
            children, frame = (list(used), used) if used.tag == "symbol" else ([used], element)
        if element.tag in ("use", "svg") and element is not root:
            placing, page = _placing(element, frame, page)
            transform = placing * transform
        waiting += [(child, transform, page, visibility) for child in reversed(children)]


def _path_data(shape: Element) -> str:
    if shape.tag == "line":
        ends = (svgelements.Length(shape.get(name, "0")).amount for name in ("x1", "y1", "x2", "y2"))
        return "M{},{} {},{}".format(*ends)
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
