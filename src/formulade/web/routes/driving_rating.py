"""The driving rating: on a person's own page, and on the results of a race."""

from fastapi import APIRouter
from pydantic import BaseModel
from sqlalchemy import Engine

from formulade.bots.coaching.rating import FAULTLESS, PLACES
from formulade.library.driving_ratings import driving_history
from formulade.store.database import reading
from formulade.store.judgings import Judgings
from formulade.web.context import Database, Person, Races

router = APIRouter(include_in_schema=False)
_MOST_CHARTED = 50


class DrivingChange(BaseModel):
    due: bool
    """The race counts for them, and is still to be judged."""
    rating: int | None = None
    """After the race. None if it was not rated for them."""
    change: int | None = None
    """None for their first."""
    provisional: bool = False
    level: str = ""
    """Of the bots that the rating matches."""


@router.get("/api/races/{race_id}/driving-rating")
def driving_change(database: Database, races: Races, person: Person, race_id: str) -> DrivingChange:
    races.get(race_id)
    with reading(database) as db:
        if Judgings(db).drivers(race_id).get(person, {}).get("rated"):
            return DrivingChange(due=True)
        before, after = driving_history(db, person).around(race_id)
    if not after:
        return DrivingChange(due=False)
    change = after.rating - before.rating if before else None
    return DrivingChange(due=False, change=change, **after._asdict())


def driving_section(database: Engine, person: str) -> dict[str, object]:
    """For `driving/section.html`."""
    history = driving_history(database, person)
    charted = history.ratings[-_MOST_CHARTED:]
    return {
        "rating": history.rating,
        "mistake": history.commonest_mistake,
        "chart": {"ratings": charted, "places": PLACES, "top": FAULTLESS},
    }
