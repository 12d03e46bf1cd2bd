"""Which cars of a race are a person's own, of all those whose seats they hold."""

from collections.abc import Sequence

from sqlalchemy import Connection, Engine

from formulade.championship.results import name_key
from formulade.play.game import Game
from formulade.play.setup import PERSON
from formulade.store.profiles import Profiles


def own_name(held: Sequence[str], name: str | None) -> str | None:
    """Of the drivers at one person's screen, it is the only one, or else the one with their name."""
    if len(held) == 1:
        return held[0]
    return next((each for each in held if name and name_key(each) == name_key(name)), None)


def own_seats(
    database: Engine | Connection, game: Game, owner: str, holders: Sequence[str | None]
) -> dict[str, list[int]]:
    """Each person's own seat, and then their second car's. Someone who has none is left out."""
    setup, own = game.weekend.setup, {}
    for person in dict.fromkeys(filter(None, holders)):
        seats = [n for n, seat in enumerate(setup.seats) if holders[n] == person and not seat.second]
        # The host also holds the bots' seats. A guest who took one over has no other.
        driven = [n for n in seats if setup.seats[n].driver == PERSON] or (seats if person != owner else [])
        held = {setup.seats[n].name: n for n in driven}
        name = Profiles(database).name_of(person) if len(held) > 1 else None
        if found := own_name(list(held), name):
            own[person] = setup.pair_of(held[found])
    return own
