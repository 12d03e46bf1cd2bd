import json
import random
from collections import Counter
from itertools import cycle

import pytest

from formulade import load_board, new_race, read_record, record_of, state_of
from formulade.circuits import builtin
from formulade.circuits.board_file import read_board
from formulade.engine.car import PARTS, STOCK, VITAL_PARTS
from formulade.engine.odds import flag_is_next, longest_safe_roll
from tests.engine.mixes import random_rules
from tests.engine.odd_boards import odd_board
from tests.engine.positions import PROVING_GROUND

MOST_ENTRIES = 20_000


def on_the_grid(board, rng):
    cars = [
        {
            "name": f"Car {n}",
            "compound": rng.choice(["hard", "soft", "wet"]),
            "build": Counter([*PARTS, *rng.choices([*PARTS, "tyres"], k=sum(STOCK.values()) - len(PARTS))]),
        }
        for n in range(rng.choice([2, 6, 10]))
    ]
    weather = rng.choice(["sun", "changeable", "rain"])
    rules = {"slipstream": rng.random() < 0.8, "compounds": rng.random() < 0.8}
    return new_race(board, cars, laps=rng.choice([1, 2, 3]), weather=weather, rules=rules)


def under_house_rules(board, rng):
    cars = [
        {"name": f"Car {n}", "compound": rng.choice(["hard", "soft", "wet"]), "home": rng.random() < 0.3}
        for n in range(rng.choice([1, 3, 6]))
    ]
    weather = rng.choice(["sun", "changeable", "rain"])
    laps, rules = rng.choice([1, 2]), {**random_rules(rng), "weather_at_round_end": len(cars) == 6}
    cars[-1]["points"] = 24 if len(cars) == 6 else None
    return new_race(board, cars, laps=laps, weather=weather, rules=rules)


def pick(race, rng):
    """Mostly sensible, so that races reach the pits and the flag, and now and then wild."""
    question = race.question
    options = rng.sample(question.options, len(question.options))
    if rng.random() < 0.05 or question.kind in ("die", "pit"):
        return options[0]
    if question.kind == "gear":
        room = 30 if flag_is_next(race, question.car) else longest_safe_roll(race, question.car)
        return min(options, key=lambda shift: abs(shift.gear**2 - room))
    return min(options, key=lambda move: (sum(move.cost.values()), not move.cell.in_pits))


def check_position(race):
    taken = [car.cell for car in race.cars if car.on_track]
    assert len(taken) == len(set(taken))
    assert all(0 <= car.wear[part] <= car.build[part] for car in race.cars for part in car.build)
    assert all(car.wear.get(part, 1) for car in race.cars if car.racing for part in VITAL_PARTS)
    assert not (race.rules.forgiving and any(car.status == "out" for car in race.cars))
    assert all(car.mechanics >= 0 for car in race.cars)


def check_offers(race):
    question = race.question
    car = question.car
    assert question.options
    for option in question.options if question.kind != "die" else ():
        after = race.answer(option.answer).cars[car.seat]
        if question.kind == "pit":
            renewed = "pool" if race.rules.pooled else "tyres"
            assert after.wear[renewed] == car.build[renewed]
            assert car.mechanics - after.mechanics == sum(option.repair.values())
        else:
            assert after.wear == {part: car.wear[part] - option.cost.get(part, 0) for part in car.build}
        if question.kind == "move":
            assert after.cell is option.cell


def play_and_check(board, seed, line_up=on_the_grid):
    rng = random.Random(seed)
    race = line_up(board, rng)
    for _ in range(MOST_ENTRIES):
        check_position(race)
        if race.question is None:
            break
        check_offers(race)
        race = race.answer(pick(race, rng).answer)
    assert not any(car.racing for car in race.cars)
    places = [car.place for car in race.standings if car.status == "finished"]
    assert places == list(range(1, len(places) + 1))
    again = read_record(json.loads(json.dumps(record_of(race))))
    assert (state_of(again), again.log, again.events) == (state_of(race), race.log, race.events)


@pytest.mark.parametrize("seed", range(4))
def test_on_the_proving_ground(seed):
    play_and_check(load_board(PROVING_GROUND), seed)


@pytest.mark.parametrize("seed", range(20))
def test_on_odd_boards(seed):
    play_and_check(read_board(odd_board(seed)), seed)


@pytest.mark.parametrize(("name", "seed"), list(zip(builtin.names(), cycle([0, 5]))))
def test_on_built_in_circuits(name, seed):
    play_and_check(load_board(name), seed)


@pytest.mark.parametrize("seed", range(10))
def test_house_rules_on_the_proving_ground(seed):
    play_and_check(load_board(PROVING_GROUND), seed, under_house_rules)


@pytest.mark.parametrize("seed", range(20))
def test_house_rules_on_odd_boards(seed):
    play_and_check(read_board(odd_board(seed)), seed, under_house_rules)
