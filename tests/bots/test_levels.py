from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path
from random import Random
from statistics import fmean

import pytest

from formulade import load_board, new_race, read_record, record_of
from formulade.bots.driving.wear import burden
from formulade.bots.roster import LEVELS, make_bot
from formulade.bots.simulation import BotSeat, Simulation
from formulade.circuits.board_file import read_board
from formulade.engine.board import Board
from formulade.engine.car import STOCK, stock_build
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.records.reader import RecordFile, start_of
from tests.bots.solver.tiny_boards import SHORT_CIRCUIT, loop
from tests.engine.mixes import random_rules

BOARD = load_board(Path(__file__).parents[1] / "cases" / "proving-ground.json")
ONE_LANE = loop(66, 1, [(24, 28, 1), (42, 49, 2)], pit_entry=61)
CHAMPION = make_bot("champion")
EVERYTHING = Rules(slipstream=True, compounds=True)


def field(cars, levels=("champion",)):
    return [BotSeat(str(seat), make_bot(levels[seat % len(levels)])) for seat in range(cars)]


def ring(length, lanes=1, corner=(), stops=1):
    """A board with no pits, whose outer lanes end half way round."""
    places = [(lane, n) for lane in range(lanes) for n in range(length) if lane == 0 or n <= length // 2]
    cells = [
        {
            "id": f"{lane}-{n}",
            "lane": lane,
            "progress": n,
            "corner": "Bend" if n in corner else None,
            "next": [f"{a}-{b}" for a, b in places if b == (n + 1) % length and abs(a - lane) <= 1],
        }
        for lane, n in places
    ]
    return read_board(
        {
            "format": 1,
            "name": "Ring",
            "weather": {"rain": 5, "changeable": 10},
            "corners": [{"name": "Bend", "stops": stops, "inside": 0}] if corner else [],
            "grid": [f"0-{length - 1}", f"0-{length - 2}"],
            "cells": cells,
        }
    )


def position(car, *others, board=BOARD, laps=2, **settings):
    cars = [{"name": str(n), "lap": 1, **entry} for n, entry in enumerate((car, *others))]
    return new_race(board, cars, laps=laps, **settings)


@pytest.mark.slow
def test_each_level_laps_faster_than_the_one_below():
    def mean_rounds(level):
        simulation = Simulation(BOARD, field(1, [level]), 2, 1, rules=Rules(stock_only=True))
        return fmean(simulation.race(number).rounds.get(0, 50) for number in range(40))

    rookie, amateur, club, pro, champion = map(mean_rounds, LEVELS[:5])
    assert 37 > rookie > amateur > club > pro > champion
    assert champion == pytest.approx(30.3, abs=0.7)  # The solver's figure for perfect play.


@pytest.mark.slow
def test_most_of_a_full_field_finishes_in_the_rain():
    simulation = Simulation(BOARD, field(10, LEVELS), laps=2, seed=1, weather="rain")
    assert sum(len(simulation.race(number).rounds) for number in range(3)) >= 24


@pytest.mark.parametrize("level", [*LEVELS, "lone"])
def test_a_race_beyond_the_horizon_is_driven_to_the_flag(level):
    simulation = Simulation(ring(60, 2, range(20, 28)), field(1, [level]), 10, 1)
    assert sum(len(simulation.race(number).rounds) for number in range(5)) >= 4


def test_only_the_champion_builds_its_own_car():
    assert CHAMPION.choose_build(SHORT_CIRCUIT, 2, Rules())["tyres"] > STOCK["tyres"]
    assert make_bot("pro").choose_build(SHORT_CIRCUIT, 2, Rules()) == STOCK
    for rules in (Rules(stock_only=True), Rules(points=6), Rules(book="formula-d-basic")):
        assert CHAMPION.choose_build(SHORT_CIRCUIT, 2, rules) == stock_build(rules)


@pytest.mark.slow
def test_it_takes_more_risk_behind_than_ahead():
    board = ring(120, 2, range(30, 36))

    def gears(rival):
        for n, gear, tyres in product(range(5, 30), range(2, 7), range(1, 7)):
            me = {"cell": f"0-{n}", "gear": gear, "lap": 2, "wear": {"tyres": tyres}}
            race = position(me, rival, board=board)
            while race.question.car.seat:
                race = race.answer(race.question.options[0].answer)
            yield CHAMPION.answer(race)["gear"]

    behind, ahead = gears({"cell": "0-45", "lap": 2, "gear": 4}), gears({"cell": "0-70", "gear": 1})
    assert sum(behind) > sum(ahead)


@pytest.mark.parametrize(
    "board",
    [ring(2), ring(5), ring(40, lanes=2), ring(30, corner=[9], stops=3), ring(6, corner=range(6))],
    ids=["two cells", "shorter than a roll", "a lane that ends", "an impossible corner", "all corner"],
)
@pytest.mark.slow
def test_every_race_ends_on_an_odd_board(board):
    simulation = Simulation(board, field(2, LEVELS[::4]), laps=3, seed=1, weather="roll", rules=EVERYTHING)
    for number in range(5):
        assert not any(car.racing for car in simulation.race(number).race.cars)


@pytest.mark.slow
@pytest.mark.parametrize("level", ["champion", "legend"])
def test_its_answers_depend_on_the_position_alone(level):
    board = ring(50, 2, range(10, 15))
    simulation = Simulation(board, field(2, [level]), laps=2, seed=3, weather="changeable", rules=EVERYTHING)
    record = record_of(simulation.race(1).race)
    # A board of its own has no solution yet, so the threads also race to get one.
    race, asked = Race(start_of(RecordFile(**record), Board(board.document))), []
    for entry in read_record(record).log:
        if "die" not in entry:
            asked.insert(0, (race, entry))
        race = race.answer(entry)
    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(make_bot(level).answer, [race for race, _ in asked]))
    assert answers == [entry for _, entry in asked]


def test_it_changes_down_for_a_car_in_the_way():
    board, me = ring(60), {"cell": "0-1", "gear": 4}
    assert CHAMPION.answer(position(me, board=board)) == {"gear": 5}
    race = position(me, {"cell": "0-6", "gear": 0}, board=board).after(
        [{"gear": 1}, {"die": 1}, {"move": "0-7"}]
    )
    assert CHAMPION.answer(race)["gear"] <= 3


def test_it_goes_round_debris():
    record = record_of(position({"cell": "0-1", "gear": 2}, board=ring(40, lanes=2)))
    for debris, clean in (("0-5", "1-5"), ("1-5", "0-5")):
        race = read_record({**record, "debris": [debris], "log": [{"gear": 2}, {"die": 4}]})
        assert CHAMPION.answer(race) == {"move": clean}


def test_it_takes_a_tow_on_a_straight():
    cars = {"cell": "0-1", "gear": 4}, {"cell": "0-2", "gear": 4}
    race = position(*cars, board=ring(60, lanes=2), rules={"slipstream": True})
    race = race.after([{"gear": 4}, {"die": 7}, {"move": "0-9"}, {"gear": 4}, {"die": 7}, {"move": "0-8"}])
    assert race.question.kind == "slipstream"
    assert CHAMPION.answer(race)["move"].endswith("-11")


@pytest.mark.parametrize(
    ("tyres", "weather", "pits"), [(6, "sun", False), (0, "sun", True), (6, "rain", True)]
)
@pytest.mark.slow
def test_it_pits_for_worn_or_wrong_tyres(tyres, weather, pits):
    car = {"cell": "R147", "gear": 4, "wear": {"tyres": tyres, "brakes": 0 if tyres == 0 else 3}}
    race = position(car, weather=weather, rules={"compounds": weather == "rain"})
    race = race.after([{"gear": 4}, {"die": 9}])
    race = race.answer(CHAMPION.answer(race))
    assert race.cars[0].cell.in_pits == pits
    if weather == "rain":
        assert CHAMPION.answer(race) == {"pit": "short", "compound": "wet"}


def test_its_mechanics_mend_a_part_that_is_about_to_fail():
    race = position({"cell": "P0", "gear": 2, "wear": {"engine": 1}}, board=SHORT_CIRCUIT, laps=3)
    race = race.after([{"gear": 2}, {"die": 2}, {"move": "P1"}])
    assert CHAMPION.answer(race)["repair"] == {"engine": 2}


@pytest.mark.slow
def test_it_picks_tyres_for_the_weather():
    assert CHAMPION.choose_tyres(SHORT_CIRCUIT, 2, "rain", EVERYTHING) == "wet"
    assert CHAMPION.choose_tyres(SHORT_CIRCUIT, 2, "sun", EVERYTHING) != "wet"
    assert CHAMPION.choose_tyres(SHORT_CIRCUIT, 2, "rain", Rules()) == "hard"


def test_wear_is_dearer_when_scarce_and_far_from_the_flag():
    def last_point(left, rounds):
        return burden("engine", left - 1, rounds, False) - burden("engine", left, rounds, False)

    assert last_point(2, 30) > last_point(3, 30) > last_point(3, 3) > 0


@pytest.mark.slow
def test_it_mostly_finishes_under_any_mix_of_rules():
    mixes = [Rules(**random_rules(Random(seed))) for seed in range(3)]
    results = [Simulation(SHORT_CIRCUIT, field(4, LEVELS[:4]), 2, 0, "sun", rules).race(1) for rules in mixes]
    assert sum(len(result.rounds) for result in results) >= 0.8 * 4 * len(mixes)


def test_a_forgiving_race_ends_though_every_roll_slides_through_a_corner():
    rules = Rules(forgiving=True, points=6)
    result = Simulation(ring(40, corner=(10, 20, 30)), field(1), 2, 0, "rain", rules).race(1)
    assert result.race.cars[0].place == 1


def test_it_refills_an_empty_pool():
    car = {"cell": "0/58", "gear": 3, "wear": {"pool": 1}}
    race = position(car, board=ONE_LANE, laps=3, rules={"book": "formula-d-basic"})
    assert CHAMPION.answer(race.after([{"gear": 3}, {"die": 7}])) == {"move": "P1"}


def test_it_changes_down_for_a_pit_lane_with_a_top_gear():
    def gear(**rules):
        car = {"cell": "0/56", "gear": 4, "wear": {"pool": 1}}
        race = position(car, board=ONE_LANE, laps=3, rules={"book": "formula-d-basic", **rules})
        return CHAMPION.answer(race)["gear"]

    assert gear(pit_gear=3) == 3 < gear()


def test_it_redlines_to_reach_the_flag():
    race = position({"cell": "0-13", "gear": 3}, board=ring(20), laps=1, rules={"redline": True})
    race = race.after([{"gear": 3}, {"die": 6}])
    car = race.answer(CHAMPION.answer(race)).cars[0]
    assert (car.place, car.wear["engine"]) == (1, 2)


@pytest.mark.slow
def test_it_qualifies_better_than_if_it_drove_as_in_a_race():
    def score(rules):
        laps = [Simulation(BOARD, field(1), 1, 0, "sun", rules).race(n).race for n in range(20)]
        rolls = sum("gear" in entry for lap in laps for entry in lap.log)
        return rolls + sum(20 - sum(lap.cars[0].wear.values()) for lap in laps)

    assert score(Rules(qualifying=True)) < score(Rules())
