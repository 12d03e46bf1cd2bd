import ast
import os
import weakref
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from statistics import fmean, stdev
from threading import Barrier

import pytest

from formulade.bots.guide import careful_guide
from formulade.bots.lone import follow
from formulade.bots.problems import with_usual_out_cost
from formulade.bots.solver import cache
from formulade.bots.solver.cache import expected, solution_for, supplied_by, without_prose
from formulade.bots.solver.problem import Problem
from formulade.bots.solver.sweep import solve
from formulade.bots.workload import solve_packed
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
@pytest.mark.slow
def test_races_that_follow_it_average_its_value(problem):
    solution, rng = solution_for(problem), Random(1)
    ends = [list(follow(solution, rng))[-1] for _ in range(400)]
    scores = [race.round + problem.out_cost * (race.cars[0].status == "out") for race in ends]
    error = stdev(scores) / len(scores) ** 0.5
    assert error < 0.3
    assert fmean(scores) == pytest.approx(solution.from_pole(), abs=3 * error)


def values_of(solution):
    cars = [solution.problem.car.driven(cell, 1, 3, 0) for cell in solution.problem.board.cells.values()]
    return [solution.from_pole(), *(solution.waiting(car, False) for car in cars)]


@pytest.fixture
def solved(tmp_path, monkeypatch):
    """The problems that this process works out, starting from an empty cache."""
    monkeypatch.setenv("FORMULADE_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(cache, "_unsaved", {})
    problems = []
    monkeypatch.setattr(cache, "solve", lambda problem: problems.append(problem) or solve(problem))
    solution_for.cache_clear()
    yield problems
    solution_for.cache_clear()


@pytest.fixture
def afresh(solved):
    """Solves as a new process would. Gives some values, and how often it had to work them out."""

    def values(problem=SMALL):
        solution_for.cache_clear()
        cache._unsaved.clear()
        solved.clear()
        return values_of(solution_for(problem)), len(solved)

    return values


def stored():
    return list(cache.cache_folder().iterdir())


def test_a_stored_solution_is_used_for_its_own_problem_only(afresh):
    values, solved = afresh()
    assert solved
    assert afresh() == (values, False)
    assert afresh(Problem(SMALL.board, 1, 31))[1]
    assert afresh(Problem(loop(16, 1, [(5, 9, 1)]), 1))[1]


def overwritten(data, start):
    return data[:start] + b"\xff" * 60 + data[start + 60 :]


SPOILERS = {
    "emptied": lambda file: file.write_bytes(b""),
    "cut short": lambda file: os.truncate(file, file.stat().st_size // 2),
    "zeroed": lambda file: file.write_bytes(bytes(file.stat().st_size)),
    "offsets overwritten": lambda file: file.write_bytes(overwritten(file.read_bytes(), 100)),
    "values overwritten": lambda file: file.write_bytes(overwritten(file.read_bytes(), -3000)),
    "removed": Path.unlink,
}


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_damaged_file_is_solved_again_and_mended(afresh, spoil):
    values, _ = afresh()
    spoil(*stored())
    assert afresh() == (values, 1)
    assert afresh() == (values, 0)


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_file_damaged_while_in_use_is_asked_of_the_supplier_once(afresh, solved, spoil):
    values, _ = afresh()
    solution_for.cache_clear()
    in_use, asked = solution_for(SMALL), []
    spoil(*stored())
    solved.clear()
    with supplied_by(lambda problem: asked.append(problem) or solve(problem)):
        assert values_of(in_use) == values
    assert (asked, solved) == ([SMALL], [])


def test_a_cache_that_cannot_be_written_only_costs_time(afresh, tmp_path, monkeypatch):
    values, _ = afresh()
    (tmp_path / "a file").touch()
    monkeypatch.setenv("FORMULADE_CACHE", str(tmp_path / "a file"))
    assert afresh() == afresh() == (values, 1)


def test_a_full_disk_is_left_no_half_of_a_file_and_memory_is_bounded(solved, monkeypatch):
    def run_out_of_room(file, _):
        file.touch()
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", run_out_of_room)
    monkeypatch.setattr(cache, "MOST_UNSAVED_BYTES", 2.5 * len(solve(SMALL)))
    with supplied_by(solve_packed):
        for out_cost in (30, 31, 32):
            values_of(solution_for(Problem(SMALL.board, 1, out_cost)))
    assert (len(solved), len(cache._unsaved), stored()) == (3, 2, [])


def test_threads_that_lack_one_solution_get_it_once(solved):
    together = Barrier(4)

    def look(_):
        together.wait()
        return values_of(solution_for(SMALL))

    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(look, range(4))
    assert (others, solved) == ([first] * 3, [SMALL])


def test_a_supplier_that_fails_is_asked_again(solved):
    with supplied_by(lambda *_: 1 / 0), pytest.raises(ZeroDivisionError):
        solution_for(SMALL)
    assert not solved
    assert solution_for(SMALL).from_pole() > 1


@pytest.mark.skipif(not Path("/dev/fd").is_dir(), reason="Open files can't be listed here.")
def test_solutions_in_use_hold_no_file_open(solved):
    before = len(list(Path("/dev/fd").iterdir()))
    in_use = [solution_for(Problem(SMALL.board, 1, out_cost)) for out_cost in range(30, 35)]
    assert all(map(values_of, in_use))
    assert len(list(Path("/dev/fd").iterdir())) <= before


def test_a_worker_forgets_the_boards_that_it_has_solved(solved):
    for rows in range(16, 21):
        solve_packed(Problem(loop(rows, 1, [(5, 8, 1)]), 1))
        solved[-1] = weakref.ref(solved[-1].board)
    assert [board() for board in solved[:2]] == [None, None]


def test_few_blocks_are_kept_and_the_rest_are_read_again(afresh, monkeypatch):
    values, _ = afresh()
    solution_for.cache_clear()
    monkeypatch.setattr("formulade.bots.solver.solution.MOST_BLOCKS", 3)
    monkeypatch.setattr("formulade.bots.solver.solution._unpacked", deque())
    solution = solution_for(SMALL)
    assert values_of(solution) == values_of(solution) == values
    assert len(solution.sheet(SMALL.car._replace(lap=1), False)) == 3


def test_a_short_lap_gets_the_bots_cost_of_going_out_from_one_solution(solved):
    usual = with_usual_out_cost(SMALL)
    assert (expected(usual) > 1, len(solved)) == (True, 1)
    assert usual.out_cost == careful_guide(SMALL.board, SMALL.rules, 1).out_cost


def test_the_oldest_solutions_make_room(afresh, monkeypatch):
    afresh()
    monkeypatch.setattr(cache, "MOST_BYTES", 1.5 * stored()[0].stat().st_size)
    newer = Problem(SMALL.board, 1, 31)
    afresh(newer)
    assert not afresh(newer)[1]
    assert afresh()[1]


def test_only_a_change_to_the_code_makes_solutions_obsolete():
    plain = without_prose(b'class A:\n    cells = 3\n    def f(self):\n        return (1, "#a")')
    explained = b'''"""Module."""
class A:
    """Class.

    At length.
    """

    # First.
    cells = 3  # why
    """Field."""

    def f(self):
        """Method."""
        return (1, "#a")
'''
    assert without_prose(explained) == plain
    assert without_prose(explained.replace(b"3", b"4")) != plain
    assert without_prose(explained.replace(b"#a", b"#b")) != plain


def test_all_that_is_left_out_of_the_real_code_is_prose():
    def is_prose(line):
        return isinstance(line, ast.Expr) and isinstance(line.value, ast.Constant)

    def code(source):
        tree = ast.parse(source)
        for node in ast.walk(tree):
            if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
                node.body = [line for line in node.body if not is_prose(line)]
        return ast.dump(tree)

    for file in cache.code_files():
        assert code(without_prose(file.read_bytes())) == code(file.read_bytes()), file.name
