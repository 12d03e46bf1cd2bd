"""A made-up venue, mapped in the ways that real ones are in OpenStreetMap. Places are in metres."""

import json
import random

import numpy as np
import pytest

from formulade.circuits.importing.outline import read_outline
from formulade.errors import BadFileError
from tests.circuits.importing.outlines import feature, unlikeness

LAP = [
    0,
    100,
    900,
    1000,
    1200 + 200j,
    1200 + 600j,
    900 + 900j,
    500 + 900j,
    100 + 900j,
    -200 + 600j,
    -200 + 200j,
    0,
]
PITS = [100, 200 - 40j, 800 - 40j, 900]
EXTENSION = [1200 + 200j, 1700 + 400j, 1700 + 600j, 1300 + 550j, 1200 + 600j]
KARTS = [2000, 2200, 2200 + 100j, 2000 + 100j, 2000]
RACEWAY = {"highway": "raceway", "oneway": "yes"}


def degrees(line):
    return [[9 + place.real / 111_195, place.imag / 111_195] for place in line]


def way(line, **tags):
    return feature("LineString", degrees(line), **{**RACEWAY, **tags})


def circuit(**tags):
    return [way(LAP[first : first + 2], **tags) for first in range(len(LAP) - 1)]


def laps_in(*ways):
    return read_outline(json.dumps({"features": random.Random(1).sample(ways, len(ways))}).encode()).laps


def is_the_lap(lap):
    same = unlikeness(lap.loop, np.conj(LAP)) < 0.005 and lap.length == pytest.approx(4014, abs=15)
    return same and not lap.clockwise


def doubts(lap):
    return " ".join(map(str, lap.doubts))


@pytest.mark.parametrize(
    "other",
    [
        *(way(PITS, name=name) for name in ("Pit Lane", "Boxengasse", "Voie des stands", "ピットレーン")),
        way(PITS, raceway="pitlane"),
        way(PITS),
        *(way(EXTENSION, name=name) for name in ("Endurance Circuit", "Moto layout", "Rallycross")),
        way(EXTENSION, surface="gravel"),
        way(EXTENSION, disused="yes"),
        way(EXTENSION, highway="service"),
        way(EXTENSION[::-1]),
        way([900, 950 + 300j, 900 + 900j]),
        way([1000, 1900], name="Escape"),
        way([1000, 1900]),
        way(np.multiply(KARTS, 9), sport="motocross"),
        way(np.multiply(KARTS, 9), area="yes"),
        way(np.multiply(KARTS, 40)),
        way(np.multiply(KARTS, 9), highway=None, leisure="sports_centre"),
    ],
    ids=lambda other: str(list(other["properties"].values())[2:]),
)
@pytest.mark.parametrize("ways", [circuit(name="Lakeside"), [way(LAP)]], ids=["in pieces", "one way"])
def test_the_main_lap_comes_first_whatever_is_mapped_beside_it(ways, other):
    lap = laps_in(*ways, other)[0]
    assert is_the_lap(lap)
    assert lap.doubts == []


def test_the_full_circuit_beats_a_short_one_that_is_mapped_as_one_way():
    short = [*LAP[:5], 500 + 400j, *LAP[-2:]]
    laps = laps_in(way(short, name="Lakeside"), way(LAP[4:-1]), way(KARTS, sport="karting"))
    assert is_the_lap(laps[0])
    assert [round(lap.length, -2) for lap in laps] == [4000, 3000, 600]
    assert "kart track" in doubts(laps[2])


def test_a_corner_named_for_the_pits_is_on_the_lap():
    for name in ("Pit Straight", "Subida dos Boxes", "Paddock Hill Bend"):
        assert laps_in(way(LAP[:6]), way(LAP[5:], name=name))[0].doubts == []


def test_the_start_is_at_the_marker_or_else_by_the_pits():
    def start(*others):
        loop = laps_in(*circuit(), way(PITS, name="Pit Lane"), *others)[0].loop
        return (loop[0] - complex(loop.real.min() + 200, loop.imag.max())).conjugate()

    marker = feature("Point", degrees([300 + 900j])[0], raceway="start-finish", id="node/1")
    assert start() == pytest.approx(500, abs=5)
    assert start(marker) == pytest.approx(300 + 900j, abs=5)


@pytest.mark.parametrize(
    ("ways", "doubt"),
    [
        ([way(LAP[:6]), way(LAP[5:][::-1], oneway="-1")], ""),
        ([way(LAP[:7]), way(LAP[6:8][::-1]), way(LAP[7:])], "against the map's one-way arrows"),
        (circuit(oneway=None), "No road is marked as one-way"),
        ([way(LAP[:8], oneway=None), way(LAP[7:][::-1], oneway=None)], "point both ways"),
        ([way(LAP[1:3]), way(LAP[3:])], "lacks 5%"),
        ([way(LAP[:7]), way(LAP[6:], highway="primary")], "streets"),
        ([way(LAP[:7]), way(LAP[6:8], name="Pit Lane"), way(LAP[7:])], "pit lane"),
    ],
    ids=lambda doubt: doubt if isinstance(doubt, str) else "",
)
def test_a_flaw_in_the_map_is_got_round_and_told(ways, doubt):
    (lap,) = laps_in(*ways)
    assert is_the_lap(lap)
    assert doubt in doubts(lap)
    assert bool(doubt) == bool(lap.doubts)


def test_a_small_loop_is_in_doubt_beside_the_scraps_of_a_street_circuit():
    assert "may be incomplete" in doubts(laps_in(way(LAP[:4]), way(LAP[6:9]), way(KARTS))[0])


def test_a_short_layout_is_in_doubt_beside_a_long_one_that_lacks_a_piece():
    (lap,) = laps_in(way([*LAP[:5], 500 + 400j, *LAP[-2:]]), way(LAP[4:-3]))
    assert "may be incomplete" in doubts(lap)


def test_a_straight_and_its_pit_lane_are_no_lap():
    with pytest.raises(BadFileError, match="no loop"):
        laps_in(way(LAP[:4]), way([100, 200 + 90j, 800 + 90j, 900]))


def relation(*members):
    """Streets have no tags in it, and may point either way."""
    listed = [
        {"type": "way", "ref": n, "role": role, "geometry": [{"lon": x, "lat": y} for x, y in degrees(line)]}
        for n, (role, line) in enumerate(members)
    ]
    found = {"type": "relation", "id": 1, "members": listed, "tags": {"type": "circuit", "name": "Harbour"}}
    return json.dumps({"elements": [found]})


def osm_xml():
    nodes = "".join(f'<node id="{n}" lon="{x}" lat="{y}"/>' for n, (x, y) in enumerate(degrees(LAP[:-1]), 1))
    order = "".join(f'<nd ref="{n}"/>' for n in [*range(1, len(LAP)), 1])
    tags = '<tag k="highway" v="raceway"/><tag k="name" v="Harbour"/>'
    return f'<osm>{nodes}<way id="1">{order}{tags}</way></osm>'


@pytest.mark.parametrize(
    "text",
    [
        relation(("", LAP[:4]), ("", LAP[3:][::-1]), ("", LAP[:4]), ("pit_lane", PITS)),
        relation(("forward", LAP[:4]), ("backward", LAP[3:][::-1])),
        osm_xml(),
        json.dumps(way(LAP[::-1], name="Harbour", oneway=None, other_tags='"oneway"=>"-1","lit"=>"no"')),
    ],
    ids=["its pit lane tells the direction", "its roles do", "osm", "from QGIS"],
)
def test_a_relation_and_other_exports_give_the_lap_and_its_name(text):
    (lap,) = read_outline(text.encode()).laps
    assert is_the_lap(lap)
    assert lap.name == "Harbour"


def test_an_answer_with_no_points_says_how_to_ask_for_them():
    with pytest.raises(BadFileError, match="out geom"):
        read_outline(b'{"elements": [{"type": "way", "id": 1, "nodes": [1, 2]}]}')
