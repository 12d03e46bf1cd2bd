"""Whether a race is rated, and for whom. The driving rating and the results rating both go by this."""

from typing import Literal

from sqlalchemy import Connection, Engine

from formulade.library.own_seats import own_seats
from formulade.library.rated_drivers import RatedDriver
from formulade.live.race import LiveRace
from formulade.live.seating import Waiver

Unrated = Waiver | Literal["trial", "record", "typed_dice", "take_back"]


def why_unrated(race: LiveRace) -> Unrated | None:
    """None while the race counts. Allowing the coach does not unrate it, but asking the coach does."""
    game, setup = race.game, race.game.weekend.setup
    causes: dict[Unrated, object] = {
        "trial": setup.trial,
        "typed_dice": setup.own_dice,
        "record": setup.position or game.unverified or any(by == "record" for _, by in game.sources[:1]),
        "take_back": any(note.kind != "timeout" for note in game.notes),
    }
    return race.seating.waiver or next((cause for cause, holds in causes.items() if holds), None)


def _was_put_out(race: LiveRace, person: str, seats: list[int]) -> bool:
    """Whether others took their car away, though they never kept the race waiting."""
    late = any(note.kind == "timeout" and note.seat in seats for note in race.game.notes)
    return not late and (person in race.seating.ousted or not race.seating.benched.isdisjoint(seats))


def rated_drivers(database: Engine | Connection, race: LiveRace) -> list[RatedDriver]:
    """Those who started a race that counts. Leaving it does not take a driver off this list."""
    game, seating, found = race.game, race.seating, []
    starters = [] if why_unrated(race) else [seating.starters.get(n) for n in range(len(race.holders))]
    for person, seats in own_seats(database, game, race.owner, starters).items() if starters else ():
        # The log does not say which of two people chose.
        own = [n for seat in seats if seat not in seating.taken_over for n in game.own_entries(seat)]
        choices = sum(seat in seats and by in ("person", "bot", "stand-in") for seat, by in game.sources)
        if not _was_put_out(race, person, seats):
            found.append(RatedDriver(person, seats, sorted(own), drove=2 * len(own) >= choices))
    return found
