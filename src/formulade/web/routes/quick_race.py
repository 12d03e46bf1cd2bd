"""Quick race: one press, and nothing to choose but its length."""

from typing import Annotated, NamedTuple

from fastapi import APIRouter, BackgroundTasks, Query
from sqlalchemy import Connection, Engine

from formulade.circuits.lookup import built_in
from formulade.errors import StaleError
from formulade.library.quick_races import USUAL_LAPS, QuickRace, move_on, next_quick_race
from formulade.live.races import LiveRaces
from formulade.live.warm_up import NEXT_RACE
from formulade.store.profiles import Profile
from formulade.web.context import Database, Races, You
from formulade.web.gate.limits import MAKING, limited
from formulade.web.render import made

router = APIRouter(prefix="/api", include_in_schema=False)


class QuickCard(NamedTuple):
    race: QuickRace
    title: str


def prepare_quick_race(database: Engine, person: str) -> None:
    """Has the bots study this person's next one. The server prepares the first as it starts."""
    if (coming := next_quick_race(database, person)).number:
        NEXT_RACE.prepare(
            built_in(coming.circuit), coming.setup(Profile(person, "Player", None), coming.laps)
        )


def quick_card(database: Engine, person: str, afterwards: BackgroundTasks) -> QuickCard:
    afterwards.add_task(prepare_quick_race, database, person)
    coming = next_quick_race(database, person)
    return QuickCard(coming, built_in(coming.circuit).name)


def _made_already(races: LiveRaces, coming: QuickRace, number: int | None) -> str | None:
    latest = coming.latest if number == coming.number - 1 else None
    return latest if latest and races.store.versions([latest], only_unfinished=True) else None


@router.post("/quick-race", status_code=201)
@limited(MAKING)
def quick_race(
    database: Database,
    races: Races,
    you: You,
    laps: Annotated[int, Query(ge=1, le=USUAL_LAPS)] = USUAL_LAPS,
    number: int | None = None,
) -> dict[str, str]:
    """`number` is the race that a page offered. While that is unfinished, a second tap gets the same one."""
    coming = next_quick_race(database, you.person)
    if race_id := _made_already(races, coming, number):
        return made(race_id)

    def alongside(db: Connection, race_id: str) -> None:
        move_on(db, you.person, race_id, laps, None if number is None else coming.number)

    board, setup = built_in(coming.circuit), coming.setup(you, laps)
    try:
        return made(races.create(board, setup, owner=you.person, alongside=alongside))
    except StaleError:
        # The other tap's race was stored first.
        return quick_race(database, races, you, laps, coming.number)
