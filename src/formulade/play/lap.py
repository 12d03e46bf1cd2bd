"""One driver's qualifying lap: a race for one car, with its own clock."""

from __future__ import annotations

from typing import NamedTuple, cast

from formulade.engine.answers import Answer
from formulade.engine.race import Race
from formulade.engine.timing import Timing, timing
from formulade.play.events import Event, LapFigures

_NOT_NEWS = ("finish", "flag", "lap")


class Lap(NamedTuple):
    seat: int
    race: Race
    started: bool = False
    clock: tuple[int, ...] = ()
    """The milliseconds that each log entry took."""
    paths: tuple[list[str], ...] = ()
    """Each round's move, for the ghost."""

    @property
    def over(self) -> bool:
        return self.race.question is None

    @property
    def timing(self) -> Timing:
        return timing(self.race, sum(self.clock))

    @property
    def figures(self) -> LapFigures:
        now = self.timing
        return cast(
            LapFigures, {**now._asdict(), "minutes": now.minutes, "score": now.score, "over": self.over}
        )

    @property
    def events(self) -> tuple[Event, ...]:
        """What the last answer set off, told of the driver's seat in the weekend."""
        events = [
            cast(Event, {**e, "car": self.seat}) if "car" in e else e
            for e in self.race.events
            if e["type"] not in _NOT_NEWS
        ]
        return (
            (*events, {"type": "lap_time", "car": self.seat, **self.figures}) if self.over else tuple(events)
        )

    def answer(self, answer: Answer, milliseconds: int) -> Lap:
        race = self.race.answer(answer)
        paths = (event["path"] for event in race.events if event["type"] == "move")
        return self._replace(race=race, clock=(*self.clock, milliseconds), paths=(*self.paths, *paths))
