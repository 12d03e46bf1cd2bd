"""From the paths that a search found to the moves that a car is offered (rules, parts 5 to 7)."""

from collections.abc import Iterable
from functools import cache
from typing import Literal, NamedTuple

from formulade.engine.board import Cell, Corner
from formulade.engine.car import FREE, POOL, Car, Points, one_point, plus, stops_owed
from formulade.engine.corners import CLEAN, Crash
from formulade.engine.paths import Reach, Trail, Waypoint, cells_of
from formulade.engine.prices import most_short, price, tariff
from formulade.engine.rulebook import Rules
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


@cache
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
    redlined: bool = False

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
    def free(self) -> bool:
        """Spinning again on bald tyres costs no points, but is not free."""
        return not self.cost and not self.overshoot

    @property
    def counts_as_stop(self) -> bool:
        return self.cell.corner is not None and not self.overshoot

    def spins(self, car: Car) -> bool:
        """Whether it takes the last tyre point, or overshoots with none left."""
        worn = self.cost.get("tyres", 0)
        return (worn > 0 or self.overshoot > 0) and worn == car.wear.get("tyres") and not self.finishes

    def __repr__(self) -> str:
        return f"Move({self.cell.id!r}, cost={dict(self.cost)})"


def best_first(move: Move) -> tuple[int, bool, int, float, int]:
    """Sorts the cheapest first, and of those the furthest."""
    return sum(move.cost.values()), not move.free, -move.crossings, -move.cell.progress, move.cell.lane


def cells_short(stride: Stride, length: int, end: Waypoint) -> int | None:
    """None if the stride does not allow so long a path."""
    _, cells, _, slide, extra = stride
    short = cells - length
    if slide and end.turned >= 0 and length - end.turned <= cells:
        short += slide
    return short if short >= 0 else 0 if short >= -extra else None


def _arrivals(reach: Reach, stride: Stride) -> list[Trail]:
    return [trail for n, trail in reach.arrivals if cells_short(stride, n, trail[1]) is not None]


def is_blocked(reach: Reach, stride: Stride) -> bool:
    if stride.cause == "tow":
        return False
    layers, cells, slide = reach.layers, stride.cells, stride.slide
    for length in (cells + slide, cells):
        for end in layers[length] if length < len(layers) else ():
            if not end.pitted and (not slide or cells_short(stride, length, end) == 0):
                return False
    return all(trail[1].pitted for trail in _arrivals(reach, stride))


def _ends(
    reach: Reach, stride: Stride, car: Car, blocked: bool, only: Cell | None = None
) -> list[tuple[int, Iterable[Trail]]]:
    """The paths that the car could brake for, in groups by how many cells short they stop."""
    _, cells, _, slide, extra = stride
    most = most_short(car, blocked, reach.rules)
    shortest = cells - most if cells > most else 0 if blocked else 1
    ends: list[tuple[int, Iterable[Trail]]] = []
    for length, layer in enumerate(reach.layers[shortest : cells + slide + extra + 1], shortest):
        if not slide:
            ends.append((cells - length if length < cells else 0, layer.values()))
            continue
        for end, trail in layer.items():
            if only is not None and end.cell is not only:
                continue
            if (short := cells_short(stride, length, end)) is not None and short <= most:
                ends.append((short, (trail,)))
    if reach.arrivals:
        ends.append((0, _arrivals(reach, stride)))
    if blocked and car.cell.in_pits:
        for layer in reach.layers[: cells + 1]:
            ends.append(
                (0, [trail for end, trail in layer.items() if end.cell.in_pits and not end.cell.ahead])
            )
    return ends


def legal_moves(reach: Reach, stride: Stride, car: Car, only: Cell | None = None) -> tuple[Move, ...]:
    """One move for each cell that the car can reach, pay for and survive, or for `only` that cell."""
    moves, rules = _priced_moves(reach, stride, car, only), reach.rules
    if may_redline(stride, rules):
        moves += _redlined(reach, stride, car, only, moves)
    if not moves and rules.forgiving and only is None and _would_slide_for_ever(reach, stride, car):
        return _priced_moves(reach, stride._replace(slide=0), car, None)
    return moves


def may_redline(stride: Stride, rules: Rules) -> bool:
    return rules.redline and stride.cause == "roll"


def _redlined(
    reach: Reach, stride: Stride, car: Car, only: Cell | None, plain: tuple[Move, ...]
) -> tuple[Move, ...]:
    """The cells that only one more cell, bought with the engine, can reach."""
    toll = one_point("engine", reach.rules)
    strained = car.paying(toll)
    if not all(strained.wear[part] for part in toll):
        return ()
    reached = {move.cell for move in plain}
    return tuple(
        move._replace(cost=plus(move.cost, toll), redlined=True)
        for move in _priced_moves(reach, stride._replace(extra=stride.extra + 1), strained, only)
        if move.cell not in reached
    )


def price_again(move: Move, car: Car, factor: int, rules: Rules) -> Move | None:
    """The same move for a car with other wear, or None if that one could not pay for it."""
    toll = one_point("engine", rules) if move.redlined else FREE
    strained = car.paying(toll)
    if not all(strained.wear[part] for part in toll):
        return None
    cost = price(strained, move.short, move.overshoot, factor, move.blocked, rules)
    return None if cost is None else move._replace(cost=plus(cost, toll) if toll else cost)


def _would_slide_for_ever(reach: Reach, stride: Stride, car: Car) -> bool:
    """Even a 1 in 1st slides a worn car out of some corners. Forgiving that each turn would never end."""
    crawling = car.gear == 1 and stride.cells == 1
    return crawling and stride.slide > 0 and not stops_owed(car) and not is_blocked(reach, stride)


def _priced_moves(reach: Reach, stride: Stride, car: Car, only: Cell | None) -> tuple[Move, ...]:
    blocked = is_blocked(reach, stride)
    best: dict[Cell, tuple[int, int, Trail]] = {}
    for short, trails in _ends(reach, stride, car, blocked, only):
        for trail in trails:
            end = trail[1]
            cell, overshoot = end.cell, end.overshoot
            if overshoot is None or (only and cell is not only):
                continue
            if cell in best:
                # The least braking wins, then the least overshoot, then the least debris.
                less, over, rival = best[cell]
                if short != less:
                    if short > less:
                        continue
                elif overshoot > over or (overshoot == over and trail[0] >= rival[0]):
                    continue
            best[cell] = short, overshoot, trail
    cost_of, laps_left = tariff(car, stride.factor, blocked, reach.rules), reach.laps_left
    moves, new = [], tuple.__new__
    for cell, (short, overshoot, trail) in best.items():
        cost = cost_of(short, overshoot) if short or overshoot else FREE
        if cost is not None:
            finishes = trail[1].crossed == laps_left
            moves.append(new(Move, (cell, cost, short, overshoot, blocked, finishes, trail, False)))
    return tuple(moves)


def lengths_driven(stride: Stride, car: Car, rules: Rules) -> slice:
    """The layers that alone decide the car's moves, unless it is blocked or a path has ended early."""
    return slice(max(stride.cells - most_short(car, False, rules), 1), stride.depth + rules.redline + 1)


def staying(reach: Reach) -> Move:
    """The move of no cells that declines a tow."""
    (trail,) = reach.layers[0].values()
    return Move(trail[1].cell, FREE, 0, 0, False, False, trail)


def dead_ends(reach: Reach, stride: Stride) -> list[Cell]:
    """Where the longest paths of a blocked car end."""
    for length, layer in reversed(list(enumerate(reach.layers[: stride.cells + stride.slide + 1]))):
        ends = [end.cell for end in layer if not end.pitted and cells_short(stride, length, end) is not None]
        if ends:
            return ends
    return []


def crash_cause(
    reach: Reach, stride: Stride, car: Car
) -> tuple[Literal[Crash, "pool", "tyres"], Corner | None]:
    """Why a car that is not blocked has no move: what its mildest path runs into, and at which corner."""
    ends = (trail[1].cornering for _, trails in _ends(reach, stride, car, False) for trail in trails)
    # Some path is of full length, and nothing but a missed corner can have ruled it out.
    mildest = min((end for end in ends if end.missed), key=lambda end: end.crash is not None, default=CLEAN)
    return mildest.crash or worn_through(reach.rules), mildest.missed


def worn_through(rules: Rules) -> Literal["pool", "tyres"]:
    """Why a car is out that can't pay for its overshoot."""
    return POOL if rules.pooled else "tyres"
