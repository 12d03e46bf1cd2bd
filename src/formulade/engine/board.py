"""The cell graph that a race runs on (rules, part 1)."""

from __future__ import annotations

from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import accumulate
from typing import Any

PIT = 3
"""The pit lane's number, unless the track has a fourth lane: then it is 4. Lanes count from 0 on the left."""
MOST_LANES = 4


@dataclass(frozen=True, slots=True, eq=False)
class Corner:
    name: str
    stops: int
    inside: int


@dataclass(slots=True, eq=False)
class Cell:
    id: str
    lane: int
    progress: float
    corner: Corner | None
    bit: int = field(repr=False)
    """Sets of cells are bit masks, which keeps the search fast."""
    in_pits: bool = field(repr=False)
    next: tuple[Cell, ...] = field(default=(), repr=False)
    ahead: Cell | None = field(default=None, repr=False)
    """Next in lane."""
    touches: int = field(default=0, repr=False)
    behind: int = field(default=0, repr=False)
    """The cell that has this one next in lane."""
    coming: Corner | None = field(default=None, repr=False)
    """The next corner after this cell, not counting the one that it is in."""
    to_corner: int = field(default=0, repr=False)
    """The fewest steps that enter `coming`."""


def mask(cells: Iterable[Cell]) -> int:
    bits = 0
    for cell in cells:
        bits |= cell.bit
    return bits


class Board:
    """A circuit, from a board document that has already been checked. Treat it as read-only."""

    def __init__(self, document: Mapping[str, Any]) -> None:
        self.document = document
        self.name: str = document["name"]
        self.rain_up_to: int = document["weather"]["rain"]
        self.changeable_up_to: int = document["weather"]["changeable"]
        self.corners = {c["name"]: Corner(c["name"], c["stops"], c["inside"]) for c in document["corners"]}
        pit_lane = MOST_LANES if any(c["lane"] == PIT for c in document["cells"]) else PIT
        self.cells = {
            c["id"]: Cell(
                c["id"],
                pit_lane if c["lane"] == "pit" else c["lane"],
                c["progress"],
                self.corners.get(c.get("corner")),
                1 << n,
                c["lane"] == "pit",
            )
            for n, c in enumerate(document["cells"])
        }
        self._link(document["cells"])
        self._find_coming_corners()
        self.grid = tuple(self.cells[name] for name in document["grid"])
        self.boxes = tuple(self.cells[name] for name in document.get("boxes", ()))
        self.track = mask(c for c in self.cells.values() if not c.in_pits)
        self.in_corners = mask(c for c in self.cells.values() if c.corner)
        self.pit_entries = mask(n for c in self.cells.values() if not c.in_pits for n in c.next if n.in_pits)
        self.past_the_line = mask(n for c in self.cells.values() for n in c.next if n.progress < c.progress)
        progress = [cell.progress for cell in self.cells.values()]
        self._half_way = (min(progress) + max(progress)) / 2
        self._lanes = [self._index_lane(lane) for lane in range(pit_lane)]
        self.passed = cache(self._passed)
        self.waypoints: dict[Any, Any] = {}
        """The search's memory of this board."""
        self.last_search: Any = None

    def __repr__(self) -> str:
        return f"<Board {self.name!r}>"

    def __reduce__(self) -> tuple[type[Board], tuple[Mapping[str, Any]]]:
        # The linked cells are too deep a chain for pickle to follow.
        return Board, (self.document,)

    def box(self, seat: int) -> Cell | None:
        return self.boxes[seat] if seat < len(self.boxes) else None

    def before_the_line(self, cell: Cell) -> bool:
        return cell.progress > self._half_way

    def cells_in(self, bits: int) -> list[Cell]:
        return [cell for cell in self.cells.values() if cell.bit & bits] if bits else []

    def _passed(self, lane: int, start: Cell, end: Cell) -> int:
        """The cells of `lane` that a step from `start` to `end` draws level with."""
        progress, up_to = self._lanes[lane]
        between = up_to[bisect_right(progress, start.progress)] ^ up_to[bisect_right(progress, end.progress)]
        return between if end.progress >= start.progress else between ^ up_to[-1]

    def _index_lane(self, lane: int) -> tuple[list[float], list[int]]:
        cells = sorted((c for c in self.cells.values() if c.lane == lane), key=lambda c: c.progress)
        return [c.progress for c in cells], list(accumulate((c.bit for c in cells), initial=0))

    def _link(self, entries: Iterable[Mapping[str, Any]]) -> None:
        for entry in entries:
            cell = self.cells[entry["id"]]
            following = [self.cells[name] for name in dict.fromkeys(entry["next"])]
            cell.ahead = next((other for other in following if other.lane == cell.lane), None)
            if cell.ahead:
                cell.ahead.behind |= cell.bit
            # Straight on comes first, so that of two equal paths the straighter one is drawn.
            cell.next = tuple(sorted(following, key=lambda other: other is not cell.ahead))
            if not cell.in_pits:
                touching = (self.cells[name] for name in entry.get("touches") or ())
                cell.touches = mask(other for other in touching if not other.in_pits and other is not cell)

    def _find_coming_corners(self) -> None:
        behind: dict[Cell, list[Cell]] = {cell: [] for cell in self.cells.values()}
        found: deque[Cell] = deque()
        for cell in self.cells.values():
            for other in cell.next:
                behind[other].append(cell)
                if other.corner not in (None, cell.corner) and cell.coming is None:
                    cell.coming, cell.to_corner = other.corner, 1
                    found.append(cell)
        while found:
            cell = found.popleft()
            for other in behind[cell]:
                if other.coming is None:
                    other.coming, other.to_corner = cell.coming, cell.to_corner + 1
                    found.append(other)
