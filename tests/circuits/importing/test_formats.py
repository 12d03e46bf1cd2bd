import json

import numpy as np
import pytest

from formulade.circuits.importing import MOST_BYTES
from formulade.circuits.importing.delimited import OrderError
from formulade.circuits.importing.fitting import tidy_name
from formulade.errors import BadFileError
from tests.circuits.importing.outlines import (
    BARE_DEGREES,
    DEGREES,
    FILES,
    feature,
    gpx,
    is_the_loop,
    lap_in,
    layout_in,
    svg,
    table,
)


@pytest.mark.parametrize("kind", FILES)
def test_every_format_gives_the_same_line_unmirrored(kind):
    assert is_the_loop(lap_in(FILES[kind]))


def test_a_rounded_rectangle_is_the_track_if_the_rest_is_a_start_line():
    lap = lap_in(svg('<rect width="800" height="300" rx="150"/><path d="M400-20v40"/>'))
    assert lap.length == pytest.approx(1000 + 300 * np.pi, rel=0.01)


def test_curves_and_arcs_are_followed():
    lap = lap_in("M0 0 h200 a50 50 0 0 1 0 100 H0 C-66.7 100 -66.7 0 0 0z")
    assert (lap.loop.real.min(), lap.loop.real.max()) == pytest.approx((-50, 250), abs=0.1)
    assert lap.length == pytest.approx(400 + 100 * np.pi, rel=0.01)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        (json.dumps(feature("LineString", DEGREES, Name="Lake\n" + "side " * 20)), "Lake" + " side" * 7),
        (gpx("<trk><name>Città</name><trkseg>", "trkpt", "</trkseg></trk>"), "Città"),
        (FILES["x and y"], ""),
        (gpx("<name>Old style</name><trk><trkseg>", "trkpt", "</trkseg></trk>"), "Old style"),
    ],
    ids=["geojson", "gpx", "csv", "gpx 1.0"],
)
def test_the_name_comes_from_the_file_if_it_has_one(text, name):
    assert tidy_name(lap_in(text.encode("utf-16")).name) == name


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("", "empty"),
        ("Dear diary, today I raced.", "no loop"),
        ('{"type": "Point", "coordinates": [9, 45]}', "no loop"),
        ('{"coordinates": [[9, 45], [9, null]]}', "pair of numbers"),
        ('{"coordinates": [[9, 45]', "not valid JSON"),
        ("<gpx><trk>", "not valid XML"),
        ("<gpx/>", "no loop"),
        ('<!DOCTYPE gpx [<!ENTITY a "aa">]><gpx>&a;</gpx>', "entities"),
        (svg("<text>Monza</text>"), "no loop"),
        (svg('<path d="M0 0 C1"/>'), "can't be read"),
        (svg(f'<path d="M0 0{" l1 1" * 100_000}"/>'), "too detailed"),
        ("x,y\n" + "1,1\n" * 50, "no loop"),
        (table("x,y", "{n},{n}", [()] * 50), "no loop"),
        ("x,y\n0,0\n50,0\n100,0\n0,0", "no loop"),
        (table("x,y", "{n},{0}", [(0,), (9,)] * 6), "no loop"),
        (svg('<g id="a"><use href="#a"/></g>'), "too detailed"),
        ("M0 0 A50 50 0 0 1 100 0", "no loop"),
        (table("x,y", "{0},{1}", np.random.default_rng(1).random((90, 2))), "no loop"),
        ("1,2\n" * 200_001, "limit of 200000 points"),
        (" " * (MOST_BYTES + 1), "limit of 10 MB"),
    ],
    ids=lambda text: text[:20],
)
def test_a_file_without_a_usable_loop_is_refused_with_the_reason(text, reason):
    with pytest.raises(BadFileError, match=reason):
        layout_in(text)


def with_row(kind, row):
    """As line 101."""
    lines = FILES[kind].split("\n")
    return "\n".join([*lines[:100], row, *lines[100:]]).encode()


@pytest.mark.parametrize(
    ("kind", "row"),
    [
        *(
            ("x and y", row)
            for row in ("1O0,20,5", "100", "100,,5", "oops", "1e300,4,5", "inf,4,5", "#REF!,4,5")
        ),
        *(("no header", row) for row in ("99 100", "99 x 20", "oops")),
    ],
)
def test_an_unreadable_row_among_the_points_is_refused_by_its_number(kind, row):
    with pytest.raises(BadFileError, match="Line 101 "):
        lap_in(with_row(kind, row))


@pytest.mark.parametrize("row", ["", "# second lap", ",,", ",,5.1", "NaN,NaN,5.1", "x_m,y_m,w"])
def test_a_row_that_claims_no_point_is_passed_over_and_so_is_a_footer(row):
    line = lap_in(with_row("x and y", row) + b"\nTotal,240").loop
    assert np.array_equal(line, lap_in(FILES["x and y"]).loop)


@pytest.mark.parametrize("row", ["#N/A,#N/A,5", "#DIV/0!,4,5", "5OO,0,5"])
def test_an_unreadable_first_or_last_point_is_not_taken_for_a_title_or_a_footer(row):
    header, points = FILES["x and y"].split("\n", 1)
    for lines, number in ([header, row, points], 2), ([header, points, row], 242):
        with pytest.raises(BadFileError, match=f"Line {number} "):
            lap_in("\n".join(lines))


def test_bare_degrees_need_an_order_only_if_they_fit_both():
    with pytest.raises(OrderError):
        lap_in(BARE_DEGREES)
    assert is_the_loop(lap_in(BARE_DEGREES, "lat,lon"))
    assert is_the_loop(lap_in(table("", "{0},{1}", DEGREES), "lon,lat"))
    far_east = [(lon + 130, lat) for lon, lat in DEGREES]
    for row in ("{0},{1}", "{1},{0}"):
        assert is_the_loop(lap_in(table("", row, far_east)))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "shape",
    [
        '<path d="M1e999 0 h600 a150 150 0 0 1 0 300 Q400 200 300 300z"/>',
        '<path transform="scale(1e999)" d="M0 0 h600 l-300 300z"/>',
        '<path transform="scale(1e300)" d="M0 0 h600 l-300 300z"/>',
    ],
)
def test_a_drawing_whose_numbers_overflow_is_refused_without_warnings(shape):
    with pytest.raises(BadFileError, match=r"can't be read|no loop"):
        layout_in(svg(shape))
