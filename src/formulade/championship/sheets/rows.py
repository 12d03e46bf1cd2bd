"""A result with its place in the file, and what the two layouts of a sheet read alike."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from formulade.championship.results import Result, total
from formulade.championship.sheets import cells
from formulade.championship.sheets.blocks import Block
from formulade.errors import BadFileError

TOTALS = ("total", "totals", "totale", "totali", "grandtotal", "subtotal", "sum", "somma", "totaux", "somme")
_UNIT = re.compile(r"[(\[].*[)\]]|[-–=_]+")
_TABLE = re.compile(r"^(table|tavolo) (?=\w{1,2}$)", re.IGNORECASE)
_YEAR = re.compile(r"\b(?:19|20)[0-9]{2}\b")

Notices = list[BadFileError]
"""What was inferred or looks odd, as sentences that can be translated."""


@dataclass(slots=True)
class Row:
    block: Block
    number: int
    result: Result
    bracketed: bool = False
    """Whether its points are in brackets, as a dropped score is written."""
    stopped: bool = False
    """Whether it has a reason for stopping, such as “Gearbox”, beside its place in the order of arrival."""
    visit: str = ""
    """The round or the date, which tells two races of one name apart."""
    car: str = ""
    driver_id: str = ""

    def change(self, **changes: Any) -> None:
        self.result = self.result._replace(**changes)

    def refusal(self, cause: BadFileError) -> BadFileError:
        return self.block.located(self.number, cause)


Reader = Callable[[int, list[str], str], Iterator[Row]]
"""Takes a row's number, its cells and its season."""


def grouped(rows: Iterable[Row], key: Callable[[Row], Hashable]) -> list[list[Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return list(groups.values())


def by_race(rows: Iterable[Row]) -> dict[str, list[Row]]:
    return {race[0].result.race: race for race in grouped(rows, lambda row: row.result.race)}


def by_driver(rows: Iterable[Row]) -> dict[str, list[Row]]:
    return {own[0].result.driver: own for own in grouped(rows, lambda row: row.result.driver)}


def shared_places(rows: Iterable[Row]) -> list[list[Row]]:
    """Each group of drivers who are level."""
    placed = (row for row in rows if isinstance(row.result.position, int))
    places = grouped(placed, lambda row: (row.result.race, row.result.table, row.result.position))
    return [level for level in places if level[1:]]


def years_of(block: Block) -> list[str]:
    """Each row's season, or "". Dates tell it only if they span more years than one winter does."""
    if found := block.take("year"):
        years = [""]
        for row in block.rows:
            year = cells.tidy(row[found[0]])[:20].removesuffix(".0").replace(",", " ")
            years.append(year if any(map(str.isdigit, year)) else years[-1])
        return years[1:]
    if _YEAR.fullmatch(block.tab):
        return [block.tab] * len(block.rows)
    dates = block.columns.get("date", [])[:1]
    years = ["".join(year for n in dates for year in _YEAR.findall(row[n])) for row in block.rows]
    return years if len(set(years) - {""}) > 2 else [""] * len(years)


def rows_of(block: Block, read: Reader, years: list[str], year: str | None) -> Iterator[Row]:
    """Those of `year`, or of every year."""
    apart = False
    for number, (row, its_year) in enumerate(zip(block.rows, years, strict=True), block.top + 1):
        if any(row) and (year is None or its_year in (year, "")):
            try:
                if row.count("") == len(row) - 1 and _is_unparted("".join(row)):
                    apart = False
                    raise BadFileError(
                        "The whole row is in one cell. Use the same separator as in the headings."
                    )
                yield from read(number, row, its_year if year is None else "")
            except BadFileError as error:
                if not is_remark(row, apart):
                    raise block.located(number, error) from error
        apart = not any(row)


def place_by_points(rows: list[Row], notices: Notices) -> None:
    scorers = (row for row in rows if row.result.points)
    for race in grouped(
        scorers, lambda row: (row.result.race, row.visit, row.result.table, row.result.sprint)
    ):
        places: dict[float | None, int] = {}
        for place, row in enumerate(sorted(race, key=lambda row: -(row.result.points or 0)), 1):
            row.change(position=places.setdefault(row.result.points, place))
    notices.append(
        BadFileError("The sheet has points and no positions, so each race is put in order of points.")
    )


def cell_of(block: Block, role: str, read_as: str = "") -> Callable[[list[str]], str]:
    found = block.take(role, read_as)
    return lambda row: row[found[0]].strip() if found else ""


def driver_of(block: Block) -> Callable[[list[str]], str]:
    parts = block.take("driver") or [*block.take("given", "driver"), *block.take("family", "driver")]
    parts = parts or block.take("id", "driver")
    return lambda row: cells.name_in(" ".join([row[n] for n in parts]))


def team_of(block: Block) -> Callable[[list[str]], str]:
    team = cell_of(block, "team")
    return lambda row: "" if (name := team(row)) in ("\\N", "NaN") else cells.name_in(name)


def table_of(block: Block) -> Callable[[list[str]], str]:
    """From a column, or from a title such as “Table B”."""
    table = cell_of(block, "table")
    titled = block.title if _TABLE.match(block.title) and (block.names_races or block.races) else ""
    return lambda row: cells.name_in(_TABLE.sub("", table(row) or titled))


def adjustment_of(block: Block) -> Callable[[list[str]], float]:
    added, taken = block.take("adjustment", most=9), block.take("penalty", "adjustment", most=9)
    return lambda row: total(
        [*(cells.points_in(row[n]) for n in added), *(cells.penalty_in(row[n]) for n in taken)]
    )


def is_remark(row: list[str], apart: bool) -> bool:
    """Whether a row that is no result is a total, a comment, units, or text set apart from the table."""
    first, *others = cells.filled(row) or [""]
    if cells.letters(first[:40]) in TOTALS:
        return not any(letter.isalpha() for cell in others if cell != cells.FAILED_FORMULA for letter in cell)
    if all(map(_UNIT.fullmatch, (first, *others))):
        return True
    return not others and (apart or first.startswith("#"))


def _is_unparted(cell: str) -> bool:
    """Whether a row's only cell is a whole result, as when pasted from a file with another separator."""
    splits = (cell.split(separator, 20) for separator in ",;\t|")
    # A longer number is more likely the year in a title.
    return any(
        cells.is_position(part) and not re.search("[0-9]{3}", part)
        for parts in splits
        if len(parts) >= 3
        for part in parts
    )
