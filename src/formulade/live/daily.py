"""Beginning a lap of the daily challenge, and where a person stands in it."""

from contextlib import suppress
from datetime import date
from typing import Literal, NamedTuple

from sqlalchemy import Connection, Engine

from formulade.circuits.lookup import built_in
from formulade.errors import StaleError
from formulade.live.race import now
from formulade.live.races import LiveRaces
from formulade.live.solutions import waiting_for_bots
from formulade.play import challenge
from formulade.play.challenge import CHAMPION, Conditions, LapResult
from formulade.play.secret_dice import new_seed
from formulade.play.setup import Seat
from formulade.store.daily_laps import BOT, DailyLap, DailyLaps
from formulade.store.profiles import Profile


def today() -> date:
    return challenge.day_at(now())


def is_open(day: date) -> bool:
    return challenge.is_open(day, now())


def _champions_lap(races: LiveRaces, laps: DailyLaps, day: date) -> DailyLap:
    """Driven before anyone else's, on a new seed. Of two that are made at once, one is stored."""
    if lap := laps.find(day, BOT):
        return lap
    conditions, seed = challenge.conditions_on(day), new_seed()
    board, setup = built_in(conditions.circuit), challenge.daily_setup(day, conditions.weather, CHAMPION)
    with waiting_for_bots():
        game, actions = challenge.driven_by_itself(board, setup, seed)

    def keep(db: Connection, race_id: str) -> None:
        DailyLaps(db).begin(day, BOT, race_id, conditions)
        DailyLaps(db).finish(race_id, challenge.result_of(game), now())

    with suppress(StaleError):
        races.create(board, setup, actions, owner=BOT, seed=seed, alongside=keep)
    return _champions_lap(races, laps, day)


def own_lap(races: LiveRaces, database: Engine, driver: Profile) -> tuple[str, bool]:
    """The id of this person's race today, and whether it has only now been made."""
    day, laps = today(), DailyLaps(database)
    if laps.find(day, driver.person) is None:
        first = _champions_lap(races, laps, day)
        assert first.race is not None
        model, conditions = races.game(first.race), Conditions(first.circuit, first.weather)
        setup = challenge.daily_setup(day, first.weather, Seat(name=driver.name, colour=driver.colour))
        # A second tap or tab is refused with its race unstored, and is led to the first one's.
        with suppress(StaleError):
            return races.create(
                model.weekend.board,
                setup,
                owner=driver.person,
                seed=model.dice.seed,
                alongside=lambda db, race_id: DailyLaps(db).begin(day, driver.person, race_id, conditions),
            ), True
    lap = laps.find(day, driver.person)
    assert lap is not None
    assert lap.race is not None
    return lap.race, False


class ChallengeDay(NamedTuple):
    """One day, as one person may know it."""

    day: date
    conditions: Conditions
    own: DailyLap | None
    champion: DailyLap | None
    """None while it is kept from them, and on a day when nobody came."""
    streak: int
    best_streak: int
    days_driven: int

    @property
    def result(self) -> LapResult | None:
        return self.own.result if self.own else None

    @property
    def state(self) -> Literal["new", "driving", "done", "missed"]:
        if self.result:
            return "done"
        if self.own and is_open(self.day):
            return "driving"
        return "new" if self.day == today() else "missed"

    @property
    def revealed(self) -> bool:
        return bool(self.result) or not is_open(self.day)

    @property
    def ends(self) -> int:
        return challenge.ends(self.day)

    @property
    def closes(self) -> int:
        return challenge.closes(self.day)


def challenge_day(database: Engine, person: str, day: date) -> ChallengeDay:
    """It stores nothing."""
    laps = DailyLaps(database)
    theirs, first = {lap.day: lap for lap in laps.of(person)}, laps.find(day, BOT)
    driven = [lap.day for lap in theirs.values() if lap.result]
    earliest = min([today(), *(lap.day for lap in theirs.values() if not lap.result and is_open(lap.day))])
    conditions = Conditions(first.circuit, first.weather) if first else challenge.conditions_on(day)
    known = ChallengeDay(
        day, conditions, theirs.get(day), None, *challenge.streaks(driven, earliest), len(driven)
    )
    return known._replace(champion=first) if known.revealed else known
