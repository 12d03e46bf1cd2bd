"""Every move from every place on an empty board, as arrays. The engine finds and prices them."""

from array import array
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache
from math import inf
from threading import Lock
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from formulade.bots.solver.gauges import GEARS
from formulade.bots.solver.places import Places, crosses
from formulade.engine.board import Board, Cell
from formulade.engine.car import POOL, Car
from formulade.engine.dice import GEAR_DICE
from formulade.engine.driving import look_ahead
from formulade.engine.gears import is_flat_out
from formulade.engine.moves import Move, Stride, is_blocked, legal_moves, lengths_driven, rolled
from formulade.engine.paths import Reach, Waypoint
from formulade.engine.pits import may_enter_pits
from formulade.engine.rulebook import Rules
from formulade.engine.table import Table
from formulade.engine.tyres import LONGEST_SLIDE, Grip

# The flat-out rolls come last, as only they need more work.
THROWS = sorted(
    {(gear, face.value) for gear, die in GEAR_DICE.items() for face in die},
    key=lambda t: (is_flat_out(*t), t),
)
"""Each gear with each number that its die shows."""
_CALM_THROWS = sum(not is_flat_out(*throw) for throw in THROWS)
_HIGHEST_ROLL = max(roll for _, roll in THROWS)
_LONGEST_MOVE = _HIGHEST_ROLL + LONGEST_SLIDE + 1
"""With a cell for redlining."""
_SPARE_TYRES = 3
"""With these on top, the surveying car can pay for whatever any car can, even one that spins again."""


class ThrowMoves(NamedTuple):
    """The moves of several throws, one row each, throw after throw."""

    throws: list[tuple[int, int, int]]
    """Those that have any move, each with its first row and one past its last."""
    ends: NDArray[np.int32]
    """The node reached, plus `Routes.nodes` for each crossing of the line."""
    tolls: NDArray[np.int32]
    """The move's place in `Routes.tolls` times `GEARS`, plus its gear."""
    first_flat_out: int


_Rows = tuple[int, bytes]
"""How many moves a roll has, and the end and the toll of each as C ints, whatever the gear."""
_NO_ROWS = 0, b""


class Routes(Places):
    def __init__(self, board: Board, rules: Rules, seat: int, wear: tuple[tuple[str, int], ...]) -> None:
        super().__init__(board, seat)
        self.board, self.rules = board, rules
        self.tolls: list[tuple[Move, int]] = []
        """One move of each kind that is priced alike, with the tyres' factor."""
        self.lock = Lock()
        """Held by whoever is solving with it, since it grows as it is asked."""
        self._toll_numbers: dict[tuple[object, ...], int] = {}
        self._car = Car("", seat, board.grid[0], wear=dict(wear))
        self._known: dict[tuple[object, ...], ThrowMoves] = {}
        self._nodes: dict[Waypoint, int] = {}
        self._layers: dict[tuple[Waypoint, ...], int] = {}
        self._strides: dict[Grip, list[tuple[Stride, slice]]] = {}
        self._rolls: dict[Grip, dict[tuple[int, ...], _Rows]] = defaultdict(dict)
        self._to_line_or_pits = self._steps_to(lambda cell, other: crosses(cell, other) or other.in_pits)
        to_the_line = self._steps_to(crosses)
        shortest_lap = min(to_the_line[cell] for cell in board.cells_in(board.past_the_line))
        self.most_crossings = 1 + int((_LONGEST_MOVE - 1) // shortest_lap)
        """No move crosses the line more often."""

    def _steps_to(self, wanted: Callable[[Cell, Cell], bool]) -> dict[Cell, float]:
        """From each cell, the fewest steps that end with a wanted one, whatever the rules forbid."""
        steps: dict[Cell, float] = {}
        for cell in self.cells:
            steps[cell] = 1 + min(0 if wanted(cell, other) else steps.get(other, inf) for other in cell.next)
        return steps

    def rolled_from(self, cell: Cell, stops: int, grip: Grip, lap: int, laps: int) -> ThrowMoves:
        depth = rolled(_HIGHEST_ROLL, grip).depth
        # Most places are too far from the line and the pits for the lap or the gear to matter.
        far = self._to_line_or_pits[cell] > depth + self.rules.redline
        key = (cell, stops, grip, None if far else (lap == 0, min(laps - lap, self.most_crossings + 1)))
        if key not in self._known:
            may_pit = {gear: far or may_enter_pits(gear, self.rules) for gear in GEAR_DICE}
            moves = {
                may: self._by_roll(self._reach(cell, stops, lap, laps, gear, depth), grip)
                for may, gear in {may: gear for gear, may in reversed(may_pit.items())}.items()
            }
            throws = [(gear, moves[may_pit[gear]][roll]) for gear, roll in THROWS]
            self._known[key] = _as_arrays(throws, _CALM_THROWS)
        return self._known[key]

    def sent_from(self, cell: Cell, stops: int, stride: Stride, gear: int, lap: int, laps: int) -> ThrowMoves:
        """The moves of a start, a pit exit or a crawl, which have one length."""
        reach = self._reach(cell, stops, lap, laps, gear, stride.depth)
        moves = legal_moves(reach, stride, self._car._replace(cell=cell))
        return _as_arrays([(gear, self._rows(moves, stride.factor))], 1)

    def _reach(self, cell: Cell, stops: int, lap: int, laps: int, gear: int, depth: int) -> Reach:
        self._car = self._car.driven(cell, lap, gear, stops)
        return look_ahead(Table(self.board, self.rules, laps, "sun", False, 1, (), 0), self._car, depth)

    def _by_roll(self, reach: Reach, grip: Grip) -> list[_Rows]:
        found, numbers, car = [_NO_ROWS] * (_HIGHEST_ROLL + 1), self._layers, self._car
        if grip not in self._strides:
            strides = [rolled(roll, grip) for roll in range(1, _HIGHEST_ROLL + 1)]
            self._strides[grip] = [(each, lengths_driven(each, car, self.rules)) for each in strides]
        # A roll often ends just as one higher does from a cell further back, so most are already known.
        unbroken = reach.layers[: reach.arrivals[0][0]] if reach.arrivals else reach.layers
        layers = tuple([numbers.setdefault(tuple(layer), len(numbers)) for layer in unbroken])
        known = self._rolls[grip]
        for roll, (stride, lengths) in enumerate(self._strides[grip], 1):
            key = layers[lengths] if roll > 1 and lengths.stop <= len(layers) else ()
            if (rows := known.get(key)) is None:
                rows = self._rows(legal_moves(reach, stride, car), grip.factor)
                if key and not is_blocked(reach, stride):
                    known[key] = rows
            found[roll] = rows
            # What is too long stays too long, unless a dead end allows an emergency stop.
            if not rows[0] and not is_blocked(reach, rolled(_HIGHEST_ROLL, grip)):
                break
        return found

    def _rows(self, moves: tuple[Move, ...], factor: int) -> _Rows:
        rows: list[int] = []
        numbers, nodes = self._toll_numbers, self._nodes
        for move in moves:
            _, _, short, overshoot, blocked, finishes, trail, redlined = move
            toll = (short, overshoot, blocked, finishes, redlined, factor)
            if (number := numbers.get(toll)) is None:
                number = numbers[toll] = len(self.tolls) * GEARS
                self.tolls.append((move, factor))
            if (node := self.flag_node if finishes else nodes.get(trail[1])) is None:
                node = nodes[trail[1]] = self._node_at(trail[1])
            rows += node, number
        return len(moves), array("i", rows).tobytes()

    def _node_at(self, end: Waypoint) -> int:
        return (self.box_node if end.cell is self.box else self.place(*end.place)) + end.crossed * self.nodes


def _as_arrays(throws: list[tuple[int, _Rows]], calm: int) -> ThrowMoves:
    """From each throw's gear and moves. The first `calm` throws are not flat out."""
    spans, parts, gears, rows, first_flat_out = [], [], b"", 0, 0
    for throw, (gear, (count, part)) in enumerate(throws):
        if count:
            spans.append((throw, rows, rows := rows + count))
            parts.append(part)
            gears += gear.to_bytes() * count
            if throw < calm:
                first_flat_out = rows
    both = np.frombuffer(b"".join(parts), np.int32)
    return ThrowMoves(spans, both[::2].copy(), both[1::2] + np.frombuffer(gears, np.uint8), first_flat_out)


def _of_moving(rules: Rules) -> Rules:
    """Races that differ in nothing that bears on a lone car's moves share their routes."""
    return Rules(
        rules.book,
        pit_gear=rules.pit_gear,
        redline=rules.redline,
        forgiving=rules.forgiving,
        qualifying=rules.qualifying,
        emergency_braking=rules.edition.emergency_braking,
    )


def routes_for(board: Board, rules: Rules, car: Car) -> Routes:
    wear = {**car.build} if POOL in car.build else {**car.build, "tyres": car.build["tyres"] + _SPARE_TYRES}
    return _routes(board, _of_moving(rules), car.seat, tuple(wear.items()))


_routes = lru_cache(maxsize=2)(Routes)
"""Each holds some tens of megabytes, and saves half the time of the next problem with the same build."""
