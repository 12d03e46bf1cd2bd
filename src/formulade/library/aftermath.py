"""What a race changes in the library when it ends or is deleted, stored in its own transaction."""

from sqlalchemy import Connection

from formulade.play.game import Game


def race_finished(db: Connection, race_id: str, owner: str, game: Game) -> None:
    """The race's last action is being stored."""


def race_deleted(db: Connection, race_id: str, owner: str, game: Game) -> None:
    """The race's row is about to go."""
