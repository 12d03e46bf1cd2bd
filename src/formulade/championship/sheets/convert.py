"""A championship from the rows of a results sheet, and back."""

import json
import re

from pydantic import BaseModel

from formulade.championship.model import Championship, Handicap, nth_colour
from formulade.championship.results import Result, Sheet, SheetRound, name_key, parse_points, points_text
from formulade.championship.sheets.cells import letters
from formulade.championship.splitting import TABLE_NAMES
from formulade.championship.standings import driver_table
from formulade.circuits import builtin
from formulade.engine.car import new_build
from formulade.errors import BadFileError
from formulade.play.setup import Options
from formulade.reading import parse_json, validated

_WORD = re.compile(r"[^\W\d_]+")


class ExportedSetUp(BaseModel, extra="forbid"):
    options: Options = Options()
    reverse_grid: bool = False
    handicap: Handicap = 0


def _set_up_of(sheet: Sheet) -> ExportedSetUp:
    try:
        set_up = validated(ExportedSetUp, parse_json(sheet.set_up.encode()) if sheet.set_up else {})
    except BadFileError as error:
        raise BadFileError("Put right or empty the cell under “race set-up”. {cause}", cause=error) from error
    for name, points in sheet.build_points.items():
        new_build(name, {}, set_up.options.rules.rules().for_driver(points))
    return set_up


def from_sheet(name: str, sheet: Sheet) -> Championship:
    """A race that names a built-in circuit gets it, ready for the next season.

    Those who missed the last race are the reserves.
    """
    results, scoring, yet_to_race = sheet.results, sheet.scoring, sheet.yet_to_race
    if not results:
        raise BadFileError("The sheet has no results.")
    races: dict[str, list[Result]] = {}
    for result in results:
        races.setdefault(result.race, []).append(result)
    teams = yet_to_race | {result.driver: result.team for race in races.values() for result in race}
    regulars = {result.driver for result in list(races.values())[-1]} | yet_to_race.keys()
    drivers: list[dict[str, object]] = [
        {
            "name": row.name,
            "colour": nth_colour(n),
            "team": teams[row.name],
            "reserve": row.name not in regulars,
            "points": sheet.build_points.get(row.name),
        }
        for n, row in enumerate(driver_table(results, scoring, yet_to_race))
    ]
    named = {driver["name"]: driver for driver in drivers}
    for pair, (second, first) in enumerate(sheet.second_cars.items()):
        named[first]["pair"] = pair
        named[second] |= {key: named[first][key] for key in ("pair", "colour", "team")} | {"second": True}
    circuits, calendar = set(builtin.names()), _calendar(sheet, races)
    rounds = [
        {
            "key": str(n),
            "name": race,
            "circuit": _circuit_named(race, circuits),
            "points": points_text(table or ()),
            "sprint": sprint,
            "tables": _tables_of(races.get(race, [])) or [{}],
            **(dict(start) if start else {}),
        }
        for n, (race, start, table, sprint) in enumerate(calendar, 1)
    ]
    zone = next((each.start.zone for each in calendar if each.start), "UTC")
    season = {"name": name, "drivers": drivers, "rounds": rounds, "scoring": scoring, "zone": zone}
    return validated(Championship, season | dict(_set_up_of(sheet)))


def _calendar(sheet: Sheet, races: dict[str, list[Result]]) -> list[SheetRound]:
    listed = {name_key(each.race): each for each in sheet.calendar}
    raced = {
        name_key(race): SheetRound(race, None, rows[0].points_table, rows[0].sprint)
        for race, rows in races.items()
    }
    starts = {key: each.start for key, each in listed.items() if each.start}
    return [
        each._replace(start=starts.get(key))
        for key, each in (listed | raced).items()
        if key in raced or key in starts
    ]


def _tables_of(race: list[Result]) -> list[dict[str, object]]:
    tables: dict[str, list[Result]] = {}
    for result in race:
        tables.setdefault(result.table, []).append(result)
    unnamed = next((letter for letter in TABLE_NAMES if letter not in map(str.upper, tables)), "-")
    return [
        {
            "name": name or unnamed,
            "placings": [result._asdict() for result in results],
            "pole": next((result.driver for result in results if result.pole), None),
        }
        for name, results in tables.items()
    ]


def _circuit_named(race: str, circuits: set[str]) -> str:
    return next((word for word in map(letters, _WORD.findall(race)) if word in circuits), "")


def sheet_of(season: Championship) -> Sheet:
    """A sheet has no place for a note on a whole race, so that goes on the race's first row."""
    rows: list[Result] = []
    for round_ in season.rounds:
        notes = {table.placings[0].driver: table.note for table in round_.tables if table.placings}
        for result in round_.results():
            rows.append(
                result._replace(note=" · ".join(filter(None, (result.note, notes.get(result.driver)))))
            )
    raced = {result.driver for result in rows}
    yet_to_race = {d.name: d.team for d in season.drivers if d.name not in raced and not d.reserve}
    calendar = [
        SheetRound(
            each.name, season.start_of(each), parse_points(each.points) if each.points else None, each.sprint
        )
        for each in season.rounds
        if each.date or each.placings
    ]
    listed = raced | yet_to_race.keys()
    firsts = {d.name: season.person_of(d.name) for d in season.drivers if d.second and d.name in listed}
    second_cars = {second: first for second, first in firsts.items() if first != second and first in listed}
    set_up = season.model_dump(include=set(ExportedSetUp.model_fields), exclude_defaults=True)
    return Sheet(
        rows,
        season.scoring,
        yet_to_race,
        calendar if any(each.start for each in calendar) else (),
        second_cars,
        {d.name: d.points for d in season.drivers if d.points and d.name in listed},
        json.dumps(set_up) if set_up else "",
    )


def is_same_season(one: Championship, other: Championship) -> bool:
    """Whether most of the shorter one is in the other, which may have gone on or been corrected since."""
    first, second = (
        {(name_key(r.race), name_key(r.driver), r.position) for r in season.results()}
        for season in (one, other)
    )
    return 3 * len(first & second) >= 2 * min(len(first), len(second)) > 0
