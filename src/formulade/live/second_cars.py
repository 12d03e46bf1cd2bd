"""Giving the drivers in a lobby a second car, or taking it away."""

from collections.abc import Mapping
from typing import Literal

from formulade.engine.car import MAX_CARS
from formulade.errors import IllegalAnswerError
from formulade.live.race import LiveRace
from formulade.play.actions import SetSeats
from formulade.play.pairs import second_name
from formulade.play.setup import FEWEST_CARS, PERSON, Seat

WhoHasTwo = Literal["nobody", "people", "everyone"]


def _cars(race: LiveRace, seat: int, who: WhoHasTwo, names: list[str]) -> list[Seat]:
    """Those that the driver of this first seat is to have. A new one's name is added to `names`."""
    first, *others = (race.game.weekend.setup.seats[n] for n in race.pair_of(seat))
    if who == "nobody" or (who == "people" and first.driver != PERSON):
        return [first.model_copy(update={"pair": None, "second": False})]
    if not others:
        names.append(second_name(first.name, names))
        others = [first.model_copy(update={"name": names[-1]})]
    return [car.model_copy(update={"pair": seat, "second": n > 0}) for n, car in enumerate((first, *others))]


def with_second_cars(race: LiveRace, person: str, who: WhoHasTwo) -> LiveRace:
    """The last bots make room, and then the last seats that are free."""
    race.require_owner(person)
    setup, seating = race.game.weekend.setup, race.seating
    if setup.season or setup.position:
        raise IllegalAnswerError("This race’s cars come from its championship or its record.")
    names = [seat.name for seat in setup.seats]
    cars = {n: _cars(race, n, who, names) for n in range(len(setup.seats)) if race.pair_of(n)[0] == n}
    spare = [*(n for n in cars if not race.holders[n]), *(n for n in cars if cars[n][0].driver != PERSON)]
    while sum(map(len, cars.values())) > MAX_CARS:
        if not spare:
            raise IllegalAnswerError("With two cars each, the grid has room for {n} people.", n=MAX_CARS // 2)
        cars.pop(spare.pop(), None)
    came_from = [n for n in cars for _ in cars[n]]
    if len(came_from) < FEWEST_CARS:
        raise IllegalAnswerError("A race needs two cars at least. Wait for a guest, or add a bot.")

    def moved(seats: Mapping[str, int]) -> dict[str, int]:
        return {each: came_from.index(seat) for each, seat in seats.items() if seat in cars}

    return race.after(SetSeats([car for n in cars for car in cars[n]])).seated(
        holders=tuple(race.holders[n] for n in came_from),
        kept=moved(seating.kept),
        ousted=moved(seating.ousted),
    )
