"""A championship's co-organisers are hosts of its races, for as long as they are that."""

from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy import Connection

from formulade.engine.board import Board
from formulade.library.championships import Championships, Edit, Stored
from formulade.library.companions import Companions
from formulade.live.race import LiveRace
from formulade.live.races import LiveRaces
from formulade.play.setup import PERSON, Setup


def create_round(
    races: LiveRaces,
    stored: Stored,
    starter: str,
    board: Board,
    setup: Setup,
    holders: Sequence[str | None] | None,
    alongside: Callable[[Connection, str], None],
) -> str:
    """The race is the owner's, whoever starts it. At one screen, the starter has every seat."""
    held: list[str | None] = [starter] * len(setup.seats)
    if holders and setup.online:
        held = [
            h if seat.driver == PERSON else stored.owner for h, seat in zip(holders, setup.seats, strict=True)
        ]
    co_hosts = tuple(stored.season.co_organisers)
    return races.create(
        board, setup, owner=stored.owner, holders=held, co_hosts=co_hosts, alongside=alongside
    )


def change_co_organisers(races: LiveRaces, seasons: Championships, season_id: str, edit: Edit) -> None:
    """The owner's edit, stored in one transaction with the races that are under way."""

    def attempt(stored: Stored) -> None:
        seasons.require_owner(stored)
        after = edit(stored.season)
        begun = {t.race: t.cardboard for round_ in after.rounds for t in round_.tables if t.race}
        companions = sorted(race_id for race_id, cardboard in begun.items() if cardboard)
        gone = stored.season.co_organisers.keys() - after.co_organisers.keys()

        def store(db: Connection) -> None:
            # They may have made their own seat a host's, and a host can change the result.
            for race_id in companions:
                Companions(db).dismiss(race_id, gone)
            Championships(db).change_for_anyone(season_id, lambda _: after, stored.revision)

        hosted = partial(_hosted_by, tuple(after.co_organisers))
        races.change_together(dict.fromkeys(races.store.unfinished(begun), hosted), store)
        for race_id in companions:
            races.audience.wake(race_id)

    seasons.with_latest(season_id, attempt)


def _hosted_by(co_hosts: tuple[str, ...], race: LiveRace) -> LiveRace:
    """Someone who is no longer a host leaves the owner the bots' cars, and a race at their own screen."""
    setup, gone = race.game.weekend.setup, set(race.seating.co_hosts).difference(co_hosts)
    holders = (
        race.owner if holder in gone and not (setup.online and seat.driver == PERSON) else holder
        for holder, seat in zip(race.holders, setup.seats, strict=True)
    )
    return race.seated(co_hosts=co_hosts, holders=tuple(holders))
