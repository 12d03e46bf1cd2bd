"""One anticlockwise lap, in files of the kinds that maps and drawing programs export."""

from pathlib import Path

import pytest

from formulade.circuits.importing.fitting import fit_lap
from formulade.errors import BadFileError
from tests.circuits.importing.outlines import centre_line, lap_in, unlikeness

FILES = Path(__file__).with_name("files")


def lap_of(name):
    return lap_in((FILES / name).read_bytes())


@pytest.mark.parametrize(
    "name",
    [
        *(f"ways-{kind}.geojson" for kind in ("pit-lane-loop", "pit-lane-refused", "kart-track", "reversed")),
        *("control-ways.geojson", "filled-road-with-gap.svg", "casing-two-subpaths.svg"),
        *("overpass.json", "lap.tcx", "lap.kmz"),
    ],
)
def test_each_file_gives_the_same_lap(name):
    lap = lap_of(name)
    assert unlikeness(lap.loop, lap_of("control-ways.geojson").loop) < 0.01
    assert lap.length == pytest.approx(3294, rel=0.01)
    assert not lap.clockwise
    assert lap.name == ("" if name.endswith(".svg") else "Valle Alta")


def test_a_first_point_on_a_short_side_does_not_stretch_it_into_the_main_straight():
    loop = lap_of("filled-road-with-gap.svg").loop
    assert unlikeness(centre_line(fit_lap(loop, "Valle Alta")), loop) < 0.03


def test_an_unreadable_first_point_is_refused_by_its_line():
    with pytest.raises(BadFileError, match="Line 2 "):
        lap_of("first-point-unreadable.csv")
