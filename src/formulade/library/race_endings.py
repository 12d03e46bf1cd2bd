"""What a race changes in the library when it ends or is deleted, stored in its own transaction."""

from contextlib import suppress

from sqlalchemy import Connection

from formulade.championship.rounds import with_finish, without_race
from formulade.errors import NotFoundError
from formulade.library.bests import Bests
from formulade.library.championships import Championships, Edit
from formulade.library.invitations import Invitations
from formulade.play.game import Game
from formulade.store.documents import Documents


def race_finished(db: Connection, race_id: str, owner: str, game: Game) -> None:
    """The race's last action is being stored."""
    Bests(db, owner).note(race_id, game)
    _in_its_championship(db, game, lambda season: with_finish(season, race_id, game.weekend))


def race_deleted(db: Connection, race_id: str, owner: str, game: Game) -> None:
    """The race's row is about to go. A best and a round's result stay, and no longer lead to it."""
    Invitations(db).withdraw(race_id)
    for kind in ("webhook", "mentions"):
        Documents(db, kind).delete(race_id)
    Bests(db, owner).unlink(race_id, game)
    _in_its_championship(db, game, lambda season: without_race(season, race_id))


def _in_its_championship(db: Connection, game: Game, edit: Edit) -> None:
    if part_of := game.weekend.setup.season:
        # A race outlives its championship.
        with suppress(NotFoundError):
            Championships(db).change_for_anyone(part_of.id, edit)
