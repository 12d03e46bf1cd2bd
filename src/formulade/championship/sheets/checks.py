"""Refuses results that would give a wrong table, and points out those that might."""

import re
from collections import defaultdict
from collections.abc import Collection
from difflib import get_close_matches
from itertools import pairwise
from math import inf

from formulade.championship.results import MOST_DRIVERS, faults_in
from formulade.championship.sheets import cells
from formulade.championship.sheets.blocks import Block
from formulade.championship.sheets.rows import Notices, Row, by_driver, by_race, grouped, shared_places
from formulade.errors import BadFileError

_SCORING = re.compile(r"point|pts|punt|bonus|penalt(y|ies)$|^total(e)?$")


def check_places(rows: list[Row], notices: Notices) -> None:
    for n, fault in faults_in([row.result for row in rows]):
        if not (rows[n].block.names_races or rows[n].block.races):
            fault = BadFileError(
                "{cause} If the sheet has several races, it needs a “race” column.", cause=fault
            )
        elif "position" in fault.values:
            fault = BadFileError("{cause} A round at several tables needs a “table” column.", cause=fault)
        raise rows[n].refusal(fault)
    if shared := [level[0].result.race for level in shared_places(rows)]:
        notices.append(BadFileError("Drivers share a position in {races}.", races=cells.listed(shared)))


def check_none_dropped(rows: list[Row]) -> None:
    """For when every round is to count."""
    for row in rows:
        if row.bracketed and row.result.points:
            cause = BadFileError(
                "Points in brackets look like a dropped score. Say how many rounds count, "
                "or write points that were taken with a minus sign."
            )
            refusal = row.refusal(cause)
            refusal.values["field"] = "best"
            raise refusal


def check_columns(blocks: list[Block], notices: Notices) -> None:
    """For when the points are to come from the sheet."""
    unread = [
        cells.tidy(cell)[:60]
        for block in blocks
        for n, cell in enumerate(block.header)
        if n not in block.used and _SCORING.search(cells.letters(cell)) and any(row[n] for row in block.rows)
    ]
    if unread:
        notices.append(
            BadFileError(
                "Not counted: {headings}. If such a column should count, call it “points” or “adjustment”.",
                headings=cells.listed(unread),
            )
        )
    if not (blocks[1:] or blocks[0].names_races or blocks[0].races) and blocks[0].has("points"):
        notices.append(BadFileError("The sheet has no “race” column, so it is read as a single race."))


def check_names(rows: list[Row], notices: Notices) -> None:
    """A slip of the keyboard makes a race, a driver or a team of its own."""
    races = by_race(rows)
    won = {row.result.race for row in rows if row.result.position == 1}
    for name, other in _lookalikes(races):
        one, two = races[name], races[other]
        if len(one) > len(two) or {name, other} <= won or by_driver(one).keys() & by_driver(two).keys():
            continue
        if len(one) == 1 and name not in won:
            cause = BadFileError(
                "“{race}” has one driver and no winner. Is it “{other}”?", race=name, other=other
            )
        else:
            cause = BadFileError(
                "“{race}” and “{other}” look like parts of one race.", race=name, other=other
            )
        raise one[0].refusal(cause)
    for name in [name for name in races if name not in won][:3]:
        notices.append(races[name][0].refusal(BadFileError("“{race}” has no winner.", race=name)))
    if sprints := [
        name
        for name in races
        if "sprint" in name.lower()
        and races[name][0].result.points is None
        and not races[name][0].result.points_table
    ]:
        notices.append(BadFileError("Scored as a full race: {races}.", races=cells.listed(sprints)))
    raced = {name: {row.result.race for row in own} for name, own in by_driver(rows).items()}
    notices += [
        BadFileError("“{name}” and “{other}” are counted as two drivers.", name=name, other=other)
        for name, other in _lookalikes(raced)
        if name < other and raced[name].isdisjoint(raced[other])
    ][:5]
    teams = {own[0].result.team: by_driver(own).keys() for own in grouped(rows, lambda row: row.result.team)}
    notices += [
        BadFileError("“{name}” and “{other}” are counted as two teams.", name=name, other=other)
        for name, other in _lookalikes(teams)
        if name < other and teams[name] & teams[other]
    ][:5]


def _lookalikes(names: Collection[str]) -> list[tuple[str, str]]:
    """Pairs, both ways round, that differ by a letter or two and not by a number."""
    alike: defaultdict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for name in names if len(names) <= MOST_DRIVERS else ():
        alike[tuple(re.findall(r"\d+", name))][name] = cells.letters(name[:40])
    pairs = []
    for keys in alike.values():
        for name, key in keys.items():
            close = get_close_matches(key, keys.values(), n=4, cutoff=0.8)
            pairs += [(name, other) for other in keys if other != name and keys[other] in close]
    return pairs


def check_not_running_totals(rows: list[Row]) -> None:
    """Those never fall, and they either pass the winner's or keep on rising for the leader."""
    scored = [row for row in rows if row.result.points is not None]
    seasons = [[row.result.points or 0 for row in own] for own in by_driver(scored).values()]
    steps = [after - before for season in seasons for before, after in pairwise(season)]
    if len(steps) < 2 or min(steps) < 0:
        return
    winners = {row.result.race: row.result.points or 0 for row in scored if row.result.position == 1}
    rising = len(set(winners.values())) > 2
    if rising or any((row.result.points or 0) > winners.get(row.result.race, inf) for row in scored):
        raise BadFileError(
            "The points look like running totals. If the positions are those of each race, "
            "give a points table to count from them.",
            field="own_points",
        )
