"""Where a lone car can get to from each place on a board, as arrays for the plan."""

from collections.abc import Iterator
from graphlib import TopologicalSorter
from itertools import chain

import numpy as np

from formulade.bots.wear import MOST_SLACK
from formulade.engine.board import Board, Cell
from formulade.engine.car import FREE
from formulade.engine.moves import Move
from formulade.engine.paths import Road, Trail, Waypoint, search
from formulade.engine.rulebook import Rules

HORIZON = 2
"""How many crossings of the line the plan looks ahead."""

_End = tuple[int, int, int, int]
"""The place reached, the crossings on the way, the overshoot, and the waypoint's `turned`."""


class Survey:
    """A place is a cell with the stops made there. A node is a place with the crossings still to make.

    Nodes are numbered from the flag backwards, so every move leads to a lower one. Those of one
    level can't reach each other, and so can be valued together.
    """

    def __init__(self, board: Board, depth: int, rules: Rules) -> None:
        self._rules = rules
        self._first_place: dict[Cell, int] = {}
        places: list[tuple[Cell, int]] = []
        bounds = [0]
        for level in _levels(board):
            for cell in level:
                self._first_place[cell] = len(places)
                places += [(cell, stops) for stops in range(cell.corner.stops + 1 if cell.corner else 1)]
            bounds.append(len(places))
        self.places = len(places)
        self.flag = self.places * HORIZON
        """The node of a car that has finished: the one exception to the order."""
        self.levels = [lap * self.places + bound for lap in range(HORIZON) for bound in bounds[:-1]]
        self.levels.append(self.flag)
        """The first node of each level, and one past the last."""
        self.near_the_line: set[Cell] = set()
        self.waypoints: dict[int, Waypoint] = {}
        """One waypoint for each value of `turned`, to ask the rules about slides with."""
        self._known: dict[Waypoint, _End | None] = {}

        found = [self._ends(board, cell, stops, 1, depth) for cell, stops in places]
        for crossings in range(2, HORIZON + 1):
            found += [
                self._ends(board, cell, stops, crossings, depth) if cell in self.near_the_line else ends
                for (cell, stops), ends in zip(places, found, strict=False)
            ]
        table = np.fromiter(chain.from_iterable(found), np.int32).reshape(-1, 5)
        self.start = np.repeat(np.arange(self.flag), [len(ends) // 5 for ends in found])
        self.length, place, crossed, self.overshoot, self.turned = table.T
        laps_after = self.start // self.places - crossed
        self.end = np.where(laps_after < 0, self.flag, laps_after * self.places + place)

    def node(self, cell: Cell, stops: int, crossings: int) -> int:
        place = self._first_place[cell] + (min(stops, cell.corner.stops) if cell.corner else 0)
        return (crossings - 1) * self.places + place

    def _ends(self, board: Board, cell: Cell, stops: int, crossings: int, depth: int) -> list[int]:
        """Five numbers for each end that a car might survive: the length, then an `_End`."""
        reach = search(board, cell, stops, Road((board.pit_entries,) * crossings, rules=self._rules), depth)
        layers = ((n, trail) for n, layer in enumerate(reach.layers[1:], 1) for trail in layer.values())
        known = self._known
        ends: dict[tuple[int, _End], None] = {}
        for length, trail in chain(layers, reach.arrivals):
            if trail[1] not in known:
                known[trail[1]] = self._describe(trail)
            if end := known[trail[1]]:
                ends[length, end] = None
        if reach.arrivals:
            self.near_the_line.add(cell)
        return [number for length, end in ends for number in (length, *end)]

    def _describe(self, trail: Trail) -> _End | None:
        end = trail[1]
        if end.cornering.crash or end.cornering.overshoot > MOST_SLACK:
            return None
        self.waypoints[end.turned] = end
        move = Move(end.cell, FREE, 0, end.cornering.overshoot, False, False, trail)
        place = self.node(end.cell, move.stops_kept + move.counts_as_stop, 1)
        return place, move.crossings, move.overshoot, end.turned


def _levels(board: Board) -> Iterator[list[Cell]]:
    """The cells in groups, from the line backwards."""
    onwards = {cell: [n for n in cell.next if n.progress >= cell.progress] for cell in board.cells.values()}
    order = TopologicalSorter(onwards)
    order.prepare()
    while level := order.get_ready():
        yield sorted(level, key=lambda cell: cell.bit)
        order.done(*level)
