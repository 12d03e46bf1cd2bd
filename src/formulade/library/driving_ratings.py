"""Each person's driving rating, and the races that made it."""

from typing import NamedTuple

from sqlalchemy import Connection, Engine

from formulade.store.documents import OwnDocuments


class DrivingRating(NamedTuple):
    rating: int
    level: str
    """The level of bot whose place on the scale is nearest."""
    provisional: bool


def driving_rating(database: Engine | Connection, person: str) -> DrivingRating | None:
    """None until a race of theirs has been rated."""
    own = OwnDocuments(database, "driving", person)
    found = own.find(own.id_for("rating"))
    return DrivingRating(*found.content["rating"]) if found else None
