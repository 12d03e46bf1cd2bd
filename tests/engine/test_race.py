import pytest

from formulade import IllegalAnswerError, state_of
from formulade.engine.dice import grid_order, next_to_roll_for_grid
from tests.engine.positions import car, offered, position, proving_ground, turn

AT_THE_BOX = turn(1, 1, "P5")


def test_a_race_never_changes():
    race = position(car("L36", 3))
    before = state_of(race)
    race.answer({"gear": 1})
    race.after(turn(3, 6, "A-L2"))
    assert (state_of(race), race.log) == (before, [])
    assert race.after([]).question is race.question


def test_a_log_that_ends_on_a_roll_offers_every_move():
    race = position(car("L36", 3))
    step_by_step = race.answer({"gear": 3}).answer({"die": 6})
    assert offered(race.after(turn(3, 6))) == offered(step_by_step)
    assert len(offered(step_by_step)) > 1


@pytest.mark.parametrize(
    ("log", "message"),
    [
        ([{"die": 1}], "Log entry 1: The race is waiting for a “gear” from A."),
        ([{"gear": 1, "die": 1}], "waiting for a “gear”"),
        ([{"retire": False}], "waiting for a “gear”"),
        ([4], "An answer must be a JSON object."),
        ([{"gear": 3}], "A can't take gear 3, only 1, 2."),
        ([{"gear": True}], "can't take gear True"),
        (turn(1, 3), "Log entry 2: This die shows 1 to 2, never 3."),
        (turn(1, 1, "L1"), "Log entry 3: A can't end this move on 'L1'."),
        (turn(1, 1, ["P5"]), "can't end this move"),
        ([*AT_THE_BOX, {"pit": "quick"}], "can't make a 'quick' stop"),
        ([*AT_THE_BOX, {"pit": "short", "compound": "soft"}], "The compound 'soft' is not in use."),
        ([*AT_THE_BOX, {"pit": "long", "repair": {"engine": 2}}], "can't make that repair"),
        ([{"retire": True}, {"gear": 1}], "Log entry 2: The race is over."),
    ],
)
def test_refusals_name_the_entry_and_the_reason(log, message):
    with pytest.raises(IllegalAnswerError) as refusal:
        position(car("P4", 1, wear={"engine": 2}), laps=3).after(log)
    assert message in str(refusal.value)


def test_a_move_of_no_cells_in_a_corner_is_a_stop():
    wall = [car(cell.id, 1, lap=0) for cell in position(car("C-L1", 1)).cars[0].cell.next]
    race = position(car("C-L1", 1, stops=1), *wall, log=turn(1, 2))
    assert offered(race) == {"C-L1": {"brakes": 2}}
    assert race.answer({"move": "C-L1"}).cars[0].stops == 2


def test_stops_start_afresh_on_coming_round_to_the_same_corner():
    cells = [{"id": str(n), "lane": 1, "progress": n, "next": [str((n + 1) % 5)]} for n in range(5)]
    cells[1]["corner"] = cells[2]["corner"] = "Only"
    board = {"corners": [{"name": "Only", "stops": 2, "inside": 0}], "grid": ["4"], "cells": cells}
    (me,) = position(car("2", 2, stops=2), board=board, log=turn(2, 4, "1")).cars
    assert (me.lap, me.stops) == (2, 1)


@pytest.mark.parametrize(("lap", "is_open"), [(0, True), (1, False)])
def test_a_pit_entry_after_the_line_goes_by_the_new_lap(lap, is_open):
    board = proving_ground()
    next(cell for cell in board["cells"] if cell["id"] == "R1")["next"].append("P14")
    assert ("P14" in offered(position(car("R160", 1, lap=lap), board=board, log=turn(1, 2)))) is is_open


def test_only_tied_drivers_roll_again_for_the_grid():
    rolls, dice, rollers = [[], [], [], []], iter([7, 3, 7, 7, 5, 5, 1, 20, 2]), []
    while (seat := next_to_roll_for_grid(rolls)) is not None:
        rolls[seat].append(next(dice))
        rollers.append(seat)
    assert rollers == [0, 1, 2, 3, 0, 2, 3, 0, 2]
    assert grid_order(rolls) == [1, 3, 2, 0]
