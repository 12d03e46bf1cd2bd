import random
from collections import Counter

import pytest

from formulade import load_board
from formulade.engine.reasons import Reason, reasons
from tests.engine.positions import PROVING_GROUND, car, position, turn
from tests.engine.test_random_races import pick, under_house_rules

ROLL_8 = turn(4, 8)


@pytest.mark.parametrize(
    ("cars", "log", "fields", "cell", "reason"),
    [
        ([car("M20", 4)], ROLL_8, {}, "M29", Reason("too_far", 9)),
        ([car("M20", 4)], ROLL_8, {}, "M21", Reason("too_near", 7)),
        ([car("M20", 4)], ROLL_8, {}, "M24", Reason("too_near", 4, zigzag=True)),
        ([car("M20", 4)], ROLL_8, {}, "M20", Reason("standing")),
        ([car("M20", 4)], ROLL_8, {}, "M19", Reason("behind")),
        ([car("L20", 4)], ROLL_8, {}, "R20", Reason("sideways")),
        ([car("A-L3", 1)], turn(1, 2), {}, "A-M4", Reason("arrows")),
        ([car("A-M4", 3, wear={"tyres": 1})], turn(3, 4), {}, "M49", Reason("cannot_pay", 3, "A")),
        ([car("C-R5", 2)], turn(2, 3), {}, "R91", Reason("missed_stops", corner="C")),
        ([car("A-R3", 3)], turn(3, 6), {}, "B-R1", Reason("into_next_corner", corner="A")),
        ([car("A-R3", 2)], turn(2, 4), {}, "L49", Reason("keep_lane")),
        ([car("M158", 4, lap=2)], ROLL_8, {}, "M4", Reason("past_finish")),
        ([car("P3", 4)], ROLL_8, {}, "P7", Reason("past_box")),
        ([car("R145", 4, lap=2)], turn(4, 12), {}, "P1", Reason("pits_shut")),
        ([car("R145", 4)], turn(4, 12), {"rules": {"pit_gear": 3}}, "P1", Reason("pits_gear")),
        ([car("M1", 4)], ROLL_8, {}, "P13", Reason("pit_wall")),
    ],
)
def test_the_reason_in_an_exact_position(cars, log, fields, cell, reason):
    race = position(*cars, **fields).after(log)
    assert reasons(race)[race.board.cells[cell]] == reason


def test_a_wall_of_cars_and_the_cells_behind_it():
    wall = [car(cell, 1) for cell in ("L26", "M26", "R26")]
    race = position(*wall, car("M22", 4))
    for cell in ("M27", "L27", "R27"):
        race = race.after(turn(1, 1, f"{race.question.car.cell.id[0]}{cell[1:]}"))
        while race.question.kind == "die":
            race = race.answer({"die": 10})
    found = {cell.id: reason.why for cell, reason in reasons(race.after(ROLL_8)).items()}
    assert (found["M27"], found["M29"], found["M31"]) == ("occupied", "blocked", "too_far")


def test_only_a_move_has_reasons():
    assert reasons(position(car("M20", 4))) == {}


def steps_from(start, avoid=()):
    away, layer = {start: 0}, [start]
    for cell in layer:
        for other in cell.next:
            if other not in away and other not in avoid:
                away[other] = away[cell] + 1
                layer.append(other)
    return away


def check(race, seen):
    """Holds each reason against the bare graph of cells, without the search."""
    asked, found = race.question, reasons(race)
    me, stride, board = asked.car, asked.then.keywords["stride"], race.board
    offered = {move.cell for move in asked.options}
    assert set(found) == set(board.cells.values()) - offered
    others = {each.cell for each in race.cars if each.on_track and each.seat != me.seat}
    away, round_cars = steps_from(me.cell), steps_from(me.cell, others)
    longest, blocked = stride.depth + race.rules.redline, any(move.blocked for move in asked.options)
    past_box = steps_from(me.cell, [board.box(me.seat)])
    for cell, (why, cells, corner, _) in found.items():
        seen[why] += 1
        near = away[cell] <= longest
        by_road = round_cars.get(cell, longest + 1) <= longest
        missed = board.corners.get(corner)
        brakes = me.wear["pool"] - 1 if race.rules.pooled else me.wear["brakes"]
        pits = cell.in_pits or any(each.in_pits and n <= longest for each, n in away.items())
        assert (why == "occupied") == (cell in others)
        assert {
            "occupied": True,
            "standing": cell is me.cell and not blocked,
            "too_near": by_road and cells > brakes,
            "cannot_pay": by_road and missed and cell.corner is not missed and 0 < cells <= longest,
            "tow_toll": by_road and asked.kind == "slipstream" and race.rules.edition.tow_into_corner,
            "missed_stops": by_road and missed and missed.stops > 1 and cell.corner is not missed,
            "into_next_corner": by_road and missed and not race.rules.edition.pays_into_corners,
            "through_next_corner": by_road and missed,
            "zigzag": near,
            "keep_lane": near and any(each.corner and n < longest for each, n in away.items()),
            "blocked": near and any(away[other] < longest for other in others),
            "pits_shut": near and pits and (race.rules.qualifying or me.lap in (0, race.laps - 1, race.laps)),
            "pits_gear": near and pits and me.gear > (race.rules.pit_gear or 6),
            "pits_on_tow": near and pits and asked.kind == "slipstream",
            "past_box": near and past_box.get(cell, longest + 1) > away[cell],
            "past_finish": near and me.lap == race.laps and cell.progress < me.cell.progress,
            "too_far": cells == away[cell] > stride.cells + stride.extra,
            "behind": away[cell] > 40,
            "arrows": not near and (cell.corner or me.cell.corner),
            "sideways": not near and abs(cell.progress - me.cell.progress) < 2,
            "pit_wall": not near and cell.in_pits != me.cell.in_pits,
        }[why], (me, stride, cell, found[cell])


@pytest.mark.slow
def test_every_cell_that_is_not_offered_has_a_true_reason():
    seen = Counter()
    for seed in range(12):
        rng = random.Random(seed)
        race = under_house_rules(load_board("monaco" if seed % 2 else PROVING_GROUND), rng)
        while race.question and race.round < 40:
            if race.question.kind in ("move", "slipstream") and rng.random() < 0.25:
                check(race, seen)
            race = race.answer(pick(race, rng).answer)
    assert {"too_near", "cannot_pay", "blocked", "keep_lane", "arrows", "missed_stops"} <= set(seen)
