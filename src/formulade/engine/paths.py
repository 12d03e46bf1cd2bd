"""The search: every legal path from a cell, whatever the roll and whatever the car's wear.

A path is a chain of waypoints. Each waypoint remembers where it leads for each pattern of cars
right beside it, so the lane and corner rules are worked out once a board, not once a move.
"""

from __future__ import annotations

from functools import cache
from typing import NamedTuple, TypeAlias

from formulade.engine.board import Board, Cell
from formulade.engine.corners import CLEAN, Cornering, cornering_after
from formulade.engine.lanes import LanesLeft, cells_watched, lanes_after
from formulade.engine.rulebook import DEFAULT_RULES, Rules
from formulade.engine.tyres import LONGEST_SLIDE

_OPEN_ROAD_KEPT = 20
"""Longer moves are too rare to be worth the memory."""


class Ways(NamedTuple):
    """The little that paths depend on in the rules. Races that agree on it share their waypoints."""

    pays_into_corners: bool
    longest_run_on: int
    """How far past its roll a sliding car can end."""


@cache
def _ways(pays_into_corners: bool, redline: bool) -> Ways:
    return Ways(pays_into_corners, LONGEST_SLIDE + redline)


class Waypoint:
    """A cell, with all that the rules need to know of how the car got there."""

    __slots__ = (
        "cell",
        "clear",
        "cornering",
        "crossed",
        "leads",
        "left",
        "open_road",
        "overshoot",
        "pitted",
        "place",
        "turned",
        "watched",
        "ways",
    )

    def __init__(
        self,
        board: Board,
        cell: Cell,
        left: LanesLeft,
        cornering: Cornering,
        crossed: int,
        pitted: bool,
        turned: int,
        ways: Ways,
    ) -> None:
        self.cell = cell
        self.left = left
        self.cornering = cornering
        self.overshoot = None if cornering.crash else cornering.overshoot
        """None if the path has crashed. Pricing asks this of every waypoint."""
        self.place = cell, cornering.stops + 1 if cell.corner and not self.overshoot else 0
        """The cell, and the stops that a car has made there if its turn ends with this path."""
        self.crossed = crossed
        """How many times the path has crossed the line."""
        self.pitted = pitted
        """Whether it has turned into the pit lane."""
        self.turned = turned
        """Steps since it was first in a corner, as far as a slide can care; -1 if it has not been."""
        self.ways = ways
        self.watched = cells_watched(board, left, cell)
        self.leads: dict[int, tuple[Waypoint, ...]] = {}
        self.clear: tuple[Waypoint, ...] = ()
        """Where it leads with nothing near, once that is known."""
        self.open_road: tuple[tuple[dict[Waypoint, Trail], int], ...] = ()
        """The layers of a search from here that met nothing, each with the cells that had to be clear."""

    def steps(self, board: Board, obstacles: int) -> tuple[Waypoint, ...]:
        if obstacles in self.leads:
            return self.leads[obstacles]
        start, ways, found = self.cell, self.ways, []
        for end in start.next:
            if end.bit & obstacles and not (start.in_pits and end.in_pits):
                continue
            if (cornering := cornering_after(self.cornering, start, end, ways.pays_into_corners)) is None:
                continue
            if (left := lanes_after(board, self.left, start, end, obstacles)) is None:
                continue
            crossed = self.crossed + (end.progress < start.progress)
            pitted = self.pitted or (end.in_pits and not start.in_pits)
            turned = min(self.turned + 1, ways.longest_run_on) if self.turned >= 0 or end.corner else -1
            found.append(_waypoint(board, (end, left, cornering, crossed, pitted, turned, ways)))
        leads = self.leads[obstacles] = tuple(found)
        if not obstacles:
            self.clear = leads
        return leads


def _waypoint(board: Board, key: tuple[Cell, LanesLeft, Cornering, int, bool, int, Ways]) -> Waypoint:
    known: Waypoint = board.waypoints.get(key) or board.waypoints.setdefault(key, Waypoint(board, *key))
    return known


Trail: TypeAlias = tuple[int, Waypoint, "Trail | None"]
"""A path, last cell first: the debris met so far, the waypoint, and the path before it."""


class Road(NamedTuple):
    """What lies ahead of one car."""

    obstacles: tuple[int, ...]
    """The cars and any shut pit entry, for each lap that the car has yet to drive, this one first."""
    debris: int = 0
    box: Cell | None = None
    rules: Rules = DEFAULT_RULES


class Reach(NamedTuple):
    layers: list[dict[Waypoint, Trail]]
    """By cells driven: the path with least debris to each waypoint."""
    arrivals: list[tuple[int, Trail]]
    """The paths that end early, on the car's box or past the finish, with their lengths."""
    laps_left: int
    rules: Rules


def _start(board: Board, cell: Cell, stops: int, rules: Rules) -> Waypoint:
    cornering = Cornering(min(stops, cell.corner.stops)) if cell.corner else CLEAN
    ways = _ways(rules.edition.pays_into_corners, rules.redline)
    return _waypoint(board, (cell, (), cornering, 0, False, 0 if cell.corner else -1, ways))


def clear_run(
    board: Board, cell: Cell, stops: int, rules: Rules, length: int, goal: Cell, avoid: int
) -> Trail | None:
    """A path of that length to `goal` that keeps to this lap's track, misses no stop and meets nothing.

    None means only that the open road shows none at a glance: `search` may still find one.
    """
    start = _start(board, cell, stops, rules)
    if len(start.open_road) <= length:
        _open_road(board, start, board.past_the_line, length)
    for end, trail in start.open_road[length][0].items() if length < len(start.open_road) else ():
        if end.cell is goal and not end.cornering.missed:
            rest: Trail | None = trail
            while rest and not rest[1].cell.bit & avoid and rest[1].cell.bit & board.track:
                rest = rest[2]
            if rest is None or (rest[2] is None and not cell.in_pits):
                return trail
    return None


def has_room(board: Board, cell: Cell, stops: int, road: Road, length: int) -> bool:
    """Whether some path of that length keeps to the track, short of the finish. Far quicker than `search`."""
    return _leads_on(board, _start(board, cell, stops, road.rules), road.obstacles, length, set())


def _leads_on(
    board: Board, here: Waypoint, obstacles: tuple[int, ...], length: int, failed: set[tuple[Waypoint, int]]
) -> bool:
    if here.cell.in_pits or here.crossed == len(obstacles) or (failed and (here, length) in failed):
        return False
    if not length:
        return True
    near = obstacles[here.crossed] & here.watched
    for there in here.leads.get(near) or here.steps(board, near):
        if _leads_on(board, there, obstacles, length - 1, failed):
            return True
    failed.add((here, length))
    return False


def search(board: Board, cell: Cell, stops: int, road: Road, depth: int) -> Reach:
    """Every path of up to `depth` cells, for a car that has made `stops` stops where it stands."""
    start, last = _start(board, cell, stops, road.rules), board.last_search
    # Choosing a gear and then rolling it ask much the same question several times running.
    if last and last[0] is start and last[1] == road and last[2] >= depth:
        layers, arrivals, laps_left, rules = last[3]
        arrivals = [arrival for arrival in arrivals if arrival[0] <= depth]
        return tuple.__new__(Reach, (layers[: depth + 1], arrivals, laps_left, rules))
    reach = _search(board, start, road, depth)
    board.last_search = start, road, depth, reach
    return reach


def _search(board: Board, start: Waypoint, road: Road, depth: int) -> Reach:
    obstacles, debris, box, rules = road
    laps_left = len(obstacles)
    # Only near these can a path end early or meet debris.
    special = debris | board.past_the_line | (box.bit if box else 0)
    layers = _open_road(board, start, obstacles[0] | special, depth)
    layer, arrivals = layers[-1], []
    arrived: dict[Waypoint, Trail] = {}
    soiled = False  # Until some path meets debris, the first to reach a waypoint is as good as any.
    for length in range(len(layers), depth + 1):
        ahead: dict[Waypoint, Trail] = {}
        for here, trail in layer.items():
            near = obstacles[here.crossed] & here.watched
            leads = (here.leads.get(near) if near else here.clear) or here.steps(board, near)
            if here.watched & special:
                for there in leads:
                    met = trail[0]
                    if there.cell.bit & debris:
                        met, soiled = met + 1, True
                    into = arrived if there.crossed == laps_left or there.cell is box else ahead
                    if there not in into or met < into[there][0]:
                        into[there] = (met, there, trail)
            else:
                # Most of the search: the same, with nothing to look for.
                for there in leads:
                    if there not in ahead or (soiled and trail[0] < ahead[there][0]):
                        ahead[there] = (trail[0], there, trail)
        if arrived:
            arrivals += [(length, trail) for trail in arrived.values()]
            arrived = {}
        if not ahead:
            break
        layers.append(ahead)
        layer = ahead
    return tuple.__new__(Reach, (layers, arrivals, laps_left, rules))


def _open_road(board: Board, start: Waypoint, notable: int, depth: int) -> list[dict[Waypoint, Trail]]:
    """The first layers, up to where anything notable comes near. They are the same for every car."""
    known = start.open_road or (({start: (0, start, None)}, 0),)
    layers: list[dict[Waypoint, Trail]] = []
    for layer, watched in known[: depth + 1]:
        if watched & notable:
            return layers
        layers.append(layer)
    while len(known) <= min(depth, _OPEN_ROAD_KEPT):
        for here in layer:
            watched |= here.watched
        if watched & notable:
            break
        ahead: dict[Waypoint, Trail] = {}
        for here, trail in layer.items():
            for there in here.clear or here.steps(board, 0):
                if there not in ahead:
                    ahead[there] = (0, there, trail)
        if not ahead:
            break
        start.open_road = known = (*known, (ahead, watched))
        layers.append(layer := ahead)
    return layers


def cells_of(trail: Trail) -> list[Cell]:
    """The path in driving order, beginning with the cell that it starts from."""
    cells = []
    rest: Trail | None = trail
    while rest:
        _, waypoint, rest = rest
        cells.append(waypoint.cell)
    cells.reverse()
    return cells
