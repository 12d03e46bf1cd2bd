"""The layout with a row for each driver and a column for each race, as in a yearbook."""

import re
from collections.abc import Iterator

from formulade.championship.results import COMMON_POINTS, Result, Scoring, total
from formulade.championship.sheets import cells
from formulade.championship.sheets.blocks import Block
from formulade.championship.sheets.rows import (
    TOTALS,
    Notices,
    Reader,
    Row,
    adjustment_of,
    by_driver,
    cell_of,
    driver_of,
    team_of,
)
from formulade.championship.standings import points_at, points_for
from formulade.errors import BadFileError

_FIGURE = re.compile(r"[0-9]+([.,][0-9]+)?")
_ON_POLE = re.compile(r"([0-9]+|Ret|DSQ|DNS)\W*P")


def reader(block: Block) -> Reader:
    driver, team, adjustment = driver_of(block), team_of(block), adjustment_of(block)
    block.used.update(dict.fromkeys(block.races, "race"))
    in_points = _holds_points(block)

    def read(number: int, row: list[str], year: str) -> Iterator[Row]:
        raced = [n for n in block.races if row[n].strip() not in (*cells.NOTHING, "-")]
        # Footnotes are often copied into every cell of their row.
        if len(set(cells.filled(row))) == 1 or cells.letters(name := driver(row)) in TOTALS:
            return
        if not name:
            if any(cells.starts_as_result(row[n]) for n in raced):
                raise BadFileError("The driver is missing.")
            return
        results = []
        for n in raced:
            scored = in_points and not cells.status_in(row[n])
            if place := "NC" if scored else cells.position_in(cells.unmarked(row[n])):
                race = cells.name_in(re.sub(r"\[.*\]", "", block.header[n]))
                points = cells.points_in(row[n]) if scored else None
                result, on_pole = Result(race, name, place, team(row), points=points), _ON_POLE.match(row[n])
                results.append(Row(block, number, result, pole=bool(on_pole), visit=f"{year} {n}"))
        if results:
            results[-1].change(adjustment=adjustment(row))
        yield from results

    return read


def score(block: Block, rows: list[Row]) -> Notices:
    """Finds the points table behind the totals. What it leaves over goes on a driver's last race."""
    drivers = by_driver(rows)
    totals = {name: _total_in(block, block.rows[r[0].number - block.top - 1]) for name, r in drivers.items()}
    if not any(totals.values()):
        return []

    def left_over(scoring: Scoring) -> dict[str, float]:
        return {
            name: total([stated, *(-points_for(row.result, scoring) for row in drivers[name])])
            for name, stated in totals.items()
            if stated is not None
        }

    scoring = min(map(Scoring, COMMON_POINTS), key=lambda each: sum(map(abs, left_over(each).values())))
    odd = {name: points for name, points in left_over(scoring).items() if points}
    for name, own in drivers.items():
        for row in own:
            extra = odd.get(name, 0) if row is own[-1] else 0
            row.change(points=total([points_at(row.result.position, scoring), extra]))
    notice = BadFileError(
        "The totals of {names} don't follow from the positions. They are kept, with the difference "
        "in the driver's last race. Give a points table to count from the positions alone.",
        names=cells.listed(odd),
    )
    return [notice] if odd else []


def _total_in(block: Block, row: list[str]) -> float | None:
    """Where scores were dropped, a total is written as in “30 (37)”."""
    cell = cell_of(block, "total" if block.has("total") else "points", "points")(row)
    figure = re.match(r"-?[0-9½][0-9½.,]*", cell)
    return cells.points_in(figure[0]) if figure else None


def _holds_points(block: Block) -> bool:
    """Points add up to most totals, or hold a 0, or have one top figure, too high for a position."""
    figures = [
        {n: float(row[n].replace(",", ".")) for n in block.races if _FIGURE.fullmatch(row[n].strip())}
        for row in block.rows
    ]
    sums = [
        stated == total(line.values())
        for row, line in zip(block.rows, figures, strict=True)
        if (stated := _total_in(block, row))
    ]
    if sums:
        return 2 * sum(sums) > len(sums)
    tops = {max((line.get(n, 0) for line in figures), default=0) for n in block.races}
    return any(0 in line.values() for line in figures) or (len(tops) == 1 and max(tops) > len(figures))
