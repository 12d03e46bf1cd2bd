"""Which cars of a race are a person's own, of all those whose seats they hold."""

from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, Engine

from formulade.championship.results import name_key
from formulade.play.game import Game
from formulade.play.setup import PERSON
from formulade.store.profiles import Profiles
from formulade.store.races import Listing


def own_driver(held: Mapping[str, bool], hosting: bool, name: str | None) -> str | None:
    """Of the drivers at a person's screen, it is the only one, or else the one with their name.

    `held` says of each of their first cars whether it began as a person's. The host also holds the bots'.
    """
    drivers = [each for each, person in held.items() if person] or ([] if hosting else list(held))
    if len(drivers) == 1:
        return drivers[0]
    return next((each for each in drivers if name and name_key(each) == name_key(name)), None)


def own_seats(
    database: Engine | Connection, game: Game, owner: str, holders: Sequence[str | None]
) -> dict[str, list[int]]:
    """Each person's own seat, and then their second car's. Someone who has none is left out."""
    setup, people, own = game.weekend.setup, list(dict.fromkeys(filter(None, holders))), {}
    names = {person: profile.name for person, profile in Profiles(database).among(people).items()}
    for person in people:
        seats = [seat for seat, holder in zip(setup.seats, holders, strict=True) if holder == person]
        held = {seat.name: seat.driver == PERSON for seat in seats if not seat.second}
        if found := own_driver(held, person == owner, names.get(person)):
            own[person] = setup.pair_of([seat.name for seat in setup.seats].index(found))
    return own


def own_place(race: Listing, person: str, name: str | None) -> int | None:
    """Where their own car is in a listed race's order, from 1."""
    order = race.summary["order"]
    # An old summary does not say whose seat a car has, so all are taken to be at this screen.
    cars = [car for car in order if "seat" not in car or race.holders[car["seat"]] == person]
    held = {car["name"]: car["person"] for car in cars if not car.get("second")}
    found = own_driver(held, person == race.owner, name)
    return next((place for place, car in enumerate(order, 1) if car["name"] == found), None)
