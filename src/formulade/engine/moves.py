"""From the paths that a search found to the moves that a car is offered (rules, parts 5 to 7)."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from formulade.engine.board import Cell, Corner
from formulade.engine.car import FREE, Car, Points
from formulade.engine.paths import Reach, Trail, Waypoint, cells_of
from formulade.engine.prices import most_short, price
from formulade.engine.tyres import Grip

Cause = Literal["roll", "start", "tow", "pit_exit"]


class Stride(NamedTuple):
    """How far a car must go, and why."""

    cause: Cause
    cells: int
    factor: int
    slide: int = 0
    extra: int = 0

    @property
    def depth(self) -> int:
        return self.cells + self.slide + self.extra


def rolled(roll: int, grip: Grip) -> Stride:
    return Stride("roll", max(roll - grip.lost, 1), grip.factor, grip.slide, grip.extra)


class Move(NamedTuple):
    cell: Cell
    cost: Points
    short: int
    overshoot: int
    blocked: bool
    finishes: bool
    trail: Trail

    @property
    def answer(self) -> dict[str, object]:
        return {"move": self.cell.id}

    @property
    def path(self) -> list[Cell]:
        """Beginning with the cell that the car is on."""
        return cells_of(self.trail)

    @property
    def debris(self) -> int:
        return self.trail[0]

    @property
    def crossings(self) -> int:
        return self.trail[1].crossed

    @property
    def overshot(self) -> Corner | None:
        return self.trail[1].cornering.missed

    @property
    def stops_kept(self) -> int:
        """Not 0 only while the car stays in the corner where it made them."""
        return 0 if self.overshoot else self.trail[1].cornering.stops

    @property
    def counts_as_stop(self) -> bool:
        return self.cell.corner is not None and not self.overshoot

    def spins(self, car: Car) -> bool:
        return self.cost.get("tyres", -1) == car.wear["tyres"] and not self.finishes

    def __repr__(self) -> str:
        return f"Move({self.cell.id!r}, cost={dict(self.cost)})"


def _cells_short(stride: Stride, length: int, end: Waypoint) -> int | None:
    """None if the stride does not allow so long a path."""
    slides = end.turned >= 0 and length - end.turned <= stride.cells
    short = stride.cells + (stride.slide if slides else 0) - length
    return max(short, 0) if short >= -stride.extra else None


def _arrivals(reach: Reach, stride: Stride) -> Iterator[tuple[int, Trail]]:
    return ((n, trail) for n, trail in reach.arrivals if _cells_short(stride, n, trail[1]) is not None)


def is_blocked(reach: Reach, stride: Stride) -> bool:
    if stride.cause == "tow":
        return False
    for length, layer in enumerate(
        reach.layers[stride.cells : stride.cells + stride.slide + 1], stride.cells
    ):
        for end in layer:
            if not end.pitted and _cells_short(stride, length, end) == 0:
                return False
    return all(trail[1].pitted for _, trail in _arrivals(reach, stride))


def _ends(reach: Reach, stride: Stride, car: Car, blocked: bool) -> Iterator[tuple[int, Trail]]:
    """Each path that the car could brake for, with how many cells short it stops."""
    shortest = max(stride.cells - most_short(car, blocked), 0 if blocked else 1)
    for length, layer in enumerate(reach.layers[shortest : stride.depth + 1], shortest):
        for end, trail in layer.items():
            short = _cells_short(stride, length, end) if stride.slide else max(stride.cells - length, 0)
            if short is not None:
                yield short, trail
    if reach.arrivals:
        yield from ((0, trail) for _, trail in _arrivals(reach, stride))
    if blocked and car.cell.in_pits:
        for layer in reach.layers[: stride.cells + 1]:
            yield from ((0, trail) for end, trail in layer.items() if end.cell.in_pits and not end.cell.ahead)


def legal_moves(reach: Reach, stride: Stride, car: Car) -> tuple[Move, ...]:
    """One move for each cell that the car can reach, pay for and survive."""
    blocked = is_blocked(reach, stride)
    best: dict[Cell, tuple[tuple[int, int, int], Trail]] = {}
    for short, trail in _ends(reach, stride, car, blocked):
        debris, end, _ = trail
        if not end.cornering.crash:
            rank = (short, end.cornering.overshoot, debris)
            if end.cell not in best or rank < best[end.cell][0]:
                best[end.cell] = rank, trail
    brakes, tyres = car.wear["brakes"], car.wear["tyres"]
    moves = []
    for cell, ((short, overshoot, _), trail) in best.items():
        cost = price(short, overshoot * stride.factor, blocked, brakes, tyres) if short or overshoot else FREE
        if cost is not None:
            moves.append(
                Move(cell, cost, short, overshoot, blocked, trail[1].crossed == reach.laps_left, trail)
            )
    return tuple(moves)


def staying(reach: Reach) -> Move:
    """The move of no cells that declines a tow."""
    (trail,) = reach.layers[0].values()
    return Move(trail[1].cell, FREE, 0, 0, False, False, trail)


def dead_ends(reach: Reach, stride: Stride) -> list[Cell]:
    """Where the longest paths of a blocked car end."""
    for length, layer in reversed(list(enumerate(reach.layers[: stride.cells + stride.slide + 1]))):
        ends = [end.cell for end in layer if not end.pitted and _cells_short(stride, length, end) is not None]
        if ends:
            return ends
    return []


def crash_cause(reach: Reach, stride: Stride, car: Car) -> tuple[str, Corner | None]:
    """Why a car that is not blocked has no move: what its mildest path runs into, and at which corner."""
    ends = (trail[1].cornering for short, trail in _ends(reach, stride, car, False))
    mildest = min((end for end in ends if end.missed), key=lambda end: end.crash is not None)
    return mildest.crash or "tyres", mildest.missed
