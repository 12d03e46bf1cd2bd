"""The rounds of a sheet that are scored apart: sprints, and those with their own points table."""

import re
from collections.abc import Mapping

from formulade.championship.results import name_key
from formulade.championship.sheets import cells
from formulade.championship.sheets.rows import Notices, Row, by_race, grouped
from formulade.errors import BadFileError

_SPRINT = re.compile(r"[\s(:–-]*\bsprint( race)?\b[\s):–-]*", re.IGNORECASE)


def with_sprints_apart(rows: list[Row], has_table: bool, notices: Notices) -> list[Row]:
    """Each sprint becomes a race of its own, just before the full race that has its name.

    `has_table` says whether points for a sprint were given, which makes one of any race that is called so.
    """
    races = grouped(rows, lambda row: (row.result.race, row.result.sprint))
    full = {name_key(race[0].result.race): n for n, race in enumerate(races) if not race[0].result.sprint}
    if not (full or has_table):
        for row in rows:
            row.change(sprint=False)
        return rows
    order, moved, strays = [(n, 1) for n in range(len(races))], False, []
    for n, race in enumerate(races):
        name = race[0].result.race
        partner = full.get(name_key(_SPRINT.sub(" ", name)))
        scored = partner is not None and any(row.result.points for row in race)
        if not (race[0].result.sprint or (_SPRINT.search(name) and (has_table or scored))):
            continue
        if race[0].result.sprint and name_key(name) in full:
            name = f"{name[:190]} Sprint"
        for row in race:
            row.change(race=name, sprint=True)
        if partner is None:
            strays.append(name)
        else:
            order[n], moved = (partner, 0), True
    if strays and full:
        notice = BadFileError(
            "No full race has the name of these sprints, so each goes with the next in the sheet: {races}.",
            races=cells.listed(strays),
        )
        notices.append(notice)
    return (
        [row for n in sorted(range(len(races)), key=order.__getitem__) for row in races[n]] if moved else rows
    )


def give_points_tables(
    rows: list[Row], for_sprints: tuple[float, ...] | None, chosen: Mapping[str, tuple[float, ...]]
) -> None:
    """A chosen table counts in place of the sheet's points. One in the sheet holds for its whole race."""
    races = by_race(rows)
    named = {_race_called(name, list(races)): table for name, table in chosen.items()}
    for name, race in races.items():
        if table := named.get(name, for_sprints if race[0].result.sprint else None):
            for row in race:
                row.change(points_table=table, points=None)
        elif table := next(filter(None, (row.result.points_table for row in race)), None):
            for row in race:
                row.change(points_table=table)


def _race_called(name: str, races: list[str]) -> str:
    """By its name, or a part of it that no other has."""
    key = name_key(name)
    found = [race for race in races if name_key(race) == key] or [r for r in races if key in name_key(r)]
    if len(found) != 1:
        raise BadFileError(
            "“{name}” must name one race of the sheet: {races}.",
            name=name[:60],
            races=cells.listed(found or races),
        )
    return found[0]


def check_sprints_scored(rows: list[Row]) -> None:
    for race in by_race(row for row in rows if row.result.sprint).values():
        if not race[0].result.points_table and all(row.result.points is None for row in race):
            raise BadFileError(
                "“{race}” is a sprint, and the sheet has no points for it. Give the points for a sprint.",
                race=race[0].result.race,
                field="sprint_points",
            )


def note_half_points(rows: list[Row], points: tuple[float, ...], notices: Notices) -> None:
    """For when `points` is to count in place of what the sheet awards."""
    winners = (row for row in rows if row.result.position == 1 and not row.result.sprint)
    won = {name: sum(row.result.points or 0 for row in race) for name, race in by_race(winners).items()}
    halved = [name for name, scored in won.items() if scored and 2 * scored == points[0]]
    if halved and points[0] in won.values():
        notice = BadFileError(
            "The sheet gives half points in {races}, but the points table counts in full. "
            "To keep them, count the sheet's own points.",
            races=cells.listed(halved),
        )
        notices.append(notice)
