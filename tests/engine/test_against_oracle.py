import random
from dataclasses import replace

import pytest

from formulade import Race, load_board, new_race
from formulade.circuits.board_file import read_board
from tests.engine.odd_boards import odd_board
from tests.engine.oracle import Oracle
from tests.engine.positions import PROVING_GROUND


def traffic(board, rng):
    """A bunch of worn cars and debris, anywhere on the board."""
    cells = sorted(board.cells.values(), key=lambda cell: cell.progress)
    first = rng.randrange(len(cells))
    near = (cells * 2)[first : first + min(rng.choice([12, 30]), len(cells))]
    cars = [
        {
            "name": cell.id,
            "cell": cell.id,
            "lap": rng.randrange(4),
            "gear": rng.choice([1, 2, 3, 3, 4, 4]),
            "stops": rng.randrange(3),
            "compound": rng.choice(["hard", "soft", "wet"]),
            "wear": {"tyres": rng.choice([0, 2, 6, 6]), "brakes": rng.randrange(4)},
        }
        for cell in rng.sample(near, rng.randrange(1, 11))
    ]
    weather = rng.choice(["sun", "rain"])
    rules = {"slipstream": True, "compounds": True, "emergency_braking": rng.random() < 0.4}
    start = new_race(board, cars, laps=3, weather=weather, rules=rules).start
    return Race(replace(start, round=5, debris=tuple(rng.sample(near, 4))))


def compare_a_round(board, rng):
    """Plays one round at random, and gives the number of move questions compared."""
    race, compared = traffic(board, rng), 0
    while (question := race.question) and race.round == 5:
        option = rng.choice(question.options)
        if question.kind == "gear" and option.gear > 4:
            continue
        before, race = race, race.answer(option.answer)
        if question.kind == "die" and question.purpose == "gear":
            expected = Oracle(before, question.car, option.value).moves()
            moves = race.question.options if race.cars[question.car.seat].racing else ()
        elif race.question and race.question.kind == "slipstream":
            expected = Oracle(race, race.question.car, None).moves()
            moves = race.question.options[1:]
        else:
            continue
        assert {move.cell.id: (dict(move.cost), move.debris) for move in moves} == expected
        compared += 1
    return compared


@pytest.mark.parametrize("seed", range(18))
def test_moves_on_odd_boards(seed):
    board, rng = read_board(odd_board(seed)), random.Random(seed)
    assert sum(compare_a_round(board, rng) for _ in range(4)) >= 4


@pytest.mark.parametrize("name", [PROVING_GROUND, "monaco"], ids=["proving-ground", "monaco"])
def test_moves_on_whole_circuits(name):
    board, rng = load_board(name), random.Random(1)
    assert sum(compare_a_round(board, rng) for _ in range(30)) >= 100
