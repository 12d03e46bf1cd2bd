"""Numbers the places of a board. A *place* is a cell with the stops made there."""

from collections.abc import Iterable
from functools import lru_cache
from graphlib import TopologicalSorter
from itertools import accumulate

import numpy as np

from formulade.engine.board import Board, Cell


class Places:
    """The *nodes* are the places, then arriving at the box, then the flag."""

    def __init__(self, board: Board, seat: int) -> None:
        onwards = {cell: _onwards(cell) for cell in board.cells.values()}
        self.cells = list(TopologicalSorter(onwards).static_order())
        """From the line backwards."""
        sizes = [cell.corner.stops + 1 if cell.corner else 1 for cell in self.cells]
        self._first_place = dict(zip(self.cells, accumulate(sizes, initial=0), strict=False))
        self.box_node, self.flag_node, self.nodes = (sum(sizes) + n for n in range(3))
        self.box = board.box(seat)
        self.on_track = np.repeat([*(not cell.in_pits for cell in self.cells), False], [*sizes, 2])
        """For each node."""
        self.on_the_grid = self._up_to_the_line(board.grid)
        self.out_of_the_pits = self._up_to_the_line([self.box] if self.box else [])

    def place(self, cell: Cell, stops: int) -> int:
        first = self._first_place[cell]
        return first + min(stops, cell.corner.stops) if stops and cell.corner else first

    def _up_to_the_line(self, cells: Iterable[Cell]) -> set[Cell]:
        found = set(cells)
        for cell in reversed(self.cells):
            if cell in found:
                found.update(_onwards(cell))
        return found


places_of = lru_cache(maxsize=32)(Places)


def crosses(cell: Cell, other: Cell) -> bool:
    return other.progress < cell.progress


def _onwards(cell: Cell) -> list[Cell]:
    return [other for other in cell.next if not crosses(cell, other)]
