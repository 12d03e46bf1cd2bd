"""From a file to one season's checked results, with an account of how it was read."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from formulade.championship.results import MOST_DRIVERS, MOST_ROUNDS, Scoring, Sheet, name_key, parse_points
from formulade.championship.sheets import cells, checks, extras, grid, listing, reconcile, special_rounds
from formulade.championship.sheets.blocks import Block, result_blocks
from formulade.championship.sheets.delimited import csv_rows
from formulade.championship.sheets.rows import (
    Notices,
    Row,
    by_race,
    cell_of,
    grouped,
    place_by_points,
    rows_of,
    years_of,
)
from formulade.championship.sheets.workbook import is_workbook, tabs_of
from formulade.errors import BadFileError
from formulade.reading import check_size

ALL_YEARS = "all"


class SheetOptions(NamedTuple):
    """Whatever is given here counts in place of what the sheet says."""

    points: tuple[float, ...] | None = None
    out_points: float | None = None
    year: str | None = None
    to_keep: bool = False
    """Whether the results must fit the limits of a stored championship."""
    pole_points: float | None = None
    best: int | None = None
    sprint_points: tuple[float, ...] | None = None
    round_points: Mapping[str, tuple[float, ...]] = {}
    """By the name of a race."""

    def over(self, scoring: Scoring) -> Scoring:
        given = {name: getattr(self, name) for name in Scoring._fields}
        return scoring._replace(**{name: value for name, value in given.items() if value is not None})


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
    choices = choices or SheetOptions()
    check_size(len(data))
    tabs = tabs_of(data) if is_workbook(data) else {"": csv_rows(data)}
    if sum(map(len, tabs.values())) > cells.MOST_ROWS:
        raise BadFileError("A sheet has at most {limit} rows.", limit=cells.MOST_ROWS)
    blocks = result_blocks(tabs)
    notices: Notices = []
    rows, years = _rows_in(blocks, choices, notices)
    stated = _stated_scoring(blocks)
    if not stated:
        rows = special_rounds.with_sprints_apart(rows, bool(choices.sprint_points), notices)
    if choices.to_keep and len(by_race(rows)) > MOST_ROUNDS:
        raise BadFileError("A championship has room for {most} rounds.", most=MOST_ROUNDS)
    special_rounds.give_points_tables(rows, choices.sprint_points, choices.round_points)
    if not stated:
        special_rounds.check_sprints_scored(rows)
    if choices.points:
        special_rounds.keep_half_points(rows, choices.points, notices)
    else:
        for own in grouped((row for row in rows if row.block.races), lambda row: id(row.block)):
            if all(row.result.points is None for row in own):
                notices += grid.score(own, choices.over(Scoring()))
    own_points = not choices.points and bool(stated or any(row.result.points is not None for row in rows))
    reconcile.settle(rows, own_points, bool(stated), notices)
    usual = stated or _inferred_scoring(rows)
    usual = usual._replace(points=choices.points or usual.points)
    reconcile.award_shared_cars(rows, usual, notices)
    rows = reconcile.with_second_cars_added(rows, notices)
    checks.check_places(rows, notices)
    if not (scoring := choices.over(usual)).best:
        checks.check_none_dropped(rows)
    if not choices.points:
        checks.check_columns(blocks, notices)
    if not stated:
        full_races = [row for row in rows if not row.result.sprint]
        checks.check_names(full_races, notices)
        checks.check_not_running_totals(full_races if own_points else [])
    sheet = Sheet(
        reconcile.by_the_table(rows, usual), scoring, listing.yet_to_race(blocks[0]) if stated else {}
    )
    if stated:
        drivers = (*sheet.yet_to_race, *(result.driver for result in sheet.results))
        sheet = sheet._replace(
            calendar=extras.calendar_in(blocks[0]),
            second_cars=extras.second_cars_in(blocks[0], drivers),
            build_points=extras.build_points_in(blocks[0], drivers),
            set_up=extras.set_up_in(blocks[0]),
        )
    unread = (None,) if own_points else (None, "points", "points table")
    headings = [(cells.tidy(cell)[:60], b.used.get(n)) for b in blocks for n, cell in enumerate(b.header)]
    used = {name: role for name, role in headings if role and role not in unread}
    ignored = list(dict.fromkeys(name for name, _ in headings if name and name not in used))
    skipped = [tab for tab in tabs if all(tab != block.tab for block in blocks)]
    return sheet, SheetReading(
        used, ignored, skipped, years, own_points, [*{str(n): n for n in notices}.values()]
    )


def _rows_in(blocks: list[Block], choices: SheetOptions, notices: Notices) -> tuple[list[Row], list[str]]:
    """Those of the chosen season, and all the years that there are to choose from."""
    seasons = [years_of(block) for block in blocks]
    years = sorted({year for own in seasons for year in own} - {""})
    year = _chosen(years, choices.year)
    rows: list[Row] = []
    drivers: set[str] = set()
    for block, own in zip(blocks, seasons, strict=True):
        found = rows_of(block, grid.reader(block) if block.races else listing.reader(block), own, year)
        new = list(_within_limit(found, drivers) if choices.to_keep else found)
        if any(row.result.points is not None for row in new) if block.races else not block.has("position"):
            place_by_points(new, notices)
        rows += new
    reconcile.unify_names(rows)
    reconcile.number_visits(rows, notices)
    return rows, years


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


def _inferred_scoring(rows: list[Row]) -> Scoring:
    """Also gives each sprint the table that its points follow."""
    for race in by_race(row for row in rows if row.result.sprint and not row.result.points_table).values():
        table = reconcile.usual_points(race)
        for row in race:
            row.change(points_table=table)
    return Scoring(reconcile.usual_points([row for row in rows if not row.result.points_table]))


def _stated_scoring(blocks: list[Block]) -> Scoring | None:
    """An export has it on its first row, which sorting may have moved."""
    for block in (block for block in blocks if block.has("points table")):
        table, out, pole, best = (
            cell_of(block, role) for role in ("points table", "out points", "points for pole", "best rounds")
        )
        for number, row in enumerate(block.rows, block.top + 1):
            if table(row):
                with block.at(number):
                    pole_points, counted = cells.points_in(pole(row)), cells.points_in(best(row))
                    if pole_points < 0 or counted < 0 or counted % 1:
                        raise BadFileError(
                            "“points for pole” can't be below 0, and “best rounds” is a whole number from 1."
                        )
                    out_points = cells.points_in(out(row))
                    return Scoring(parse_points(table(row)), out_points, pole_points, int(counted) or None)
    return None
