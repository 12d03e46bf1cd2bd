import numpy as np
import pytest
import shapely

from formulade.circuits.builder import build_board
from formulade.circuits.importing import fit_loop
from formulade.circuits.importing.lines import evenly, length, xy
from formulade.circuits.soundness import checks
from formulade.errors import BadFileError
from tests.circuits.importing.outlines import (
    CORNERS,
    LOOP,
    centre_line,
    layout_in,
    normalised,
    table,
    unlikeness,
)

ROUND = np.linspace(0, 2 * np.pi, 400)


def fitted(line, **options):
    layout = fit_loop(xy(line).tolist(), "Test", **options)
    assert checks.problems(build_board(layout)) == []
    return layout


def imported(line):
    return layout_in(table("x,y", "{0},{1}", xy(line.conj())))


@pytest.mark.parametrize("line", [LOOP, LOOP[::-1], LOOP * np.exp(2j) / 1e4, LOOP.conj()])
def test_the_board_keeps_the_shape_and_drives_like_a_real_one(line):
    layout = fitted(line)
    assert unlikeness(centre_line(layout), line) < 0.05
    assert abs(centre_line(layout)[0] - normalised(line)[0]) < 0.08
    assert 131 <= layout.lap <= 188
    assert 6 <= len(layout.corners) <= 10
    assert 9 <= sum(corner.stops for corner in layout.corners) <= 15
    assert len(layout.points) <= 48


def gps_trace():
    rng = np.random.default_rng(3)
    lap = evenly(CORNERS, 900)
    line = np.concatenate([np.linspace(500 - 600j, 500, 150), lap, lap, lap, lap[:300]])
    line += rng.normal(0, 4, (len(line), 2)) @ [1, 1j]
    line[rng.integers(len(line), size=10)] += 5000
    return np.repeat(line, 2)


@pytest.mark.parametrize(
    "line",
    [
        gps_trace(),
        LOOP[:-25],
        np.append(LOOP, LOOP[:8] + 5j),
        np.tile(LOOP, 2),
        np.append(np.tile(LOOP, 3), np.linspace(500, 500 - 20_000j, 900)),
    ],
    ids=["noisy laps with spikes and an out-lap", "unclosed", "overshot", "two laps", "a long drive home"],
)
def test_an_untidy_trace_gives_one_clean_lap(line):
    layout = imported(line)
    assert unlikeness(centre_line(layout), LOOP) < 0.05
    assert length(centre_line(layout)) == pytest.approx(length(normalised(LOOP)), rel=0.1)


BEND = 100 * np.exp(1j * np.linspace(-np.pi / 2, np.pi / 2, 30))
OVAL = np.append(700 + BEND, -BEND)


@pytest.mark.parametrize(
    "line",
    [np.append(OVAL[-1], OVAL), np.append(OVAL, OVAL[0]), OVAL],
    ids=["first", "last", "left out"],
)
def test_a_long_straight_of_two_points_is_no_spike(line):
    assert unlikeness(centre_line(imported(line)), np.append(OVAL, OVAL[0])) < 0.05


def test_the_tip_of_a_drawn_hairpin_is_no_spike():
    line = np.concatenate([-BEND, [400 - 120j, 450 - 900j, 600 - 120j], 900 + BEND, -BEND[:1]])
    assert unlikeness(centre_line(fitted(line)), line) < 0.08


@pytest.mark.parametrize("start", [0, np.pi / 2], ids=["from a bend", "from the crossing"])
def test_a_crossing_becomes_a_bridge(start):
    board = build_board(fitted(2 * np.cos(ROUND + start) + 1j * np.sin(2 * (ROUND + start))))
    assert any(cell.get("level") for cell in board["cells"])


def test_a_road_driven_both_ways_is_opened_out_without_a_bridge():
    board = build_board(fitted(np.array([0, 50, 50 + 20j, 120 + 20j, 50 + 20j, 50 + 40j, 40j, 0])))
    assert not any(cell.get("level") for cell in board["cells"])


@pytest.mark.parametrize("line", [LOOP, LOOP[::-1]])
@pytest.mark.parametrize("direction", ["clockwise", "anticlockwise"])
def test_the_direction_can_be_set(line, direction):
    ring = shapely.LinearRing(xy(centre_line(fitted(line, direction=direction)).conj()))
    assert ring.is_ccw == (direction == "anticlockwise")


def test_the_lap_and_the_start_can_be_set():
    layout = fitted(LOOP, lap=200, start=0.67)
    assert layout.lap == 200
    assert abs(centre_line(layout)[0] - normalised(LOOP)[201]) < 0.08


@pytest.mark.parametrize(("options", "reason"), [({"lap": 9}, "50 to 300"), ({"start": 2}, "0 to 1")])
def test_an_option_out_of_range_is_refused(options, reason):
    with pytest.raises(BadFileError, match=reason):
        fitted(LOOP, **options)


def test_a_lap_too_short_for_the_shape_is_refused_with_a_length_that_works():
    flower = np.exp(1j * ROUND) * (1 + 0.45 * np.cos(7 * ROUND))
    with pytest.raises(BadFileError, match="loses its shape in 50 cells") as refusal:
        fitted(flower, lap=50)
    assert len(fitted(flower, lap=refusal.value.values["usual"]).corners) >= 7


@pytest.mark.parametrize(("infield", "side"), [(300, "right"), (25, "left")])
def test_the_pits_go_on_the_infield_unless_another_stretch_is_in_their_way(infield, side):
    line = np.array([400, 800, 800 + infield * 1j, 100 + infield * 1j, 100 + 700j, -200 + 700j, -200, 400])
    assert fitted(line).pit_side == side


def test_random_loops_give_sound_boards_or_a_reason():
    rng = np.random.default_rng(7)
    waves = np.array([wave for wave in range(-8, 9) if wave])
    reasons = []
    for _ in range(12):
        weights = rng.normal(size=(len(waves), 2)) @ [1, 1j] / np.abs(waves) ** rng.uniform(1.2, 2)
        try:
            fitted(np.exp(1j * np.outer(ROUND, waves)) @ weights)
        except BadFileError as reason:
            reasons.append(str(reason))
    assert len(reasons) <= 1
    assert all("too tangled" in reason for reason in reasons)


@pytest.mark.parametrize("seed", range(3))
def test_a_drifting_walk_keeps_its_streets_straight(seed):
    streets = np.array([0, 420, 420 + 200j, 280 + 200j, 280 + 480j, 100 + 480j, 100 + 300j, 300j, 0])
    walk = evenly(streets, 640)
    # Each fix is wrong by about 3 m, and by much the same as the one before.
    shocks = np.random.default_rng(seed).normal(0, 1.3, (len(walk), 2)) @ [1, 1j]
    drift = np.convolve(shocks, 0.9 ** np.arange(60))[: len(walk)]
    assert len(fitted(walk + drift).points) <= 2 * len(streets)
