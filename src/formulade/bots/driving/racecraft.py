"""What `legend` knows of traffic without looking ahead. Prices are in rounds, and were tuned by racing."""

from collections.abc import Sequence
from functools import lru_cache

from formulade.bots.driving.character import LEGEND
from formulade.bots.driving.field import hanging_back, lap_and_cell
from formulade.bots.driving.outlook import Outlook
from formulade.engine.board import Cell, mask
from formulade.engine.car import Car, Points
from formulade.engine.gears import STRAINED_GEARS, Shift
from formulade.engine.moves import Move
from formulade.engine.race import Race

_HEEDS = {"collision": 0.85, "engine": 0.4, "debris": 0.55}
"""How much of `champion`'s fear of each test it shares."""
_CONTENDING = 0.08
"""With this chance of winning, a half comes off that share for contact. With a better chance, more does."""
_RESERVE = 1.5
"""On what `champion` makes of keeping tyres and brakes for an emergency stop."""
_FLAT_OUT = 0.15
"""The solution is too afraid of the car's own engine test. So much of a test's price is given back."""
_A_GEAR, _A_GEAR_IN_A_CROWD = 0.06, 0.012
"""For each gear lower, and for each car just ahead as well. The quicker car gets to move first."""
_HANGING_BACK = 0.6
_A_CAR_AHEAD = 0.035
_A_CAR_TOUCHED = -0.025
"""It is tested too."""
_ON_A_STRAIGHT, _IN_THE_MIDDLE = 0.06, 0.023
_ONE_WAY_OUT, _ONE_WAY_OUT_A_FOLLOWER = 0.05, 0.016
_EXPOSED = 0.07
"""The chance that a car which has yet to move ends on a given cell beside this one."""
_DEBRIS_IN_LANE = 0.25
"""The chance of having to drive over it next turn."""
_BASE = 0.2
"""Keeps a move's placing from being negative."""
_NEAR, _FAR, _MOST_CARS, _LANE_AHEAD, _USUAL_NEIGHBOURS = 20, 40, 4, 5, 4


class Racecraft(Outlook):
    """Bolder than `champion` with damage, and more careful not to be boxed in or run into."""

    def __init__(self, race: Race, car: Car) -> None:
        super().__init__(race, car, LEGEND)
        table = race.table
        self._lap, self._cell = lap_and_cell(race.board)
        self._moved: list[float] = []
        self._to_move: list[float] = []
        for rival in table.cars:
            if rival.seat != car.seat and rival.on_track:
                cells = self._cells_ahead(rival.cell, rival.lap - car.lap)
                (self._to_move if rival.seat in table.yet_to_play else self._moved).append(cells)
        self._prices: dict[Cell, float] = {}
        self._placing = self._standing

    def against(self, shift: Shift) -> float:
        crowd = min(sum([0 < cells < _NEAR for cells in self._moved]), _MOST_CARS)
        rounds = super().against(shift)
        if shift.gear in STRAINED_GEARS:
            rounds = max(rounds - _FLAT_OUT * self._risk("engine"), 0)
        return rounds + max(self.car.gear + 1 - shift.gear, 0) * (_A_GEAR + _A_GEAR_IN_A_CROWD * crowd)

    def choose_move(self, moves: Sequence[Move], cause: str) -> Move:
        behind = hanging_back(self.race.board, self.car, moves, self._rounds)
        self._placing = lambda car, move: self._standing(car, move) + _HANGING_BACK * behind(car, move)
        return self.best_move(self.car, moves, cause)[1] or moves[0]

    def best_move(self, car: Car, moves: Sequence[Move], cause: str = "roll") -> tuple[float, Move | None]:
        rounds, move = super().best_move(car, moves, cause)
        return rounds if move and move.finishes else rounds - _BASE, move

    def _standing(self, car: Car, move: Move) -> float:
        """What the other cars are likely to cost one that ends its turn there."""
        cell = move.cell
        if cell.in_pits:
            return _BASE
        if (rounds := self._prices.get(cell)) is None:
            here = self._cells_ahead(cell, car.lap - self.car.lap + move.crossings)
            followers = min(sum([here - cells < _NEAR for cells in self._to_move]), _MOST_CARS)
            rounds = _BASE + _A_CAR_AHEAD * sum([0 < cells - here < _FAR for cells in self._moved])
            rounds += _A_CAR_TOUCHED * (cell.touches & self.others).bit_count()
            if not cell.corner:
                rounds += _ON_A_STRAIGHT + _IN_THE_MIDDLE * (len(cell.next) > 2)
            if len(cell.next) == 1:
                rounds += _ONE_WAY_OUT + _ONE_WAY_OUT_A_FOLLOWER * followers
            if followers:
                sides = cell.touches.bit_count() - _USUAL_NEIGHBOURS
                rounds += _EXPOSED * sides * followers * self._risk("collision")
            if debris := _lane_ahead(cell) & self.race.table.debris:
                rounds += _DEBRIS_IN_LANE * debris.bit_count() * self._risk("debris")
            rounds = self._prices[cell] = max(rounds, 0)
        return rounds

    def _cells_ahead(self, cell: Cell, laps: int) -> float:
        return (laps * self._lap + cell.progress - self.car.cell.progress) / self._cell

    def _spending(self, cost: Points) -> float:
        return _RESERVE * super()._spending(cost)

    def _risk(self, test: str) -> float:
        if test not in self._risks:
            heed = _HEEDS[test]
            if test == "collision" and self.stakes:
                heed = max(heed - self.stakes.chance / (self.stakes.chance + _CONTENDING), 0)
            self._risks[test] = heed * super()._risk(test)
        return self._risks[test]


@lru_cache(maxsize=1 << 13)
def _lane_ahead(cell: Cell) -> int:
    cells = [cell]
    while len(cells) <= _LANE_AHEAD and cells[-1].ahead:
        cells.append(cells[-1].ahead)
    return mask(cells[1:])
