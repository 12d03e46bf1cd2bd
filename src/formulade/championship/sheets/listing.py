"""The layout with a row for each driver in each race."""

import re
from collections.abc import Callable, Iterator
from unicodedata import normalize

from formulade.championship.results import Result, Unplaced, name_key, parse_points
from formulade.championship.sheets import cells
from formulade.championship.sheets.blocks import Block, is_racing
from formulade.championship.sheets.headings import heading
from formulade.championship.sheets.rows import (
    TOTALS,
    Reader,
    Row,
    adjustment_of,
    cell_of,
    driver_of,
    is_remark,
    table_of,
    team_of,
)
from formulade.errors import BadFileError

ABSENT = "absent"

_YES = re.compile(r"p?1([.,]0+|st|°|er)?|[pxy✓]|yes|true|s[iì]|vero|oui|vrai|pole", re.IGNORECASE)
_RUNNING = re.compile(r"finished|running|lapped|classified|\+|[0-9]+ laps?|arriv", re.IGNORECASE)
_SPRINT = re.compile(r"s$|.*sprint", re.IGNORECASE)


def reader(block: Block) -> Reader:
    driver, team, adjustment = driver_of(block), team_of(block), adjustment_of(block)
    named_by = next((role for role in ("race", "round", "date") if block.has(role)), "race")
    race = cell_of(block, named_by, "race")
    visit = cell_of(block, "round" if block.has("round") else "date", "race")
    points, note, pole, session = (cell_of(block, role) for role in ("points", "note", "pole", "session"))
    table, own_table = table_of(block), cell_of(block, "round points table")
    position, stopped, only_order = _position_of(block), _stopped_in(block), _only_order(block)
    sprint = _YES if any(heading(block.header[n]).endswith("sprint") for n in block.take("session")) else None
    names_races = block.names_races
    in_sprint_tab = names_races and "sprint" in block.title.lower()
    car, driver_id = (block.columns.get(role, [])[:1] for role in ("number", "id"))
    figures = [n for n, role in block.used.items() if role in ("position", "adjustment", "points")]
    width = len(block.header)
    current = "" if names_races else block.title or "Race"
    last_table: dict[str, str] = {}

    def read(number: int, row: list[str], year: str) -> Iterator[Row]:
        nonlocal current
        name, its_race = driver(row), cells.name_in(race(row))
        if not its_race and cells.letters(name) in TOTALS and is_remark(row, apart=False):
            return
        # A race's name on a row of its own heads the rows below.
        if not names_races and not name and len(alone := cells.filled(row)) == 1:
            current = current if cells.is_position(alone[0]) else cells.name_in(alone[0])
            return
        if not name and not cells.tidy("".join(row[n] for n in figures)):
            current = its_race or current
            return
        # A decimal comma in a comma-separated row pushes the decimals into the note.
        if len(row) > width and ("".join(row[width:]).strip() or note(row).isdigit()):
            raise BadFileError(
                "There are more cells than headings. Put quotes round a value with a separator in it."
            )
        if not name:
            raise BadFileError("The driver is missing.")
        if (kind := session(row)) and not is_racing(kind):
            return
        awarded, bracketed = (None, False) if points(row) in cells.NOTHING else cells.award_in(points(row))
        place = position(row, awarded) if block.has("position") else "NC"
        added, current = adjustment(row), its_race or current
        if place is None:
            if added or awarded:
                raise BadFileError("An absent driver can't have points. Give DNS as the position.")
            return
        if not current:
            raise BadFileError("The race is missing.")
        last_table[current] = table(row) or last_table.get(current, "")
        result = Result(
            current,
            name,
            place,
            team(row),
            added,
            cells.note_in(note(row)),
            awarded,
            table=last_table[current],
            pole=bool((mark := pole(row)) and (_YES.fullmatch(mark) or name_key(mark) == name_key(name))),
            sprint=in_sprint_tab or bool(_SPRINT.match(kind) or (sprint and sprint.fullmatch(kind))),
            points_table=parse_points(text) if (text := own_table(row)) else None,
        )
        yield Row(
            block,
            number,
            result,
            bracketed=bracketed,
            stopped=only_order and not awarded and stopped(row),
            visit=f"{year} {visit(row)}",
            car="".join(row[n] for n in car),
            driver_id="".join(row[n].strip() for n in driver_id),
        )

    return read


def yet_to_race(block: Block) -> dict[str, str]:
    """An export lists these drivers as absent, in no race."""
    driver, team, position = driver_of(block), team_of(block), cell_of(block, "position")
    return {driver(row): team(row) for row in block.rows if position(row) == ABSENT and driver(row)}


def _stopped_in(block: Block) -> Callable[[list[str]], bool]:
    """Where finishers are said to have finished, any other remark is a reason for stopping."""
    remarks = block.take("status", "position", most=2)
    reasons = [n for n in remarks if any(re.match("(?i)finished|running", row[n]) for row in block.rows)]
    return lambda row: any(
        row[n].strip() not in cells.NOTHING and not _RUNNING.match(normalize("NFKC", row[n]).strip())
        for n in reasons
    )


def _only_order(block: Block) -> bool:
    """A column with nothing but numbers is only the order of arrival, so the remark beside it decides."""
    places = block.columns.get("position", [])
    if any(heading(block.header[n]) in ("positiontext", "classifiedposition") for n in places):
        return False
    return all(any(map(str.isdigit, row[n])) for n in places[:1] for row in block.rows if any(row))


def _position_of(block: Block) -> Callable[[list[str], float | None], int | Unplaced | None]:
    """Reads a row, given its points. A car that went out may still be classified, as in Formula 1."""
    places, remarks = block.take("position", most=3), block.take("status", "position", most=2)
    retired = cell_of(block, "retired", "position")
    orders = [n for n in places if heading(block.header[n]).endswith("order")]
    stopped, only_order = _stopped_in(block), _only_order(block)

    def read(row: list[str], points: float | None) -> int | Unplaced | None:
        said = next(filter(None, (cells.status_in(row[n]) for n in remarks)), None)
        said = said or ("DNF" if _YES.fullmatch(retired(row)) else None)
        blank = cells.NOTHING if points is None else {*cells.NOTHING, "0", "0.0"}
        given = [n for n in places if row[n].strip() not in blank]
        if not given or (given[0] in orders and places[0] not in orders):
            # Databases have no position for a car that went out. In a typed sheet that is an oversight.
            unplaced = points is not None or given or stopped(row) or row[places[0]] == "\\N"
            return said or ("DNF" if unplaced else cells.position_in(row[places[0]]))
        place = cells.position_in(row[given[0]])
        if isinstance(place, int) and not points and (only_order or said == "DSQ"):
            return said or place
        return (said or ("DNF" if stopped(row) else place)) if place == "NC" else place

    return read
