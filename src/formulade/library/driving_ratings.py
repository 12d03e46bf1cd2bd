"""Each person's driving rating, and the drives that made it. Deleting a race takes nothing from either."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from pydantic import BaseModel
from sqlalchemy import Connection, Engine, select

from formulade.bots.coaching.choices import MistakeKind
from formulade.bots.coaching.rating import SETTLED_PAR, Drive, level_at, ratings_after
from formulade.reading import Json
from formulade.store.database import reading
from formulade.store.documents import OwnDocuments
from formulade.store.tables import documents

MOST_DRIVES = 100
"""For each person. Older ones have faded out of the rating."""
_RECENT_DRIVES = 10
_KIND = "driving"


class DrivingRating(NamedTuple):
    rating: int
    level: str
    """The level of bot whose place on the scale is nearest."""
    provisional: bool


class CommonestMistake(NamedTuple):
    kind: MistakeKind
    times: int


class DrivingHistory(BaseModel):
    drives: dict[str, Drive] = {}
    """By race, the oldest first."""

    @property
    def ratings(self) -> list[int]:
        """After each race."""
        return ratings_after([*self.drives.values()])

    @property
    def rating(self) -> DrivingRating | None:
        if not self.drives:
            return None
        latest, par = self.ratings[-1], sum(drive.par for drive in self.drives.values())
        return DrivingRating(latest, level_at(latest), par < SETTLED_PAR)

    @property
    def commonest_mistake(self) -> CommonestMistake | None:
        """Of two as common, the one from the later race."""
        recent, counts = [*self.drives.values()][-_RECENT_DRIVES:], Counter[MistakeKind]()
        for drive in reversed(recent):
            counts.update(drive.mistakes)
        return CommonestMistake(*counts.most_common(1)[0]) if counts else None

    def around(self, race_id: str) -> tuple[DrivingRating | None, DrivingRating | None]:
        """Before and after that race. Neither, if it was not rated."""
        if race_id not in self.drives:
            return None, None
        drives, earlier = [*self.drives.items()], [*self.drives].index(race_id)
        before, after = (DrivingHistory(drives=dict(drives[:n])).rating for n in (earlier, earlier + 1))
        return before, after


def driving_history(database: Engine | Connection, person: str) -> DrivingHistory:
    own = OwnDocuments(database, _KIND, person)
    found = own.find(own.id_for(_KIND))
    return DrivingHistory.model_validate(found.content if found else {})


def driving_rating(database: Engine | Connection, person: str) -> DrivingRating | None:
    """None until a race of theirs has been rated."""
    return driving_history(database, person).rating


def driving_ratings(database: Engine | Connection, people: Collection[str]) -> dict[str, DrivingRating]:
    """Of those who have one."""
    theirs = (documents.c.kind == _KIND) & documents.c.owner.in_(people)
    with reading(database) as db:
        rows = db.execute(select(documents.c.owner, documents.c.content).where(theirs)).all()
    return {person: rating for person, kept in rows if (rating := DrivingHistory.model_validate(kept).rating)}


def note_drive(db: Connection, person: str, race_id: str, drive: Drive | None) -> None:
    """In place of any that the race has. None is for a race that does not count, or no longer does."""

    def noted(kept: Json | None) -> Json:
        drives = DrivingHistory.model_validate(kept or {}).drives
        if drive:
            drives[race_id] = drive
        else:
            drives.pop(race_id, None)
        return DrivingHistory(drives=dict([*drives.items()][-MOST_DRIVES:])).model_dump(mode="json")

    own = OwnDocuments(db, _KIND, person)
    own.put(own.id_for(_KIND), noted)
