"""From a file to one season's checked results, with an account of how it was read."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from formulade.championship.results import MOST_DRIVERS, MOST_ROUNDS, Scoring, Sheet, name_key, parse_points
from formulade.championship.sheets import cells, checks, grid, listing, reconcile
from formulade.championship.sheets.blocks import Block, result_blocks
from formulade.championship.sheets.delimited import csv_rows
from formulade.championship.sheets.rows import Notices, Row, by_race, place_by_points, rows_of, years_of
from formulade.championship.sheets.workbook import is_workbook, tabs_of
from formulade.errors import BadFileError
from formulade.reading import check_size

ALL_YEARS = "all"


class SheetOptions(NamedTuple):
    points: tuple[float, ...] | None = None
    """A points table, which counts in place of any points in the sheet."""
    out_points: float | None = None
    year: str | None = None
    to_keep: bool = False
    """Whether the results must fit the limits of a stored championship."""


class SheetReading(NamedTuple):
    """How a file was read."""

    used: dict[str, str]
    """Each heading that was read, and what as."""
    ignored: list[str]
    skipped_tabs: list[str]
    years: list[str]
    own_points: bool
    """Whether the points came from the sheet."""
    notices: Notices


def read_sheet(data: bytes, choices: SheetOptions | None = None) -> tuple[Sheet, SheetReading]:
    """A refusal for holding several seasons lists them in its value `years`."""
    points, out_points, year, to_keep = choices or SheetOptions()
    check_size(len(data))
    tabs = tabs_of(data) if is_workbook(data) else {"": csv_rows(data)}
    if sum(map(len, tabs.values())) > cells.MOST_ROWS:
        raise BadFileError("A sheet has at most {limit} rows.", limit=cells.MOST_ROWS)
    blocks = result_blocks(tabs)
    seasons = [years_of(block) for block in blocks]
    years = sorted({year for own in seasons for year in own} - {""})
    year = _chosen(years, year)
    notices: Notices = []
    rows: list[Row] = []
    drivers: set[str] = set()
    for block, own in zip(blocks, seasons, strict=True):
        found = rows_of(block, grid.reader(block) if block.races else listing.reader(block), own, year)
        new = list(_within_limit(found, drivers) if to_keep else found)
        if block.races and all(row.result.points is None for row in new):
            notices += grid.score(block, new) if points is None else []
        elif block.races or not block.has("position"):
            place_by_points(new, notices)
        rows += new
    reconcile.unify_names(rows)
    reconcile.number_visits(rows, notices)
    if to_keep and len(by_race(rows)) > MOST_ROUNDS:
        raise BadFileError("A championship has room for {most} rounds.", most=MOST_ROUNDS)
    stated = _stated_scoring(blocks)
    own_points = points is None and bool(stated or any(row.result.points is not None for row in rows))
    rows = reconcile.settled(rows, own_points, bool(stated), notices)
    checks.check_places(rows, notices)
    if points is None:
        checks.check_columns(blocks, notices)
    if not stated:
        checks.check_names(rows, notices)
        checks.check_not_running_totals(rows)
    usual = stated or Scoring(reconcile.usual_points(rows))
    sheet = Sheet(
        reconcile.by_the_table(rows, usual),
        Scoring(points or usual.points, usual.out_points if out_points is None else out_points),
        poles={row.result.race: row.result.driver for row in reversed(rows) if row.pole and not row.sprint},
        yet_to_race=listing.yet_to_race(blocks[0]) if stated else {},
    )
    unread = (None,) if own_points else (None, "points", "points table")
    headings = [(cells.tidy(cell)[:60], b.used.get(n)) for b in blocks for n, cell in enumerate(b.header)]
    used = {name: role for name, role in headings if role and role not in unread}
    ignored = list(dict.fromkeys(name for name, _ in headings if name and name not in used))
    skipped = [tab for tab in tabs if all(tab != block.tab for block in blocks)]
    return sheet, SheetReading(
        used, ignored, skipped, years, own_points, [*{str(n): n for n in notices}.values()]
    )


def _within_limit(rows: Iterable[Row], drivers: set[str]) -> Iterator[Row]:
    """Refuses at the first driver too many, without reading on."""
    for row in rows:
        drivers.add(name_key(row.result.driver))
        if len(drivers) > MOST_DRIVERS:
            raise BadFileError("A championship has room for {most} drivers.", most=MOST_DRIVERS)
        yield row


def _chosen(years: list[str], year: str | None) -> str | None:
    """None for all of them."""
    if year == ALL_YEARS or (year is None and len(years) < 2):
        return None
    if year is None:
        raise BadFileError("The sheet holds several seasons: {years}. Choose one.", years=", ".join(years))
    if year not in years:
        raise BadFileError("The sheet has no season called “{year}”.", year=year[:40])
    return year


def _stated_scoring(blocks: list[Block]) -> Scoring | None:
    """An export has it on its first row, which sorting may have moved."""
    for block in blocks:
        tables, outs = block.take("points table"), block.take("out points")
        for number, row in enumerate(block.rows if tables else (), block.top + 1):
            if row[tables[0]].strip():
                with block.at(number):
                    return Scoring(parse_points(row[tables[0]]), cells.points_in(row[outs[0]]) if outs else 0)
    return None
