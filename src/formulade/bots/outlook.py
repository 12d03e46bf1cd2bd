"""How one driver sees the race at one moment: what each choice would leave it to drive, in rounds."""

from functools import cached_property

from formulade.bots import pitting, wear
from formulade.bots.plan import column, plan_for, row
from formulade.bots.survey import HORIZON
from formulade.engine.board import Cell
from formulade.engine.car import Car, Points
from formulade.engine.damage import TESTS, at_stake, collision_cells
from formulade.engine.dice import BLACK_DIE, GEAR_DICE
from formulade.engine.driving import after_move
from formulade.engine.gears import STRAINED_GEARS, Shift, is_flat_out, shifts
from formulade.engine.moves import Move
from formulade.engine.pits import PitStop, pit_stops, serviced
from formulade.engine.race import Race
from formulade.engine.slipstream import TOW_CELLS, towed_by
from formulade.engine.tyres import Grip, grip

_FLAT_OUT = {
    gear: sum(is_flat_out(gear, face.value) for face in die) / len(die) for gear, die in GEAR_DICE.items()
}
_TOUCHED_LATER = 0.5
"""A car that rests beside another often tests again, when that one moves up."""

_Gears = list[tuple[int, float]]
"""The gears open to a car: each one's column in the plan, and the rounds that its wear and risks add."""


class Outlook:
    """Lower is better. Values can be compared only within one outlook."""

    def __init__(self, race: Race, car: Car) -> None:
        self.race, self.car = race, car
        self._cause = race.question.purpose if race.question else ""
        self._plan = plan_for(race.board, race.rules)
        self._survey = self._plan.survey
        self._laps_left = max(race.laps - car.lap, 0) + 1
        self._crossings = min(self._laps_left, HORIZON)
        # One grip for all the choices, or ageing tyres would make the car shy of crossing the line.
        self._lap = car.lap + (car.cell in self._survey.near_the_line and self._laps_left > 1)
        self._grip = self._grip_of(car)
        self._rounds = self._plan.rounds(self._grip)
        self._node = self._survey.node(car.cell, car.stops, self._crossings)
        pace = self._plan.pace(self._grip, self._node)
        self._rounds_left = pace * self._laps_left / self._crossings
        self._burdens: dict[tuple[int, ...], float] = {}
        self._gears: dict[tuple[object, ...], _Gears] = {}
        self._others = race.table.occupied(besides=car.seat)
        self.out = pace + wear.out_cost(race.rules) + self._burden(car.wear)
        """The value of going out."""

    def of_shift(self, shift: Shift) -> float:
        """The value of a gear if the track were empty."""
        [(place, extra)] = self._open_gears(self.car, (shift,), self._grip)
        return self._rounds[row(self._node) + place] + extra

    def engine_risk(self, gear: int) -> float:
        """What a turn in this gear may cost through the car's own rolls and the others'."""
        return (_FLAT_OUT[gear] + self._others_flat_out) * self._risks["engine"] * (gear in STRAINED_GEARS)

    def of_move(self, car: Car, move: Move) -> float:
        """The value of a move by `car`, which is this outlook's car once it has changed gear."""
        if move.finishes:
            if self.race.rules.qualifying:
                return self._burden(car.paying(move.cost).wear)
            return 0.01 * sum(move.cost.values())
        cell = move.cell
        risk = move.debris * self._risks["debris"] if move.debris else 0.0
        if cell.in_pits and (to_box := self._cells_to_box(move)) is not None:
            return risk + pitting.turns_to_drive(self.race.board, to_box, car.gear) + self._best_stop
        key = (car.gear, not move.overshoot, *move.cost.items())
        gears = self._gears.get(key)
        if gears is None:
            moved = after_move(car, move)
            gears = self._gears[key] = self._open_gears(moved, shifts(self.race.board, moved), self._grip)
        value = self._resting(cell, move.stops_kept + move.counts_as_stop, move.crossings, gears, self._grip)
        if cell.touches & self._others:
            now = bool(collision_cells(cell, self.race.rules) & self._others)
            value += self._risks["collision"] * (now + _TOUCHED_LATER)
            # A move of no cells declines a tow, and earns no other.
            if cell is not car.cell and towed_by(self.race.table, car, move, self._cause):
                value = min(value, self._towed(move, gears))
        return value + risk

    def of_stop(self, stop: PitStop) -> float:
        """The value of standing in the box and asking for this stop."""
        board = self.race.board
        box = board.box(self.car.seat) or self.car.cell
        crossed = int(box.progress < self.car.cell.progress)
        car = serviced(board, self.car._replace(cell=box, lap=self.car.lap + crossed), stop)
        tyres = self._grip_of(car)
        value = 0.0
        for chance, cell, gear in pitting.ways_out(box, stop, self.race.rules):
            leaving = car._replace(cell=cell, gear=gear)
            gears = self._open_gears(leaving, shifts(board, leaving), tyres)
            value += chance * self._resting(cell, 0, crossed + (cell.progress < box.progress), gears, tyres)
        return value + self._if_the_weather_turns(car) - self._if_the_weather_turns(self.car)

    def _grip_of(self, car: Car, raining: bool | None = None) -> Grip:
        return grip(
            car._replace(lap=self._lap), self.race.raining if raining is None else raining, self.race.rules
        )

    def _burden(self, left: Points) -> float:
        key = tuple(left.values())
        if key not in self._burdens:
            self._burdens[key] = wear.burden(left, self._rounds_left, self.race.rules)
        return self._burdens[key]

    def _open_gears(self, car: Car, choice: tuple[Shift, ...], tyres: Grip) -> _Gears:
        gears = []
        for gear, cost in choice:
            left = car.paying(cost).wear
            extra = self._burden(left) + self.engine_risk(gear)
            gears.append((column(gear, wear.slack(left, tyres.factor)), extra))
        return gears

    def _resting(self, cell: Cell, stops: int, crossed: int, gears: _Gears, tyres: Grip) -> float:
        """The value of ending the turn on this cell."""
        if crossed >= self._crossings:
            return min(extra for _, extra in gears)
        rounds = self._rounds if tyres is self._grip else self._plan.rounds(tyres)
        first = row(self._survey.node(cell, stops, self._crossings - crossed))
        return min([rounds[first + place] + extra for place, extra in gears])

    def _towed(self, move: Move, gears: _Gears) -> float:
        """A guess at the tow that a move earns: the best free cell that far on, short of any overshoot."""
        corner, cells = move.cell.corner, [move.cell]
        for _ in range(TOW_CELLS):
            onwards = (n for cell in cells for n in cell.next if n.progress >= cell.progress)
            cells = [n for n in dict.fromkeys(onwards) if not (n.bit & self._others or n.in_pits)]
            cells = [n for n in cells if corner is None or n.corner is corner]
        stops = move.stops_kept + 1
        return min(
            (self._resting(n, stops, move.crossings, gears, self._grip) for n in cells), default=self.out
        )

    def _cells_to_box(self, move: Move) -> int | None:
        """None if the car has its box behind it, or has none."""
        box = self.race.board.box(self.car.seat)
        return None if self.car.cell is box else pitting.cells_to(move.cell, box)

    def _if_the_weather_turns(self, car: Car) -> float:
        """What the car's tyres stand to lose over a lap, by the chance of the other weather."""
        race = self.race
        chance = pitting.chance_of_a_change(race.board, race.weather, race.raining)
        now, then = (self._grip_of(car, raining) for raining in (race.raining, not race.raining))
        return chance * (self._plan.lap_time(then, car.build) - self._plan.lap_time(now, car.build))

    @cached_property
    def _best_stop(self) -> float:
        return min(self.of_stop(stop) for stop in pit_stops(self.car, self.race.rules))

    @cached_property
    def _others_flat_out(self) -> float:
        return sum(_FLAT_OUT.get(c.gear, 0) for c in self.race.cars if c.racing and c is not self.car)

    @cached_property
    def _risks(self) -> dict[str, float]:
        """What one roll of each test is expected to cost."""
        left, risks = self.car.wear, {}
        for test in TESTS:
            cost, worst = at_stake(test, self.race.rules, self.race.raining)
            damaged = self.car.paying(cost).wear
            risks[test] = worst / len(BLACK_DIE) * (self._burden(damaged) - self._burden(left))
        return risks
