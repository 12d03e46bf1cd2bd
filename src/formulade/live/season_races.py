"""A championship's races follow it: their seats go with its drivers' holders, and it may call them off."""

from collections.abc import Callable, Sequence
from functools import partial

from sqlalchemy import Connection

from formulade.championship.guests import seated
from formulade.championship.model import Championship, Entry, RoundTable
from formulade.championship.rounds import race_setup, with_race, without_race
from formulade.errors import BadFileError
from formulade.library.championships import Championships, Edit, Stored
from formulade.library.companions import Companions
from formulade.live import seats
from formulade.live.co_organisers import create_round
from formulade.live.race import LiveRace
from formulade.live.races import LiveRaces

Handovers = dict[str, tuple[str | None, str | None]]
"""The old and the new holder of seats, by their names in the race."""


def start_table(
    races: LiveRaces,
    seasons: Championships,
    stored: Stored,
    starter: str,
    number: int,
    table: RoundTable,
    line_up: Sequence[Entry],
    one_screen: bool = False,
) -> str:
    """The new race's id. Raises `StaleError` if the championship has changed since it was read."""
    season, round_ = stored.season, stored.season.round(number)
    if not round_.circuit:
        raise BadFileError("{race} has no circuit, so it can't be raced on screen.", race=round_.name)
    setup = race_setup(season, stored.id, number, line_up, table.name)
    setup, holders = (setup, None) if one_screen else seated(season, starter, line_up, setup)

    def alongside(db: Connection, race_id: str) -> None:
        started = with_race(season, number, table.name, race_id, line_up, setup)
        Championships(db).change_for_anyone(stored.id, lambda _: started, stored.revision)

    board = seasons.circuits(stored.id).board(season, number)
    return create_round(races, stored, starter, board, setup, holders, alongside)


def change_season(races: LiveRaces, seasons: Championships, season_id: str, edit: Edit) -> None:
    """Stores the championship and its races in one transaction. The caller must check who may."""

    def attempt(stored: Stored) -> None:
        before, after = stored.season, edit(stored.season)
        on_cardboard = {race_id for race_id, table in _raced(before).items() if table.cardboard}
        gone = set(after.deleted_races) - set(before.deleted_races)
        reseated = _handed_over(before, after)
        decisions: dict[str, Callable[[LiveRace], LiveRace | None]] = {
            race_id: (lambda _: None) if race_id in gone else partial(_following, reseated[race_id])
            for race_id in {*gone, *reseated} - on_cardboard
        }
        companions = sorted({*gone, *reseated} & on_cardboard)

        def store(db: Connection) -> None:
            for race_id in companions:
                if race_id in gone:
                    Companions(db).delete(race_id)
                else:
                    Companions(db).reseat(race_id, reseated[race_id])
            Championships(db).change_for_anyone(season_id, lambda _: after, stored.revision)

        races.change_together(decisions, store)
        for race_id in companions:
            races.audience.wake(race_id)

    seasons.with_latest(season_id, attempt)


def is_running(races: LiveRaces, companions: Companions, table: RoundTable) -> bool:
    if table.race is None:
        return False
    if table.cardboard:
        return companions.get(table.race).file.stage != "over"
    return not races.fresh(table.race).game.over


def called_off(
    races: LiveRaces, companions: Companions, season: Championship, table: RoundTable
) -> Championship:
    """An edit for `change_season`: a race that is still being run goes, so nobody drives on for nothing."""
    return without_race(season, table.race) if table.race and is_running(races, companions, table) else season


def _raced(season: Championship) -> dict[str, RoundTable]:
    return {table.race: table for round_ in season.rounds for table in round_.tables if table.race}


def _handed_over(before: Championship, after: Championship) -> dict[str, Handovers]:
    """By race, where there are any. One that has its result is left alone, and so is not replayed."""
    found: dict[str, Handovers] = {}
    for race_id, table in _raced(after).items():
        if table.placings:
            continue
        for name, entry in zip(table.raced_as, table.line_up, strict=False):
            if (old := before.holders.get(entry.driver)) != (new := after.holders.get(entry.driver)):
                found.setdefault(race_id, {})[name] = (old, new)
    return found


def _following(handovers: Handovers, race: LiveRace) -> LiveRace:
    for name, (old, new) in handovers.items():
        race = _reseated(name, old, new, race)
    return race


def _reseated(name: str, old: str | None, new: str | None, race: LiveRace) -> LiveRace:
    """A seat that a guest has taken by the race's own invitation stays theirs, and is their only one."""
    setup = race.game.weekend.setup
    seat = next((n for n, seat in enumerate(setup.seats) if seat.name == name), None)
    if seat is None or race.game.over or (holder := race.holders[seat]) == new:
        return race
    if new is None:
        return seats.free(race, seat, race.owner) if holder == old and setup.online else race
    if holder in (old, None, *race.hosts) and (new in race.hosts or not race.seats_of(new)):
        # Only a seat's link passes a driver straight from one person to another.
        if old and holder == old and old not in race.hosts:
            return seats.relink(race, old, new)
        return seats.give(race, seat, new)
    return race
