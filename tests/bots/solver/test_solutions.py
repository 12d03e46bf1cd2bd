from random import Random
from statistics import fmean, stdev

import pytest

from formulade.bots.lone import follow
from formulade.bots.solver import cache
from formulade.bots.solver.cache import expected, solution_for
from formulade.bots.solver.problem import Problem
from formulade.engine.rulebook import Rules
from tests.bots.solver.tiny_boards import loop, proving_ground

WITH_PITS = loop(34, 2, [(8, 11, 1), (18, 24, 2)], pit_entry=30)
SMALL = Problem(loop(16, 1, [(5, 8, 1)]), 1)


def test_the_proving_ground():
    assert expected(Problem(proving_ground(), 1, 30)) == pytest.approx(16.7119, abs=5e-5)


@pytest.mark.parametrize(
    "problem",
    [Problem(proving_ground(), 1), Problem(WITH_PITS, 3, 30, Rules(compounds=True), (("fuel", 1),), "rain")],
    ids=["proving ground", "stops in the rain"],
)
def test_races_that_follow_it_average_its_value(problem):
    solution, rng = solution_for(problem), Random(1)
    ends = [list(follow(solution, rng))[-1] for _ in range(400)]
    scores = [race.round + problem.out_cost * (race.cars[0].status == "out") for race in ends]
    error = stdev(scores) / len(scores) ** 0.5
    assert error < 0.3
    assert fmean(scores) == pytest.approx(solution.from_pole(), abs=3 * error)


@pytest.fixture
def afresh(tmp_path, monkeypatch):
    """Solves as a new process would. Gives some values, and whether it had to work them out."""
    monkeypatch.setenv("FORMULADE_CACHE", str(tmp_path / "cache"))
    solved, tabulate = [], cache.tabulate
    monkeypatch.setattr(cache, "tabulate", lambda problem: solved.append(problem) or tabulate(problem))

    def solve(problem=SMALL):
        cache._pending.cache_clear()
        solved.clear()
        solution = solution_for(problem)
        cars = [problem.car.driven(cell, 1, 3, 0) for cell in problem.board.cells.values()]
        return [solution.from_pole(), *(solution.waiting(car, False) for car in cars)], bool(solved)

    return solve


def test_a_stored_solution_is_used_for_its_own_problem_only(afresh):
    values, solved = afresh()
    assert solved
    assert afresh() == (values, False)
    assert afresh(Problem(SMALL.board, 1, 31))[1]
    assert afresh(Problem(loop(16, 1, [(5, 9, 1)]), 1))[1]


@pytest.mark.parametrize(
    "spoil",
    [lambda data: b"", lambda data: data[:-3], lambda data: data[:-9] + b"\xff" * 9],
    ids=["empty", "cut short", "overwritten"],
)
@pytest.mark.parametrize("name", ["1.npy", "checksums.json"])
def test_a_damaged_file_is_solved_again_and_mended(afresh, tmp_path, name, spoil):
    values, _ = afresh()
    cache._pending.cache_clear()
    (file,) = tmp_path.rglob(name)
    file.write_bytes(spoil(file.read_bytes()))
    assert afresh() == (values, True)
    assert afresh() == (values, False)


def test_a_cache_that_cannot_be_written_only_costs_time(afresh, tmp_path, monkeypatch):
    values, _ = afresh()
    (tmp_path / "a file").touch()
    monkeypatch.setenv("FORMULADE_CACHE", str(tmp_path / "a file"))
    assert afresh() == afresh() == (values, True)


def test_the_oldest_solutions_make_room(afresh, tmp_path, monkeypatch):
    afresh()
    monkeypatch.setattr(cache, "MOST_BYTES", 1.5 * sum(f.stat().st_size for f in tmp_path.rglob("*.npy")))
    newer = Problem(SMALL.board, 1, 31)
    afresh(newer)
    assert not afresh(newer)[1]
    assert afresh()[1]
