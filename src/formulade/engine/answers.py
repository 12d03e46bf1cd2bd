"""Matches a log entry to one of the legal answers, or says why there is none."""

from collections.abc import Mapping, Sequence
from typing import Any

from formulade.engine.dice import Face
from formulade.engine.gears import Shift
from formulade.engine.moves import Move
from formulade.engine.pits import PitStop
from formulade.engine.table import Option, Question
from formulade.errors import IllegalAnswerError

Answer = Mapping[str, Any]
"""A log entry, such as `{"gear": 4}`."""

_KEYS = {"gear", "die", "move", "pit"}


def _shown(value: object) -> str:
    return repr(value)[:40]


def retires(answer: Answer) -> bool:
    return answer.get("retire") is True and _KEYS.isdisjoint(answer)


def chosen(question: Question, answer: Answer) -> Option:
    key = "move" if question.kind == "slipstream" else question.kind
    if key not in answer or (len(answer) > 1 and len(_KEYS.intersection(answer)) > 1):
        raise IllegalAnswerError(
            "The race is waiting for a “{key}” from {name}.", key=key, name=question.car.name
        )
    if key == "die":
        return face_showing(question.options, answer[key])
    if key == "move":
        return _move(question, answer[key])
    return _shift(question, answer[key]) if key == "gear" else _pit_stop(question, answer)


def _move(question: Question, cell: object) -> Move:
    moves: tuple[Move, ...] = question.options
    for move in reversed(moves):  # The longest moves are the likeliest.
        if move.cell.id == cell:
            return move
    raise IllegalAnswerError(
        "{name} can't end this move on {cell}.", name=question.car.name, cell=_shown(cell)
    )


def _shift(question: Question, gear: object) -> Shift:
    shifts: tuple[Shift, ...] = question.options
    for shift in shifts:
        if shift.gear == gear and gear is not True:
            return shift
    gears = ", ".join(str(shift.gear) for shift in question.options)
    raise IllegalAnswerError(
        "{name} can't take gear {gear}, only {gears}.", name=question.car.name, gear=_shown(gear), gears=gears
    )


def face_showing(die: Sequence[Face], value: object) -> Face:
    for face in die:
        if face.value == value and value is not True:
            return face
    raise IllegalAnswerError(
        "This die shows {low} to {high}, never {value}.",
        low=die[0].value,
        high=die[-1].value,
        value=_shown(value),
    )


def _pit_stop(question: Question, answer: Answer) -> PitStop:
    car = question.car
    stops: list[PitStop] = [stop for stop in question.options if stop.length == answer["pit"]]
    if not stops:
        raise IllegalAnswerError(
            "{name} can't make a {length} stop.", name=car.name, length=_shown(answer["pit"])
        )
    compound = answer.get("compound") or car.compound
    if not (stops := [stop for stop in stops if stop.compound == compound]):
        raise IllegalAnswerError("The compound {compound} is not in use.", compound=_shown(compound))
    repair = answer.get("repair") or {}
    if isinstance(repair, Mapping):
        repair = {part: amount for part, amount in repair.items() if amount != 0}
    for stop in stops:
        if stop.repair == repair:
            return stop
    raise IllegalAnswerError(
        "{name}’s mechanics can't make that repair: it takes a long stop, and one of their {points} points "
        "for each point given back to a worn part other than tyres.",
        name=car.name,
        points=car.mechanics,
    )
