"""The daily challenge: its days, each day's circuit and weather, and how its laps are ranked."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from formulade.circuits import builtin
from formulade.engine.board import Board
from formulade.engine.dice import Weather
from formulade.engine.distance import distance
from formulade.play.actions import Action
from formulade.play.autoplay import automatic_answer
from formulade.play.game import Game
from formulade.play.setup import Seat, Setup

CHAMPION = Seat(name="Champion", colour="#f0bd22", driver="champion")
"""It has the stock car, as everyone does."""
DAY = timedelta(days=1)
_GRACE = timedelta(hours=1)
_WET_DAYS, _FORECAST_DAYS = (2, 6, 9), 11
"""Eleven shares no factor with the week or the number of circuits, so each of them gets both skies."""


def day_at(milliseconds: int) -> date:
    """One day for the whole server: that of UTC."""
    return datetime.fromtimestamp(milliseconds // 1000, UTC).date()


def ends(day: date) -> int:
    """When its laps can no longer be begun, and the next day's can. In milliseconds."""
    return 1000 * int(datetime.combine(day + DAY, time(), UTC).timestamp())


def closes(day: date) -> int:
    """When its laps stop counting and its dice become public. A lap begun before midnight has this long."""
    return ends(day) + 1000 * _GRACE.seconds


def is_open(day: date | None, now: int) -> bool:
    """Whether it is a day whose laps still count, and so whose dice are secret."""
    return day is not None and now < closes(day)


class Conditions(NamedTuple):
    circuit: str
    weather: Weather


def conditions_on(day: date) -> Conditions:
    """They are no secret, so the date gives them. The dice have nothing to do with it."""
    names, number = builtin.names(), day.toordinal()
    return Conditions(names[number % len(names)], "rain" if number % _FORECAST_DAYS in _WET_DAYS else "sun")


def daily_setup(day: date, weather: Weather, seat: Seat) -> Setup:
    """A time trial with no clock, no coach and no ghost."""
    lone = {"laps": 1, "grid": "timed", "trial": True, "clock": False, "coach": False}
    return Setup.model_validate({**lone, "seats": [seat], "weather": weather, "daily": day})


def driven_by_itself(board: Board, setup: Setup, seed: str) -> tuple[Game, list[Action]]:
    """A bot's whole lap. It may have to wait for a solution."""
    game, actions = Game.begin(board, setup, seed), list[Action]()
    while not game.over:
        actions.append(automatic_answer(game))
        game = game.after(actions[-1])
    return game, actions


class LapResult(NamedTuple):
    rolls: int
    wear: int
    out_after: int | None
    """How many cells the car had covered, if it went out."""

    @property
    def score(self) -> int | None:
        return self.rolls + self.wear if self.out_after is None else None

    @property
    def rank(self) -> int:
        """The lowest is best: by score, then by fewer rolls. Cars that are out follow, the furthest first."""
        if self.out_after is not None:
            return 10**9 - self.out_after
        return 1000 * (self.rolls + self.wear) + self.rolls


def result_of(game: Game) -> LapResult:
    lap = game.weekend.laps[0]
    timing, covered = lap.timing, max(distance(game.weekend.board, lap.race.cars[0]), 0)
    return LapResult(timing.rolls, timing.wear, covered if timing.out else None)


def streaks(days: Iterable[date], earliest_open: date) -> tuple[int, int]:
    """The present run of days and the longest. A run lasts until a day has been missed for good."""
    run, longest, last = 0, 0, None
    for day in sorted(days):
        run, last = run + 1 if day - DAY == last else 1, day
        longest = max(longest, run)
    return run if last and last >= earliest_open - DAY else 0, longest
