"""What a race changes in the library when it ends or is deleted, stored in its own transaction."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import Connection

from formulade.championship.model import Championship
from formulade.championship.rounds import Finish, with_finish, without_race
from formulade.errors import NotFoundError
from formulade.library.bests import Bests
from formulade.library.careers import Careers
from formulade.library.championships import Championships, Edit
from formulade.library.invitations import Invitations
from formulade.library.rated_drivers import RatedDriver
from formulade.library.results_ratings import rate_results
from formulade.play.game import Game
from formulade.play.setup import Setup
from formulade.store.documents import Documents


def race_finished(db: Connection, race_id: str, owner: str, game: Game, rated: Sequence[RatedDriver]) -> None:
    """The race's last action is being stored. Nobody is `rated` in a race that does not count."""
    Bests(db, owner).note(race_id, game)
    setup, race = game.weekend.setup, game.weekend.race
    if race:
        order = [(setup.seats[car.seat].name, car.status == "out") for car in race.standings]
        finish = Finish(order, pole=setup.seats[game.weekend.grid[0]].name)
        season = _in_its_championship(db, setup, lambda season: with_finish(season, race_id, finish))
        if setup.season and season and season.career:
            Careers(db, owner).note(setup.season.id, season)
    rate_results(db, race_id, game.weekend.board.name, rated)


def race_deleted(db: Connection, race_id: str, owner: str, game: Game) -> None:
    """The race's row is about to go. A best and a round's result stay, and no longer lead to it."""
    Invitations(db).withdraw(race_id)
    for kind in ("webhook", "mentions"):
        Documents(db, kind).delete(race_id)
    Bests(db, owner).unlink(race_id, game)
    _in_its_championship(db, game.weekend.setup, lambda season: without_race(season, race_id))


def cardboard_finished(
    db: Connection, race_id: str, setup: Setup, order: Sequence[tuple[str, bool]], pole: str | None
) -> None:
    """Also after each correction. `order` has each seat's name, and whether its car is out."""
    _in_its_championship(db, setup, lambda season: with_finish(season, race_id, Finish(order, pole)))


def cardboard_reopened(db: Connection, race_id: str, setup: Setup) -> None:
    """Its finish has been undone."""
    _in_its_championship(db, setup, lambda season: with_finish(season, race_id, None))


def cardboard_deleted(db: Connection, race_id: str, setup: Setup) -> None:
    _in_its_championship(db, setup, lambda season: without_race(season, race_id))


def _in_its_championship(db: Connection, setup: Setup, edit: Edit) -> Championship | None:
    if part_of := setup.season:
        # A race outlives its championship.
        with suppress(NotFoundError):
            return Championships(db).change_for_anyone(part_of.id, edit)
    return None
