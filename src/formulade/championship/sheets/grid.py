"""The layout with a row for each driver and a column for each race, as in a yearbook."""

import re
from collections.abc import Iterator

from formulade.championship.points import awards_of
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
    table_of,
    team_of,
)
from formulade.championship.standings import driver_table
from formulade.errors import BadFileError

_FIGURE = re.compile(r"[0-9]+([.,][0-9]+)?")
_ON_POLE = re.compile(r"([0-9]+|Ret|Abd|DSQ|DNS)\W*P")


def reader(block: Block) -> Reader:
    driver, team, adjustment = driver_of(block), team_of(block), adjustment_of(block)
    block.used.update(dict.fromkeys(block.races, "race"))
    table, in_points = table_of(block), _holds_points(block)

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
                points, bracketed = cells.award_in(row[n].strip()) if scored else (None, False)
                on_pole = bool(_ON_POLE.match(row[n]))
                result = Result(race, name, place, team(row), points=points, table=table(row), pole=on_pole)
                results.append(Row(block, number, result, bracketed, visit=f"{year} {n}"))
        if results:
            results[-1].change(adjustment=adjustment(row))
        yield from results

    return read


def score(rows: list[Row], chosen: Scoring) -> Notices:
    """Finds the points table behind a grid's totals. What it leaves over goes on a driver's last race.

    The totals may or may not allow for the dropped scores and the points for pole that were `chosen`.
    """
    block, results = rows[0].block, [row.result for row in rows]
    drivers = by_driver(rows)
    totals = {name: _total_in(block, block.rows[r[0].number - block.top - 1]) for name, r in drivers.items()}
    if not any(totals.values()):
        return []

    def left_over(scoring: Scoring) -> dict[str, float]:
        stated = ((totals[line.name], line) for line in driver_table(results, scoring))
        return {line.name: total([points, -line.points]) for points, line in stated if points is not None}

    ways = {
        scoring: left_over(scoring)
        for points in COMMON_POINTS
        for scoring in dict.fromkeys((Scoring(points), chosen._replace(points=points)))
    }
    scoring = min(ways, key=lambda each: sum(map(abs, ways[each].values())))
    odd = {name: points for name, points in ways[scoring].items() if points}
    for row, award in zip(rows, awards_of(results, scoring), strict=True):
        row.change(points=total([award]))
    for name, extra in odd.items():
        last = drivers[name][-1]
        # As an adjustment, it can't be dropped.
        part = "adjustment" if scoring.best else "points"
        last.change(**{part: total([getattr(last.result, part), extra])})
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
