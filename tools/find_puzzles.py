"""Finds the supply of puzzles in seeded races between bots, and writes it into the package.

Run `python -m tools.find_puzzles` after changing a built-in circuit, the evaluator or what makes a puzzle.
"""

import hashlib
import lzma
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from random import Random

from formulade.bots.coaching.judges import asked
from formulade.bots.coaching.puzzles import Puzzle, puzzle_at
from formulade.bots.roster import LEVELS, make_bot
from formulade.bots.simulation import BotSeat, Simulation
from formulade.circuits import builtin
from formulade.circuits.lookup import built_in
from formulade.engine.dice import Weather
from formulade.engine.moves import best_first
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.engine.table import Option
from formulade.library.puzzle_supply import DIFFICULTIES, SUPPLY_FILE, Difficulty, SuppliedPuzzle

SEED, LAPS, OF_EACH_DIFFICULTY = 1, 2, 100
RULES = Rules(slipstream=True, stock_only=True)
FIELD = ("champion", "pro", "champion", "club", "champion", "champion", "pro", "champion")
SKIES: tuple[Weather, ...] = ("sun", "rain", "changeable")
"""A race in each, on every circuit."""
BOTS = {level: make_bot(level) for level in LEVELS}
GEARS_LOOKED_AT = 5
"""One in so many. Most puzzles are about gears, and those take longest to judge."""


def obvious(race: Race) -> Option:
    """What takes no thought: the highest gear, or the move at the top of the page's list."""
    question = asked(race)
    option: Option = (
        question.options[-1] if question.kind == "gear" else min(question.options, key=best_first)
    )
    return option


def is_worth_judging(race: Race) -> bool:
    question = asked(race)
    if question.kind in ("die", "pit") or len(question.options) < 2:
        return False
    if question.kind == "gear" and (race.round + question.car.seat) % GEARS_LOOKED_AT:
        return False
    return any(BOTS[level].choice(race).answer != obvious(race).answer for level in ("champion", "rookie"))


def graded(puzzle: Puzzle, race: Race, circuit: str) -> SuppliedPuzzle | None:
    """`legend` must agree with the judge, and a weaker bot's answer or the obvious one must be wrong.

    It is hard if it beats both `pro` and the obvious answer. It is easy if `rookie` solves it, and either
    the lever shows the odds or every wrong answer is a blunder.
    """
    plain, *choices = answers = [obvious(race).answer, *(bot.answer(race) for bot in BOTS.values())]
    wrong = [answer for answer in answers if answer not in puzzle.right]
    beaten = max((n for n, answer in enumerate(choices, 1) if answer in wrong), default=0)
    if not wrong or beaten == len(LEVELS):
        return None
    is_plain = puzzle.kind == "gear" or all(each["grade"] != "mistake" for each in puzzle.answers)
    is_hard = beaten > LEVELS.index("pro") and plain in wrong
    difficulty: Difficulty = "hard" if is_hard else "easy" if is_plain and not beaten else "medium"
    return SuppliedPuzzle(
        **{**dict(puzzle), "mistake": wrong[-1]},
        id=hashlib.sha256((circuit + puzzle.position.model_dump_json()).encode()).hexdigest()[:8],
        circuit=circuit,
        level=LEVELS[beaten],
        difficulty=difficulty,
    )


def found_in(circuit: str, number: int) -> Iterator[SuppliedPuzzle]:
    seats = [BotSeat(f"Car {n}", BOTS[level]) for n, level in enumerate(FIELD, 1)]
    simulation = Simulation(built_in(circuit), seats, LAPS, SEED, SKIES[number], RULES)
    dice = Random(f"{SEED}/{circuit}/{number}")
    race = simulation.on_the_grid(dice)
    while race.question:
        puzzle = is_worth_judging(race) and puzzle_at(race)
        if puzzle and (supplied := graded(puzzle, race, circuit)):
            yield supplied
        race = simulation.step(race, dice)


def varied(found: Iterable[SuppliedPuzzle]) -> Iterator[SuppliedPuzzle]:
    """Each is of the theme, and then the circuit and weather, that has come up least so far."""
    left, seen = sorted(found, key=lambda puzzle: puzzle.id), Counter[object]()

    def traits(puzzle: SuppliedPuzzle) -> tuple[object, ...]:
        return puzzle.theme, puzzle.circuit, puzzle.position.weather

    for _ in range(min(OF_EACH_DIFFICULTY, len(left))):
        puzzle = min(left, key=lambda each: [seen[trait] for trait in traits(each)])
        left.remove(puzzle)
        seen.update(traits(puzzle))
        yield puzzle


def write(found: list[SuppliedPuzzle]) -> None:
    kept = [puzzle for level in DIFFICULTIES for puzzle in varied(p for p in found if p.difficulty == level)]
    SUPPLY_FILE.write_bytes(lzma.compress("\n".join(puzzle.model_dump_json() for puzzle in kept).encode()))
    print(f"Kept {len(kept)} of {len(found)}, in {SUPPLY_FILE.stat().st_size // 1000} kB.")
    for trait in ("difficulty", "theme", "circuit"):
        print(dict(Counter(getattr(puzzle, trait) for puzzle in kept)))


if __name__ == "__main__":
    write([puzzle for race in product(builtin.names(), range(len(SKIES))) for puzzle in found_in(*race)])
