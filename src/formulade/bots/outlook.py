"""How one driver sees the race at one moment: what each choice would leave it to drive, in rounds."""

from dataclasses import replace
from functools import cached_property, lru_cache

from formulade.bots import pitting
from formulade.bots.character import Character
from formulade.bots.guide import HORIZON, Guide, guide_for
from formulade.bots.wear import burden
from formulade.engine.board import Board
from formulade.engine.car import Car, Points
from formulade.engine.damage import at_stake, collision_cells
from formulade.engine.dice import BLACK_DIE, GEAR_DICE
from formulade.engine.driving import after_move, look_ahead
from formulade.engine.gears import STRAINED_GEARS, Shift, is_flat_out, shifts
from formulade.engine.moves import Move, Stride, legal_moves
from formulade.engine.pits import PitStop, pit_stops, serviced
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.engine.slipstream import TOW_CELLS, towed_by, with_corner_toll
from formulade.engine.tyres import grip

_FLAT_OUT = {
    gear: sum(is_flat_out(gear, face.value) for face in die) / len(die) for gear, die in GEAR_DICE.items()
}
_MOST_ROUNDS = 1000


@lru_cache(maxsize=32)
def guide_with(care: int, board: Board, rules: Rules, laps: int) -> Guide:
    """A qualifying lap is near enough a race of one lap to share its solution."""
    rules = replace(rules, qualifying=False)
    plain = guide_for(board, rules, laps)
    return guide_for(board, rules, laps, plain.out_cost + care) if care else plain


class Outlook:
    """Lower is better. Values can be compared only within one outlook."""

    def __init__(self, race: Race, car: Car, character: Character) -> None:
        self.race, self.character, self._raining = race, character, race.raining
        self.others = race.table.occupied(besides=car.seat) if character.sees_traffic else 0
        self._guide = guide_with(character.care, race.board, race.rules, race.laps)
        self._solution = self._guide.solution(car.build, car.compound, race.raining)
        # Every choice is seen from the same lap, or crossing the line would move the horizon.
        self._laps_back = max(min(race.laps - HORIZON, car.lap - 1), 0)
        self.car = self._near(car)
        self._rounds = self._solution.waiting(self.car, race.raining)
        self._in_company = character.sees_traffic and len(race.cars) > 1
        # In qualifying a point costs as much as a roll.
        self._thrift = character.thrift + race.rules.qualifying
        self._tows = character.races and race.rules.slipstream
        self._risks: dict[str, float] = {}

    def _near(self, car: Car) -> Car:
        back = self._laps_back
        return car._replace(lap=max(car.lap - back, 0), fitted=car.fitted - back) if back else car

    def as_it_is(self, car: Car) -> Car:
        """One of this outlook's cars, back on its real lap, for asking the engine."""
        back = self._laps_back
        return car._replace(lap=car.lap + back, fitted=car.fitted + back) if back else car

    def of_shift(self, shift: Shift) -> float:
        """The value of a gear if the road ahead were empty, this turn included."""
        return self._solution.after_shift(self.car, shift, self._raining) + self.against(shift)

    def against(self, shift: Shift) -> float:
        """What the driver holds against a gear, whatever it rolls."""
        # Fear never goes so far as to pay for skipping gears.
        feared = GEAR_DICE[max(shift.gear, self.car.gear - 1)][-1].value
        rounds = self.character.fear_of_speed * feared / 10 + self._spending(shift.cost)
        if self.others and shift.gear in STRAINED_GEARS:
            rivals = sum([_FLAT_OUT.get(car.gear, 0) for car in self._rivals])
            rounds += (_FLAT_OUT[shift.gear] + rivals) * self._risk("engine")
        return rounds

    def of_move(self, car: Car, move: Move, cause: str = "roll") -> float:
        """The value of a move by `car`, which is this outlook's car once it has changed gear."""
        if move.finishes:
            return (self.race.rules.qualifying or 0.01) * sum(move.cost.values())
        cell = move.cell
        if cell.in_pits and (to_box := self._cells_to_box(move)) is not None:
            rounds = pitting.turns_to_drive(self.race.board, to_box, car.gear)
            rounds += self._best_stop(car.paying(move.cost))
        else:
            rounds = self._solution.after_move(car, move, self._raining)
        if move.cost:
            rounds += self._spending(move.cost)
        if cell.touches & self.others:
            if collision_cells(cell, self.race.rules) & self.others:
                rounds += self._risk("collision")
            # A move of no cells declines a tow, and earns no other.
            if self._tows and cell is not car.cell and towed_by(self.race.table, car, move, cause):
                rounds = min(rounds, self._towed(after_move(car, move)))
        if move.debris and self.character.sees_traffic:
            rounds += move.debris * self._risk("debris")
        return rounds

    def of_no_move(self, car: Car) -> float:
        if self.race.rules.forgiving:
            return self._solution.waiting(car._replace(gear=0, stops=car.stops + 1), self._raining)
        return self._guide.out_cost

    def of_stop(self, car: Car, stop: PitStop) -> float:
        """The value of reaching the box and asking for this stop."""
        board, raining = self.race.board, self._raining
        box = board.box(car.seat) or car.cell
        lap = car.lap + (box.progress < car.cell.progress)
        fitted = serviced(board, car._replace(cell=box, lap=lap), stop)
        rounds = self._burden(fitted.wear) - self._burden(car.wear)
        change = pitting.chance_of_a_change(board, self.race.weather, raining)
        for chance, cell, gear in pitting.ways_out(box, stop, self.race.rules):
            leaving = fitted.driven(cell, lap + (cell.progress < box.progress), gear, 0)
            rounds += chance * self._waiting(leaving, raining)
        if change and stop.compound != car.compound:
            rounds += change * (self._if_it_turns(fitted) - self._if_it_turns(fitted._replace(compound=car.compound)))
        return rounds

    def stops(self, car: Car) -> list[PitStop]:
        """Those worth weighing. Each compound needs a solution of its own, so few are tried."""
        race = self.race
        tyres = car.compound, *pitting.tyres_for(race.raining, race.rules, self.character.races)
        return [stop for stop in pit_stops(car, race.rules) if stop.compound in tyres]

    @cached_property
    def wants_the_pits(self) -> bool:
        """Whether a stop can do more than the guide knows of: a repair, or another compound."""
        plain = self.of_stop(self.car, PitStop("short", self.car.compound))
        return self._best_stop(self.car) < plain - 0.5

    def lead(self) -> float:
        """Rounds ahead of the best-placed rival; below 0 when behind."""
        waiting = self.race.table.yet_to_play
        rivals = (
            self._solution.waiting(self._near(car), self._raining) + (car.seat not in waiting)
            for car in self._rivals
        )
        return min(rivals, default=self._rounds) - self._rounds

    @cached_property
    def _rivals(self) -> list[Car]:
        return [car for car in self.race.cars if car.status == "racing" and car.seat != self.car.seat]

    def _best_stop(self, car: Car) -> float:
        key = f"stop {tuple(car.wear.values())}"
        if key not in self._risks:
            self._risks[key] = min(self.of_stop(car, stop) for stop in self.stops(car))
        return self._risks[key]

    def _if_it_turns(self, car: Car) -> float:
        return self._waiting(car, not self._raining) - self._waiting(car, self._raining)

    def _waiting(self, car: Car, raining: bool) -> float:
        """For any tyres and sky, and from any box."""
        solution = self._guide.solution(car.build, car.compound, raining)
        return min(solution.after_shift(car, shift, raining) for shift in shifts(self.race.board, car))

    def _cells_to_box(self, move: Move) -> int | None:
        """None if the car has its box behind it, or has none."""
        box = self.race.board.box(self.car.seat)
        return None if self.car.cell is box else pitting.cells_to(move.cell, box)

    def _towed(self, car: Car) -> float:
        race = self.race
        stride = Stride("tow", TOW_CELLS, grip(car, race.raining, race.rules).factor)
        reach = look_ahead(race.table, self.as_it_is(car), stride.depth, may_pit=False)
        moves = with_corner_toll(legal_moves(reach, stride, car), car, race.rules)
        return min((self.of_move(car, move, "tow") for move in moves), default=_MOST_ROUNDS)

    def _burden(self, wear: Points) -> float:
        return burden(wear, int(min(self._rounds, _MOST_ROUNDS)), self.race.rules) if self._in_company else 0

    def _spending(self, cost: Points) -> float:
        """What these points are worth to the driver, beyond what the guide makes of them."""
        if not cost:
            return 0
        key = str(cost)
        if key not in self._risks:
            worth = self._burden(self.car.paying(cost).wear) - self._burden(self.car.wear)
            self._risks[key] = worth + self._thrift * sum(cost.values())
        return self._risks[key]

    def _risk(self, test: str) -> float:
        """What one roll of a test is expected to cost."""
        if test not in self._risks:
            rules, car = self.race.rules, self.car
            point, worst = at_stake(test, rules, self._raining)
            worn, rounds_left = car.paying(point), int(min(self._rounds, _MOST_ROUNDS))
            harm = burden(worn.wear, rounds_left, rules) - burden(car.wear, rounds_left, rules)
            harm += self._solution.waiting(worn, self._raining) - self._rounds
            self._risks[test] = worst / len(BLACK_DIE) * harm
        return self._risks[test]
