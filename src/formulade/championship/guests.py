"""Who drives as whom in a championship that is raced online."""

from collections.abc import Sequence

from pydantic import BaseModel

from formulade.bots.roster import LEVELS
from formulade.championship.model import LIVERIES, Championship, Entry, ListedDriver, nth_colour
from formulade.championship.results import name_key
from formulade.engine.car import MAX_CARS
from formulade.errors import BadFileError, NotFoundError, StaleError
from formulade.play.pairs import second_name
from formulade.play.rivals import is_rival, rival_for
from formulade.play.setup import PERSON, Setup, TypedName
from formulade.reading import validated

MOST_CO_ORGANISERS = 10


class _Newcomer(BaseModel):
    name: TypedName


def _driver_called(season: Championship, name: str) -> ListedDriver | None:
    return next((driver for driver in season.drivers if name_key(driver.name) == name_key(name)), None)


def driven_by(season: Championship, person: str) -> list[str]:
    return [name for name, holder in season.holders.items() if holder == person]


def with_holder(season: Championship, name: str, person: str, wished: str = LIVERIES[0]) -> Championship:
    """`person` drives as the listed driver of that name, or else as a new one, and has both their cars."""
    driver, drivers = _driver_called(season, name), season.drivers
    if driver is None:
        # A sheet may list longer names than a race takes, but a new one must fit.
        validated(_Newcomer, {"name": name})
        drivers, team = _room_for(season, ListedDriver(name=name, colour=wished))
        taken = {other.colour for other in drivers}
        colour = next(
            (livery for livery in (wished, *LIVERIES) if livery not in taken), nth_colour(len(drivers))
        )
        driver = ListedDriver(name=name, colour=colour, team=team)
        drivers = [*drivers, *(_with_second_car(season, driver) if _has_pairs(season) else [driver])]
    elif driver.driver != PERSON or season.holders.get(driver.name, person) != person:
        raise StaleError(
            "{name} is taken. Choose another name, or ask the organiser.", name=driver.name, field="name"
        )
    season = season.model_copy(update={"drivers": drivers})
    held = {car.name: person for car in season.cars_of(driver.name)}
    return season.model_copy(update={"holders": {**season.holders, **held}})


def _entered(season: Championship) -> set[str]:
    return {driver for round_ in season.rounds for table in round_.tables for driver in table.drivers}


def _room_for(season: Championship, newcomer: ListedDriver) -> tuple[list[ListedDriver], str]:
    """The other drivers, and the newcomer's team.

    A rival who has not raced gives up their place on a full grid, and otherwise the newcomer's colour.
    """
    entered, regulars = _entered(season), [driver for driver in season.drivers if not driver.reserve]
    idle = [
        each for each in regulars if each.driver in LEVELS and is_rival(each) and each.name not in entered
    ]
    if not idle or _has_pairs(season):
        return season.drivers, ""
    rival = next((each for each in idle if each.colour == newcomer.colour), idle[-1])
    others = [driver for driver in season.drivers if driver != rival]
    if len(regulars) == MAX_CARS:
        return others, rival.team
    if rival.colour != newcomer.colour or len(season.drivers) >= MAX_CARS:
        return season.drivers, ""
    another = rival.model_copy(update=rival_for(rival.driver, rival.colour, [*others, newcomer])._asdict())
    return [another if driver == rival else driver for driver in season.drivers], ""


def _has_pairs(season: Championship) -> bool:
    return any(driver.second for driver in season.drivers)


def _with_second_car(season: Championship, driver: ListedDriver) -> list[ListedDriver]:
    """A team of their own."""
    pair = max((other.pair or 0 for other in season.drivers), default=0) + 1
    first = driver.model_copy(update={"pair": pair, "team": season.teams().of(f"Team {driver.name}")})
    name = second_name(driver.name, (other.name for other in season.drivers))
    return [first, first.model_copy(update={"name": name, "second": True})]


def freed(season: Championship, name: str) -> Championship:
    """The driver stays, with their points, for someone else to claim."""
    if all(driver.name != name for driver in season.drivers):
        raise NotFoundError("{name} is no longer among the drivers.", name=name[:200])
    cars = [car.name for car in season.cars_of(name)]
    holders = {driver: holder for driver, holder in season.holders.items() if driver not in cars}
    return season.model_copy(update={"holders": holders})


def without_driver(season: Championship, name: str) -> Championship:
    """One who has raced, or is the only driver, stays on as a reserve."""
    names = {car.name for car in season.cars_of(name)}
    for number, round_ in enumerate(season.rounds, 1):
        for table in round_.tables:
            if not table.begun and names.intersection(table.drivers):
                others = [entry for entry in table.line_up if entry.driver not in names]
                season = season.with_table(number, table.name, line_up=others)
    stay = len(names) == len(season.drivers) or names & _entered(season)
    drivers = [
        driver.model_copy(update={"reserve": True}) if driver.name in names else driver
        for driver in season.drivers
        if stay or driver.name not in names
    ]
    return freed(season, name).model_copy(update={"drivers": drivers})


def seated(
    season: Championship, organiser: str, line_up: Sequence[Entry], setup: Setup
) -> tuple[Setup, list[str | None]]:
    """A round's set-up and the holder of each seat. With a guest in the line-up, it is raced online."""
    holders = [
        season.holders.get(entry.driver) if seat.driver == PERSON else organiser
        for entry, seat in zip(line_up, setup.seats, strict=True)
    ]
    if set(holders) <= {organiser, None}:
        return setup, [organiser] * len(holders)
    clocks = {"turn_seconds": season.turn_seconds, "round_clock": season.round_clock}
    return setup.model_copy(update={"online": True, **clocks}), holders


def handed_on(season: Championship, old: str, new: str) -> Championship:
    """`new` drives as whomever `old` did."""
    if not driven_by(season, old):
        raise StaleError("That seat has changed hands since this link was made. Ask for another.")
    if new != old and driven_by(season, new):
        raise StaleError("You already drive in this championship.")
    holders = {name: new if holder == old else holder for name, holder in season.holders.items()}
    return season.model_copy(update={"holders": holders})


def with_co_organiser(season: Championship, person: str, name: str) -> Championship:
    others = without_co_organiser(season, name).co_organisers
    if len(others.keys() - {person}) >= MOST_CO_ORGANISERS:
        raise BadFileError("A championship has room for {most} co-organisers.", most=MOST_CO_ORGANISERS)
    return season.model_copy(update={"co_organisers": {**others, person: name}})


def without_co_organiser(season: Championship, name: str) -> Championship:
    others = {person: called for person, called in season.co_organisers.items() if called != name}
    return season.model_copy(update={"co_organisers": others})
