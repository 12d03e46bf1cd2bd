"""The rounds of a sheet that are scored apart: sprints, and those with their own points table."""

import re
from collections.abc import Mapping

from formulade.championship.points import points_at
from formulade.championship.results import Scoring, name_key, total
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


def keep_half_points(rows: list[Row], points: tuple[float, ...], notices: Notices) -> None:
    """Where `points` is the sheet's usual table, a race that it scores by halves stays so."""
    races = by_race(row for row in rows if not (row.result.sprint or row.result.points_table))
    halves = tuple(total([each / 2]) for each in points)

    def follows(race: list[Row], table: tuple[float, ...]) -> bool:
        scorers = [row.result for row in race if row.result.points]
        return bool(scorers) and all(r.points == points_at(r.position, Scoring(table)) for r in scorers)

    halved = [name for name, race in races.items() if follows(race, halves)]
    if halved and any(follows(race, points) for race in races.values()):
        for name in halved:
            for row in races[name]:
                row.change(points_table=halves)
        notice = BadFileError(
            "The sheet gives half points in {races}, so the points table is halved there.",
            races=cells.listed(halved),
        )
        notices.append(notice)
