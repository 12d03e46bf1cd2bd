"""What an export says beside its results: the rounds' starts, the drivers' cars, and the set-up."""

from collections.abc import Iterable

from formulade.championship.dates import read_start
from formulade.championship.results import SheetRound, name_key, parse_points
from formulade.championship.sheets import cells
from formulade.championship.sheets.blocks import Block
from formulade.championship.sheets.rows import cell_of, driver_of
from formulade.errors import BadFileError


def calendar_in(block: Block) -> tuple[SheetRound, ...]:
    """A round that is still to come has a row with no driver."""
    roles = ("race", "starts at", "round points table", "session")
    race, starts, table, session = (cell_of(block, role) for role in roles)
    rounds: dict[str, SheetRound] = {}
    name = zone = ""
    for number, row in enumerate(block.rows if block.has("starts at") else (), block.top + 1):
        name = cells.name_in(race(row)) or name
        known = rounds.setdefault(name_key(name), SheetRound(name, None))
        if not starts(row):
            continue
        with block.at(number):
            start = read_start(cells.tidy(starts(row)))
            if not name:
                raise BadFileError("The race is missing.")
            if known.start not in (None, start):
                raise BadFileError("{race} has two different starts.", race=name)
            if (zone := zone or start.zone) != start.zone:
                raise BadFileError("All the rounds must be in one time zone, such as {zone}.", zone=zone)
            own = parse_points(table(row)) if table(row) else None
            rounds[name_key(name)] = SheetRound(known.race, start, own, session(row) == "sprint")
    return tuple(rounds.values()) if zone else ()


def second_cars_in(block: Block, drivers: Iterable[str]) -> dict[str, str]:
    driver, first_car = driver_of(block), cell_of(block, "second car of")
    spelled = {name_key(name): name for name in drivers}
    found: dict[str, str] = {}
    paired: set[str] = set()
    for number, row in enumerate(block.rows, block.top + 1):
        if (typed := cells.name_in(first_car(row))) and (second := spelled.get(name_key(driver(row)))):
            first = spelled.get(name_key(typed), "")
            with block.at(number):
                if first in ("", second) or (found.get(second) != first and paired & {first, second}):
                    raise BadFileError(
                        "{name} can't be the second car of “{first}”.", name=second, first=typed[:80]
                    )
            found[second] = first
            paired |= {first, second}
    return found


def build_points_in(block: Block, drivers: Iterable[str]) -> dict[str, int]:
    driver, own = driver_of(block), cell_of(block, "build points")
    found: dict[str, int] = {}
    for number, row in enumerate(block.rows, block.top + 1):
        if own(row):
            with block.at(number):
                points = cells.points_in(own(row))
                if points < 1 or found.setdefault(name_key(driver(row)), int(points)) != points:
                    raise BadFileError("A driver’s “build points” must be one whole number from 1.")
    return {name: found[name_key(name)] for name in drivers if name_key(name) in found}


def set_up_in(block: Block) -> str:
    return next(filter(None, map(cell_of(block, "race set-up"), block.rows)), "")
