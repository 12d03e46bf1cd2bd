"""A championship's races follow it: their seats go with its drivers' holders, and it may call them off."""

from collections.abc import Callable
from functools import partial

from sqlalchemy import Connection

from formulade.championship.model import Championship, RoundTable
from formulade.championship.rounds import without_race
from formulade.library.championships import Championships, Edit, Stored
from formulade.live import seats
from formulade.live.race import LiveRace
from formulade.live.races import LiveRaces


def change_season(races: LiveRaces, seasons: Championships, season_id: str, edit: Edit) -> None:
    """Stores the championship and its races in one transaction. The caller must check who may."""

    def attempt(stored: Stored) -> None:
        before, after = stored.season, edit(stored.season)
        was, now = _holders(before), _holders(after)
        decisions: dict[str, Callable[[LiveRace], LiveRace | None]] = {
            race_id: partial(_following, was[race_id], holders)
            for race_id, holders in now.items()
            if holders != was[race_id]
        }
        decisions |= dict.fromkeys(set(after.deleted_races) - set(before.deleted_races), lambda _: None)

        def store(db: Connection) -> None:
            Championships(db).change_for_anyone(season_id, lambda _: after, stored.revision)

        races.change_together(decisions, store)

    seasons.with_latest(season_id, attempt)


def is_running(races: LiveRaces, table: RoundTable) -> bool:
    if table.cardboard:
        return not table.placings
    return bool(table.race and not races.fresh(table.race).game.over)


def called_off(races: LiveRaces, season: Championship, table: RoundTable) -> Championship:
    """An edit for `change_season`: a race that is still being run goes, so nobody drives on for nothing."""
    return without_race(season, table.race) if table.race and is_running(races, table) else season


def _holders(season: Championship) -> dict[str, dict[str, str | None]]:
    """By each race, and the driver's name in it."""
    return {
        table.race: {
            name: season.holders.get(entry.driver)
            for name, entry in zip(table.raced_as, table.line_up, strict=False)
        }
        for round_ in season.rounds
        for table in round_.tables
        if table.race and not table.cardboard
    }


def _following(was: dict[str, str | None], now: dict[str, str | None], race: LiveRace) -> LiveRace:
    for name, holder in now.items():
        race = race if holder == was[name] else _reseated(name, was[name], holder, race)
    return race


def _reseated(name: str, old: str | None, new: str | None, race: LiveRace) -> LiveRace:
    """A seat that a guest has taken by the race's own invitation stays theirs, and is their only one."""
    setup = race.game.weekend.setup
    seat = next((n for n, seat in enumerate(setup.seats) if seat.name == name), None)
    if seat is None or race.game.over or (holder := race.holders[seat]) == new:
        return race
    if new is None:
        return seats.free(race, seat, race.owner) if holder == old and setup.online else race
    if holder in (old, None, race.owner) and (new == race.owner or not race.seats_of(new)):
        return seats.give(race, seat, new)
    return race
