"""Whether a race is rated, and for whom. The driving rating and the results rating both go by this."""

from collections.abc import Iterable

from sqlalchemy import Connection, Engine

from formulade.engine.car import MAX_CARS
from formulade.library.own_seats import own_seats
from formulade.library.rated_drivers import RatedDriver
from formulade.live.race import LiveRace
from formulade.live.seating import Unrated


def why_unrated(race: LiveRace) -> Unrated | None:
    """None while the race counts. Allowing the coach does not unrate it, but asking the coach does."""
    game, setup = race.game, race.game.weekend.setup
    causes: dict[Unrated, object] = {
        "trial": setup.alone,
        "typed_dice": setup.own_dice,
        "record": setup.position or game.unverified or any(by == "record" for _, by in game.sources[:1]),
        "take_back": any(note.kind != "timeout" for note in game.notes),
        "bot": _all_took_turns_with_a_bot(race),
    }
    return race.seating.waiver or next((cause for cause, holds in causes.items() if holds), None)


def took_turns_with_a_bot(race: LiveRace, seats: Iterable[int]) -> bool:
    """Such a driver could leave it the hard choices, so the race is left out of their driving rating."""
    for seat in race.seating.lent.keys() & seats:
        since = race.game.sources[race.seating.lent[seat] :]
        if (seat, "bot") in since and (seat, "person") in since[since.index((seat, "bot")) :]:
            return True
    return False


def _all_took_turns_with_a_bot(race: LiveRace) -> bool:
    """For one person, that leaves nothing to rate. Among several people, the result still counts."""
    starters = race.seating.starters
    alone = len(set(starters.values())) == 1
    return alone and all(took_turns_with_a_bot(race, race.pair_of(seat)) for seat in starters)


def _own_entries(race: LiveRace, seat: int) -> list[int]:
    # The log does not say which of two people chose.
    return [] if seat in race.seating.taken_over else race.game.own_entries(seat)


def _place(race: LiveRace, seat: int) -> float | None:
    """A driver is not to gain by leaving the car to others, nor to lose by being put out of it."""
    game = race.game
    late = any(note.kind == "timeout" and note.seat in race.pair_of(seat) for note in game.notes)
    if seat in race.seating.put_out and not late:
        return race.seating.put_out[seat]
    choices = sum(game.sources.count((seat, by)) for by in ("person", "bot", "stand-in"))
    drove_half = 2 * len(_own_entries(race, seat)) >= choices
    return game.weekend.order.index(seat) + 1 if drove_half else MAX_CARS + 1


def rated_drivers(database: Engine | Connection, race: LiveRace) -> list[RatedDriver]:
    """Those who started a race that counts. Leaving it does not take a driver off this list."""
    if why_unrated(race):
        return []
    starters, found = [race.seating.starters.get(seat) for seat in range(len(race.holders))], []
    for person, seats in own_seats(database, race.game, race.owner, starters).items():
        if places := [place for seat in seats if (place := _place(race, seat))]:
            entries = sorted(entry for seat in seats for entry in _own_entries(race, seat))
            found.append(RatedDriver(person, seats, entries, places))
    return found
