"""A championship's co-organisers, who can do all that its owner can but delete it and choose each other."""

from typing import Literal

from fastapi import APIRouter
from pydantic import BaseModel

from formulade.championship.guests import with_co_organiser, without_co_organiser
from formulade.championship.model import Championship, Label
from formulade.errors import NotFoundError
from formulade.live.co_organisers import change_co_organisers
from formulade.store.profiles import Profiles
from formulade.web.context import Database, Person, Races, Sent
from formulade.web.routes.seasons.context import Seasons

router = APIRouter(prefix="/api/seasons/{season_id}/organisers", tags=["championships"])


class CoOrganiser(BaseModel):
    name: Label
    among: Literal["drivers", "members"] = "drivers"
    """Whether that is the name of a driver whom a guest has claimed, or of a member of the club."""


@router.post("", status_code=204)
def add_co_organiser(
    database: Database,
    seasons: Seasons,
    races: Races,
    person: Person,
    season_id: str,
    sent: Sent[CoOrganiser],
) -> None:
    """The owner."""
    members = {name: member for member, name in Profiles(database).members_seen_by(person).items()}

    def add(season: Championship) -> Championship:
        chosen = (season.holders if sent.among == "drivers" else members).get(sent.name)
        if chosen is None or chosen == person:
            raise NotFoundError("Nobody else here goes by the name {name}.", name=sent.name)
        return with_co_organiser(season, chosen, sent.name)

    change_co_organisers(races, seasons, season_id, add)


@router.delete("", status_code=204)
def remove_co_organiser(seasons: Seasons, races: Races, season_id: str, name: str) -> None:
    """The owner. They keep the driver that they have."""
    change_co_organisers(races, seasons, season_id, lambda season: without_co_organiser(season, name))
