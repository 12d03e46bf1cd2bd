"""The questions of a weekend: the engine's, and those of the steps before the start."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

from pydantic import BaseModel

from formulade.engine.answers import Answer, face_showing
from formulade.engine.car import FREE, Points, new_build
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.engine.table import Kind
from formulade.engine.tyres import compounds
from formulade.errors import BadFileError, IllegalAnswerError
from formulade.reading import Whole, validated
from formulade.records.reader import Part


class Waiting(NamedTuple):
    kind: Kind | Literal["ready", "tyres", "build"]
    seat: int
    options: tuple[Any, ...]
    purpose: str = ""

    @property
    def is_a_choice(self) -> bool:
        """A build has one option, which is only where its driver starts from."""
        return self.kind == "build" or (self.kind != "die" and len(self.options) > 1)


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


def for_a_build(seat: int, first_draft: Points, purpose: str) -> Waiting:
    return Waiting("build", seat, (Choice({"build": dict(first_draft), "seat": seat}),), purpose)


class _Built(BaseModel):
    build: dict[Part, Whole]
    seat: Whole | None = None


def build_in(answer: Answer, waiting: Waiting, name: str, rules: Rules) -> dict[str, int]:
    """The whole build that an answer gives, if the driver's rules allow it."""
    try:
        # With the seat named, an answer that is sent twice can't build the sender's next car too.
        if "build" in answer and (given := validated(_Built, answer)).seat in (None, waiting.seat):
            return new_build(name, given.build, rules)
    except BadFileError as reason:
        raise IllegalAnswerError("That build is not allowed. {reason}", reason=reason) from reason
    raise IllegalAnswerError("The race is waiting for a “{key}” from {name}.", key="build", name=name)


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
