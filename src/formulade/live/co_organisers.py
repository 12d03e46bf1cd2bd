"""A championship's co-organisers are hosts of its races, for as long as they are that."""

from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy import Connection

from formulade.championship.model import Championship, RoundTable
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
        begun = {t.race: t for round_ in after.rounds for t in round_.tables if t.race}
        companions = sorted(race_id for race_id, table in begun.items() if table.cardboard)
        gone = stored.season.co_organisers.keys() - after.co_organisers.keys()

        def store(db: Connection) -> None:
            # They may have made their own seat a host's, and a host can change the result.
            for race_id in companions:
                Companions(db).dismiss(race_id, gone)
            Championships(db).change_for_anyone(season_id, lambda _: after, stored.revision)

        running = races.store.versions(begun, only_unfinished=True)
        races.change_together({each: partial(_hosted_by, after, begun[each]) for each in running}, store)
        for race_id in companions:
            races.audience.wake(race_id)

    seasons.with_latest(season_id, attempt)


def _hosted_by(season: Championship, table: RoundTable, race: LiveRace) -> LiveRace:
    """A former host keeps one driver's seats in an online race. The rest are the owner's."""
    setup, gone = race.game.weekend.setup, set(race.seating.co_hosts).difference(season.co_organisers)
    claimed = {n: season.holders.get(e.driver) for n, e in zip(table.raced_as, table.line_up, strict=False)}
    kept: set[int] = set()
    for person in gone if setup.online else ():
        seats = [n for n in race.seats_of(person) if setup.seats[n].driver == PERSON]
        own = [n for n in seats if claimed.get(setup.seats[n].name) == person]
        if seats and (own or set(seats) <= set(race.pair_of(seats[0]))):
            kept.update(race.pair_of((own or seats)[0]))
    holders = (race.owner if h in gone and n not in kept else h for n, h in enumerate(race.holders))
    return race.seated(co_hosts=tuple(season.co_organisers), holders=tuple(holders))
