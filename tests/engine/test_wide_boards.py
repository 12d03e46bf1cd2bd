"""Boards of two and four lanes that narrow, with a pit lane from a corner and a grid that reaches into it."""

import random
from functools import cache

import pytest

from formulade import new_race
from formulade.bots.coaching.coach import advise
from formulade.bots.roster import make_bot
from formulade.bots.simulation import BotSeat, Simulation
from formulade.circuits.board_file import read_board
from formulade.engine.order import running_order
from formulade.engine.reasons import reasons
from formulade.study.learning.numbering import MOVES, numbered
from tests.circuits.graph.made import gap, ring, whole_board
from tests.engine.test_against_oracle import compare_a_round
from tests.engine.test_random_races import play_and_check, under_house_rules


@cache
def board_of(lanes):
    return read_board(whole_board(ring(lanes, gap(lanes - 1, range(36, 41)))))


def after_rolling_six(cell):
    race = new_race(board_of(4), [{"name": "Ada", "cell": cell, "gear": 3, "lap": 1}], laps=2)
    return race.answer({"gear": 3}).answer({"die": 6})


def test_the_pit_lane_is_number_three_unless_the_track_needs_that_number():
    assert [board_of(lanes).cells["P55"].lane for lanes in (2, 3, 4)] == [3, 3, 4]
    assert (board_of(4).cells["3:10"].lane, board_of(4).cells["3:10"].in_pits) == (3, False)


def test_a_car_changes_lane_twice_at_most_and_is_told_so():
    race = after_rolling_six("0:10")
    assert {move.cell.lane for move in race.question.options} == {0, 1, 2}
    assert reasons(race)[race.board.cells["3:14"]].why == "third_change"


def test_level_cars_go_from_the_inside_across_four_lanes():
    cars = [{"name": name, "cell": name, "lap": 1} for name in ("1:15", "3:15")]
    assert [car.name for car in running_order(new_race(board_of(4), cars).cars)] == ["3:15", "1:15"]


def test_every_move_in_the_fourth_lane_has_an_action_outside_the_pit_lanes():
    question = after_rolling_six("3:10").question
    actions = numbered(question)
    assert len(actions) == len(question.options)
    assert max(actions) < MOVES[3 * 32]


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("lanes", [2, 4])
def test_random_races_hold_the_invariants(lanes, seed):
    play_and_check(board_of(lanes), seed)
    play_and_check(board_of(lanes), seed, under_house_rules)


@pytest.mark.parametrize("lanes", [2, 4])
def test_the_moves_are_those_that_the_rules_give(lanes):
    rng = random.Random(lanes)
    assert sum(compare_a_round(board_of(lanes), rng) for _ in range(12)) >= 30


@pytest.mark.parametrize("lanes", [2, 4])
def test_bots_race_from_a_grid_in_a_corner_where_no_stop_is_owed(lanes):
    simulation = Simulation(board_of(lanes), [BotSeat(str(n), make_bot("pro")) for n in range(10)], 1, 1)
    race = simulation.race(0).race
    assert [car.stops for car in race.start.cars if car.cell.corner] == [1, 1]
    assert sum(car.status == "finished" for car in race.cars) >= 8


@pytest.mark.parametrize("lanes", [2, 4])
def test_the_coach_ranks_every_move_from_a_lane_that_ends(lanes):
    car = {"name": "Ada", "cell": f"{lanes - 1}:34", "gear": 3, "lap": 1}
    race = new_race(board_of(lanes), [car], laps=1).answer({"gear": 3}).answer({"die": 8})
    ranking = advise(race)
    assert {each.answer["move"] for each in ranking} == {move.cell.id for move in race.question.options}
    assert ranking[0].loss == 0 < ranking[-1].loss
