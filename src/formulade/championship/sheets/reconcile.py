"""Compares a sheet's rows with each other: which name is which, which race, and what each was awarded."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import count, pairwise
from math import inf

from formulade.championship.points import awards_of, points_at, race_scoring
from formulade.championship.results import (
    COMMON_POINTS,
    MOST_SCORING_PLACES,
    Result,
    Scoring,
    name_key,
    total,
)
from formulade.championship.sheets import cells
from formulade.championship.sheets.rows import Notices, Row, by_race, grouped, shared_places
from formulade.errors import BadFileError


def _spellings(names: Iterable[str]) -> dict[str, str]:
    """For each spelling, the commonest of that name; at a tie, the first that is not all in one case."""
    counts = Counter(names)
    usual: dict[str, str] = {}
    ranked = sorted(counts, key=lambda name: (-counts[name], name.isupper() or name.islower()))
    return {name: usual.setdefault(name_key(name), name) for name in ranked}


def unify_names(rows: list[Row]) -> None:
    """Gives each race, driver, team and table one spelling."""
    for own in grouped(rows, lambda row: row.driver_id):
        # Public files respell a driver in mid-season. Two who share a code meet in some race.
        respelt = own[0].driver_id not in cells.NOTHING and len({row.result.driver for row in own}) > 1
        if respelt and len({(row.result.race, row.visit, row.result.sprint) for row in own}) == len(own):
            for row in own:
                row.change(driver=own[0].result.driver)
    races = _spellings(row.result.race for row in rows)
    drivers = _spellings(row.result.driver for row in rows)
    teams = _spellings(row.result.team for row in rows)
    tables = _spellings(row.result.table for row in rows)
    for row in rows:
        old = row.result
        new = races[old.race], drivers[old.driver], teams[old.team], tables[old.table]
        if new != (old.race, old.driver, old.team, old.table):
            row.change(race=new[0], driver=new[1], team=new[2], table=new[3])


def number_visits(rows: list[Row], notices: Notices) -> None:
    """A second race at Monza becomes “Monza 2”."""
    races = by_race(rows)
    for name, race in races.items():
        if not _repeats(race):
            continue
        visits = grouped(race, lambda row: row.visit)
        if not visits[1:] and (visits := _from_each_winner(race))[1:]:
            notices.append(BadFileError("“{race}” is listed again, and counts as another race.", race=name))
        names = (numbered for n in count(2) if (numbered := f"{name[:190]} {n}") not in races)
        for visit, numbered in zip(visits[1:] if visits[0][1:] else (), names, strict=False):
            for row in visit:
                row.change(race=numbered)


def _repeats(race: list[Row]) -> int:
    return len(race) - len({(row.result.driver, row.result.sprint) for row in race})


def _from_each_winner(race: list[Row]) -> list[list[Row]]:
    """Whole classifications, each with its points, that follow each other and are no copy of each other."""
    starts = [n for n, (a, b) in enumerate(pairwise(race), 1) if b.result.position == 1 != a.result.position]
    runs = [race[start:end] for start, end in pairwise([0, *starts, len(race)])]
    orders = {tuple((row.result.driver, row.result.position) for row in run) for run in runs}
    whole = all(run[0].result.points and run[0].result.position == 1 and run[2:] for run in runs)
    return runs if whole and len(orders) == len(runs) else [race]


def settle(rows: list[Row], own_points: bool, exported: bool, notices: Notices) -> None:
    """With `own_points`, the sheet's points count. A sprint's do anyway, as it has no other table."""
    for table in grouped(rows, lambda row: (row.result.race, row.result.table)):
        _retire_stopped(table)
    for race in by_race(rows).values():
        counted = own_points or race[0].result.sprint
        # An empty cell beside others' points is no points, but an export leaves the usual ones out.
        scored = counted and not exported and any(row.result.points is not None for row in race)
        for row in race:
            if scored and row.result.points is None:
                row.change(points=0)
            elif not counted and row.result.points is not None:
                row.change(points=None)
    if own_points and not exported:
        _part_adjustments(rows, notices)


def _retire_stopped(race: list[Row]) -> None:
    """A car that stopped went out, unless it is placed ahead of one that finished."""
    places = [(row, row.result.position) for row in race if isinstance(row.result.position, int)]
    last = max((place for row, place in places if not row.stopped), default=0)
    for row, place in places:
        if place > last:
            row.change(position="DNF")


def _part_adjustments(rows: list[Row], notices: Notices) -> None:
    """Points include their adjustments if taking those out leaves each place with fewer different values."""
    scored = [(row, row.result.points) for row in rows if row.result.points is not None]
    if not any(row.result.adjustment for row, _ in scored):
        return
    usual = {*enumerate(Scoring().points, 1)}
    gross = {(row.result.position, points) for row, points in scored}
    net = {(row.result.position, total([points, -row.result.adjustment])) for row, points in scored}
    if len(net | usual) >= len(gross | usual):
        notices.append(BadFileError("The adjustments are added to the sheet's points."))
        return
    notices.append(BadFileError("The sheet's points already include its adjustments."))
    for row, points in scored:
        row.change(points=total([points, -row.result.adjustment]))


def award_shared_cars(rows: list[Row], scoring: Scoring, notices: Notices) -> None:
    """Where cars were shared, a driver may be in two. So the shares are fixed before rows are joined."""
    taken = {(row.result.race, row.result.table, row.result.position) for row in rows}

    def is_one_car(level: list[Row]) -> bool:
        first = level[0].result
        next_taken = (first.race, first.table, int(first.position) + 1) in taken
        alike = len({(row.result.team, row.car) for row in level}) == 1 and not _repeats(level)
        return alike and bool(level[0].car or (first.team and next_taken))

    shared = [level[0].result for level in shared_places(rows) if is_one_car(level)]
    if not shared:
        return
    if unscored := [result.race for result in shared if result.points is None]:
        notice = BadFileError(
            "Team-mates with one position are taken to have shared a car, and share its points: {races}.",
            races=cells.listed(unscored),
        )
        notices.append(notice)
    for race in by_race(rows).values():
        if all(row.result.points is None for row in race):
            for row, award in zip(race, awards_of([row.result for row in race], scoring), strict=True):
                row.change(points=total([award]))


def with_second_cars_added(rows: list[Row], notices: Notices) -> list[Row]:
    """A driver who took over another car keeps the better place, and the points of both."""
    entries = grouped(rows, lambda row: (row.result.race, row.result.driver))
    if len(entries) == len(rows):
        return rows
    shared, kept, names = _level(rows), [], []
    for first, *others in entries:
        kept.append(first)
        for row in others:
            one, two = first.result, row.result
            took_over = row.car != first.car or (
                one.position != two.position and shared & {id(first), id(row)}
            )
            repeated = one.table != two.table or (one.points and two.points and not took_over)
            if one.points is None or two.points is None or repeated:
                kept.append(row)
                continue
            better = min(one, two, key=lambda r: r.position if isinstance(r.position, int) else inf)
            first.result = better._replace(
                points=total([one.points, two.points]),
                adjustment=total([one.adjustment, two.adjustment]),
                pole=one.pole or two.pole,
            )
            names.append(f"{one.driver} ({one.race})")
    if names:
        notices.append(
            BadFileError(
                "Listed twice in a race, and given the better place and the points of both: {names}.",
                names=cells.listed(names),
            )
        )
    return kept


def _level(rows: list[Row]) -> set[int]:
    return {id(row) for level in shared_places(rows) for row in level}


def usual_points(rows: list[Row]) -> tuple[float, ...]:
    """The points table that most of the awarded points follow."""
    seen: defaultdict[object, Counter[float]] = defaultdict(Counter)
    for row in rows:
        if row.result.points is not None:
            seen[row.result.position][max(row.result.points, 0)] += 1
    usual = {place: max(given, key=lambda n: (given[n], n)) for place, given in seen.items()}
    places = [place for place in usual if isinstance(place, int) and place <= MOST_SCORING_PLACES]
    # A small field shows only the top of a well-known table.
    for table in COMMON_POINTS:
        if all(usual[place] == points_at(place, Scoring(table)) for place in places):
            return table
    last = max((place for place in places if usual[place]), default=1)
    return tuple(usual.get(place, 0) for place in range(1, last + 1))


def by_the_table(rows: list[Row], scoring: Scoring) -> list[Result]:
    """Points stay on a result only where the table would give others, so that a corrected place rescores."""
    level, results, poles = _level(rows), [], set()
    for row in rows:
        result = row.result
        usual = points_at(result.position, race_scoring(scoring, result.points_table, result.sprint))
        if result.points == usual and id(row) not in level:
            result = result._replace(points=None)
        if result.pole:
            # Of two who shared the car, the first took the pole.
            result = result._replace(pole=(result.race, result.table) not in poles)
            poles.add((result.race, result.table))
        results.append(result)
    return results
