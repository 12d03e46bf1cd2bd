"""The questions of a weekend: the engine's, and those of the steps before the start."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from formulade.engine.answers import Answer, face_showing
from formulade.engine.car import FREE, Points
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.engine.table import Kind
from formulade.engine.tyres import compounds
from formulade.errors import IllegalAnswerError


class Waiting(NamedTuple):
    kind: Kind | Literal["ready", "tyres"]
    seat: int
    options: tuple[Any, ...]
    purpose: str = ""


class Choice(NamedTuple):
    answer: Mapping[str, object]
    cost: Points = FREE


def on_track(race: Race, seat: int | None = None) -> Waiting | None:
    """The engine's question. A car alone in its lap is asked as `seat`."""
    asked = race.question
    return asked and Waiting(
        asked.kind, asked.car.seat if seat is None else seat, asked.options, asked.purpose
    )


def for_tyres(seat: int, rules: Rules, purpose: str) -> Waiting:
    return Waiting("tyres", seat, tuple(Choice({"tyres": name}) for name in compounds(rules)), purpose)


def until_ready(seat: int, purpose: str) -> Waiting:
    return Waiting("ready", seat, (Choice({"ready": True}),), purpose)


def value_of(answer: Answer, waiting: Waiting, name: str) -> Any:
    """What an answer before the start says, if it is a legal one."""
    kind = waiting.kind
    if kind not in answer or (kind == "ready" and answer[kind] is not True):
        raise IllegalAnswerError("The race is waiting for a “{key}” from {name}.", key=kind, name=name)
    if kind == "die":
        return face_showing(waiting.options, answer[kind]).value
    if Choice({kind: answer[kind]}) not in waiting.options:
        raise IllegalAnswerError("The compound {compound} is not in use.", compound=repr(answer[kind])[:40])
    return answer[kind]
