"""The seats of a round's race follow who drives as whom in the championship."""

from contextlib import suppress
from functools import partial

from formulade.championship.model import Championship
from formulade.errors import NotFoundError
from formulade.live import seats
from formulade.live.race import LiveRace
from formulade.live.races import LiveRaces


def _holders(season: Championship) -> dict[tuple[str, str], str | None]:
    """By each race under way, and the driver's name in it."""
    return {
        (round_.race, name): season.holders.get(entry.driver)
        for round_ in season.rounds
        if round_.race
        for name, entry in zip(round_.raced_as, round_.line_up, strict=False)
    }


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


def follow_holders(races: LiveRaces, before: Championship, after: Championship) -> None:
    earlier = _holders(before)
    for (race_id, name), new in _holders(after).items():
        if (old := earlier.get((race_id, name))) != new:
            with suppress(NotFoundError):
                races.change(race_id, partial(_reseated, name, old, new))
