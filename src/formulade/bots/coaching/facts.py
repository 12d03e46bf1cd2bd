"""The facts behind a choice, in no language. The pages make the sentences."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import Literal

from typing_extensions import TypedDict

from formulade.bots.coaching.judges import (
    Judge,
    LoneJudge,
    alone,
    asked,
    lone_shift,
    move_for_the_roll,
    reaches_box,
)
from formulade.bots.coaching.traffic import moved
from formulade.engine import odds
from formulade.engine.answers import chosen
from formulade.engine.car import Car, stops_owed
from formulade.engine.dice import BLACK_DIE, GEAR_DICE
from formulade.engine.driving import after_move
from formulade.engine.gears import Shift
from formulade.engine.moves import Move, best_first
from formulade.engine.pits import PitStop, exit_cells, rolls_to_leave
from formulade.engine.race import Race
from formulade.engine.slipstream import towed_by
from formulade.engine.table import Option


class GearFacts(TypedDict):
    kind: Literal["gear"]
    gear: int
    cost: dict[str, int]
    rolls: tuple[int, int]
    chances: list[tuple[str, int, int]]
    """An outcome, on so many faces of so many, as the gear lever counts them. The likeliest is first."""
    ends: dict[int, str]
    """Where each roll ends, as it is counted."""


class MoveFacts(TypedDict):
    kind: Literal["move"]
    path: list[str]
    cost: dict[str, int]
    outcome: str
    corner: str | None
    tow: bool
    tested: bool
    next: GearFacts | None
    """The gear to take a turn later, on an empty road."""


class PitFacts(TypedDict):
    kind: Literal["pit"]
    compound: str
    repair: dict[str, int]
    leaves: tuple[int, int] | None


Facts = GearFacts | MoveFacts | PitFacts


def facts_of(judge: Judge, race: Race, option: Option) -> Facts:
    """About one answer to the race's question."""
    if isinstance(option, Shift):
        return _judged_gear(judge, race, option)
    if isinstance(option, Move):
        return _move(race, option)
    assert isinstance(option, PitStop)
    quick = sum(exit_cells(face.value) is not None for face in BLACK_DIE)
    return {
        "kind": "pit",
        "compound": option.compound,
        "repair": dict(option.repair),
        "leaves": ratio(quick, len(BLACK_DIE)) if rolls_to_leave(option, race.rules) else None,
    }


def ratio(faces: int, of: int) -> tuple[int, int]:
    return Fraction(faces, of).as_integer_ratio()


def is_tested(race: Race, move: Move) -> bool:
    return any(odds.tests_after(race, asked(race).car, move))


def earns_tow(race: Race, move: Move) -> bool:
    _, car, _, cause, _ = asked(race)
    if not race.rules.slipstream or move.cell is car.cell:
        return False
    return towed_by(race.table, after_move(car, move), move, cause) is not None


def _outcome(race: Race, car: Car, move: Move) -> str:
    if move.finishes:
        return "finish"
    if move.spins(car):
        return "spin"
    if move.overshoot:
        return "overshoot"
    if reaches_box(race, move):
        return "box"
    if move.cost:
        return "blocked" if move.blocked else "brake" if move.short else "pay"
    return "corner" if stops_owed(after_move(car, move)) else "clear"


def _as_on_the_lever(rolled: Race, wished: Move) -> tuple[str, Move]:
    """A roll with a free move counts as that, even if the coach would rather pay for a better cell."""
    _, car, options, _, _ = asked(rolled)
    outcome = odds.outcome(car, options)
    if outcome == "pay" or reaches_box(rolled, wished):
        return _outcome(rolled, car, wished), wished
    moves = wished, *sorted(options, key=best_first)
    fitting = next(move for move in moves if odds.outcome(car, (move,)) == outcome)
    return "clear" if outcome == "short" else outcome, fitting


def _judged_gear(judge: Judge, race: Race, shift: Shift) -> GearFacts:
    return _gear(race, shift, lambda _, rolled: move_for_the_roll(judge, rolled))


def recounted(race: Race, facts: GearFacts) -> GearFacts:
    """With no judge. A stored puzzle may have counted each roll as the coach's move instead."""

    def move_for(roll: int, rolled: Race) -> Option:
        return chosen(asked(rolled), {"move": facts["ends"][roll]})

    return _gear(race, next(shift for shift in asked(race).options if shift.gear == facts["gear"]), move_for)


def _gear(race: Race, shift: Shift, move_for: Callable[[int, Race], Option]) -> GearFacts:
    shifted, die = race.answer(shift.answer), GEAR_DICE[shift.gear]
    outcomes: Counter[str] = Counter()
    ends = {}
    for face, faces in Counter(die).items():
        rolled = shifted.answer(face.answer)
        if (question := rolled.question) and question.kind == "move":
            move = move_for(face.value, rolled)
            assert isinstance(move, Move)
            outcome, move = _as_on_the_lever(rolled, move)
            outcomes[outcome] += faces
            ends[face.value] = move.cell.id
        else:
            outcomes["spin" if race.rules.forgiving else "out"] += faces
    return {
        "kind": "gear",
        "gear": shift.gear,
        "cost": dict(shift.cost),
        "rolls": (die[0].value, die[-1].value),
        "chances": [(outcome, *ratio(faces, len(die))) for outcome, faces in outcomes.most_common()],
        "ends": ends,
    }


def _move(race: Race, move: Move) -> MoveFacts:
    car = asked(race).car
    outcome, corner = _outcome(race, car, move), move.overshot or move.cell.corner
    facts: MoveFacts = {
        "kind": "move",
        "path": [cell.id for cell in move.path],
        "cost": dict(move.cost),
        "outcome": outcome,
        "corner": corner.name if corner else None,
        "tow": earns_tow(race, move),
        "tested": is_tested(race, move),
        "next": None,
    }
    if outcome not in ("finish", "box"):
        later = alone(race, moved(car, move))
        facts["next"] = _judged_gear(LoneJudge(later), later, lone_shift(later, asked(later).car))
    return facts
