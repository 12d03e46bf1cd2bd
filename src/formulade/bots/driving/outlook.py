"""How one driver sees the race at one moment: what each choice would leave it to drive, in rounds."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import lru_cache
from math import inf

from propcache import cached_property

from formulade.bots.driving import pitting
from formulade.bots.driving.character import Character
from formulade.bots.driving.field import hanging_back, stakes_for
from formulade.bots.driving.stakes import Stakes
from formulade.bots.driving.wear import added_burden, burden
from formulade.bots.guide import HORIZON, Guide, careful_guide
from formulade.bots.solver.gauges import SPENT_ALONE
from formulade.bots.solver.solution import Solution
from formulade.engine.board import Board
from formulade.engine.car import FREE, POOL, Car, Points
from formulade.engine.damage import at_stake, collision_cells
from formulade.engine.dice import BLACK_DIE, GEAR_DICE
from formulade.engine.driving import after_move, look_ahead
from formulade.engine.gears import STRAINED_GEARS, Shift, is_flat_out, shifts
from formulade.engine.moves import Move, Stride, legal_moves
from formulade.engine.pits import PitStop, pit_stops, serviced
from formulade.engine.race import Race, Start
from formulade.engine.rulebook import Rules
from formulade.engine.slipstream import TOW_CELLS, towed_by, with_corner_toll
from formulade.engine.tyres import grip

_FLAT_OUT = {
    gear: sum(is_flat_out(gear, face.value) for face in die) / len(die) for gear, die in GEAR_DICE.items()
}
_MOST_ROUNDS = 1000
_BARE = {"tyres": 0, "brakes": 0, POOL: 1}


@lru_cache(maxsize=32)
def guide_with(care: int, board: Board, rules: Rules, laps: int) -> Guide:
    """A qualifying lap is near enough a race of one lap to share its solution."""
    return careful_guide(board, replace(rules, qualifying=False), laps, care)


_latest: dict[int, tuple[Start, Guide]] = {}
"""By care, the race that last asked for a guide."""
_seen: dict[int, tuple[Car, Solution, float]] = {}
"""By seat, the rival that was last weighed up, and its rounds."""


def _guide_from(start: Start, care: int) -> Guide:
    """Rules are slow to compare, and a race asks at every choice."""
    latest = _latest.get(care)
    if latest is None or latest[0] is not start:
        latest = _latest[care] = start, guide_with(care, start.board, start.rules, start.laps)
    return latest[1]


class Outlook:
    """Lower is better. Values can be compared only within one outlook."""

    def __init__(self, race: Race, car: Car, character: Character) -> None:
        table = race.table
        rules, raining = table.rules, table.raining
        self.race, self.character, self._raining = race, character, raining
        self.others = table.occupied(car.seat) if character.sees_traffic else 0
        self._guide = guide = _guide_from(race.start, character.care)
        self._solution = solution = guide.solution(car.build, car.compound, raining)
        # Every choice is seen from the same lap, or crossing the line would move the horizon.
        self._laps_back = max(min(table.laps - HORIZON, car.lap - 1), 0) if table.laps > HORIZON else 0
        self.car = car = self._near(car) if self._laps_back else car
        self._rounds = rounds = solution.waiting(car, raining)
        self._in_company = character.sees_traffic and len(table.cars) > 1
        # In qualifying a point costs as much as a roll.
        self._thrift = character.thrift + rules.qualifying
        self._forgiving = rules.forgiving
        self._racing = character.races and self._in_company
        self._tows = character.races and rules.slipstream
        self._rounds_left = int(rounds) if rounds < _MOST_ROUNDS else _MOST_ROUNDS
        self._placing: Callable[[Car, Move], float] | None = None
        """What it costs to end a move just there, among the other cars. It is never negative."""
        self._risks: dict[str, float] = {}
        self._stops: dict[tuple[int, ...], float] = {}

    @cached_property
    def stakes(self) -> Stakes | None:
        """None unless it is racing for the win."""
        if not self._racing:
            return None
        return stakes_for(self.race, self.car, self._rounds, self._rounds_of, self.character.luck)

    def _near(self, car: Car) -> Car:
        back = self._laps_back
        return car._replace(lap=max(car.lap - back, 0), fitted=car.fitted - back) if back else car

    def as_it_is(self, car: Car) -> Car:
        """One of this outlook's cars, back on its real lap, for asking the engine."""
        back = self._laps_back
        return car._replace(lap=car.lap + back, fitted=car.fitted + back) if back else car

    def of_shifts(self, choice: Sequence[Shift]) -> list[float]:
        """The value of each gear if the road were empty, this turn included. `against` comes on top."""
        return self._solution.after_shifts(self.car, choice, self._raining)

    def against(self, shift: Shift) -> float:
        """What the driver holds against a gear, whatever it rolls."""
        # Fear never goes so far as to pay for skipping gears.
        character, gear, rounds = self.character, shift.gear, 0.0
        if character.fear_of_speed:
            rounds = character.fear_of_speed * max(gear, self.car.gear - 1)
        if shift.cost:
            rounds += self._spending(shift.cost)
        if character.fear_of_corners:
            rounds += character.fear_of_corners * self._with_nothing_to_spare(shift)
        if gear in STRAINED_GEARS and self.others:
            rounds += (_FLAT_OUT[gear] + self._rivals_flat_out) * self._risk("engine")
        return rounds

    def choose_move(self, moves: Sequence[Move], cause: str) -> Move:
        """For the move that the race is waiting for."""
        if self._racing and self.others:
            self._placing = hanging_back(self.race.board, self.car, moves, self._rounds)
        return self.best_move(self.car, moves, cause)[1] or moves[0]

    def best_move(self, car: Car, moves: Sequence[Move], cause: str = "roll") -> tuple[float, Move | None]:
        """With its value. `car` is this outlook's car once it has changed gear."""
        least, best, others, solution = inf, None, self.others, self._solution
        # Most moves stay on this lap's track, where they differ only in their place and their cost.
        plain = car.lap and cause != "tow"
        sheet, worn = solution.sheet(car, self._raining), solution.gauges.worn(car)
        in_gear = car.gear * solution.gauges.size
        unworn, tyres, placing = in_gear + worn.state, car.wear.get("tyres"), self._placing
        for move in reversed(moves):
            debris, end, _ = move.trail
            cell = end.cell
            if plain and not (end.crossed or cell.in_pits):
                block, cost = sheet[end.place], move.cost
                rounds = block[unworn]
                if cost or end.overshoot:
                    spins = cost.get("tyres", 0) == tyres and move.spins(car)
                    # Paying can't be worth it if the cell is no better even for nothing, short of a spin.
                    if rounds >= least and not spins:
                        continue
                    rounds = block[worn.after(cost) if spins else in_gear + worn.after(cost)]
                    if rounds < least:
                        # What the driver makes of the points is slow to work out, and only adds.
                        if placing and not self._tows and rounds + placing(car, move) >= least:
                            continue
                        rounds += self._spending(cost)
            elif move.finishes:
                rounds = (self.race.rules.qualifying or 0.01) * sum(move.cost.values())
                if rounds < least:
                    least, best = rounds, move
                continue
            else:
                rounds = self._of_any_move(car, move)
            # Only a tow can make a move better than it looks so far.
            if rounds >= least and best and not (self._tows and cell.touches & others):
                continue
            if placing:
                rounds += placing(car, move)
                if rounds >= least and best and not self._tows:
                    continue
            if cell.touches & others:
                rounds = self._beside_others(car, move, cause, rounds)
            if debris and self.character.sees_traffic:
                rounds += debris * self._risk("debris")
            if rounds < least or best is None:
                least, best = rounds, move
        return least, best

    def _of_any_move(self, car: Car, move: Move) -> float:
        price = self._spending(move.cost) if move.cost else 0
        if (
            move.cell.in_pits
            and car.cell is not (box := self.race.board.box(car.seat))
            and (cells := pitting.cells_to(move.cell, box)) is not None
        ):
            turns = pitting.turns_to_drive(self.race.board, cells, car.gear)
            return price + turns + self._best_stop(car.paying(move.cost))
        return price + self._solution.after_move(car, move, self._raining)

    def _beside_others(self, car: Car, move: Move, cause: str, rounds: float) -> float:
        """What becomes of a move's value when it ends against another car."""
        if collision_cells(move.cell, self.race.table.rules) & self.others:
            rounds += self._risk("collision")
        # A move of no cells declines a tow, and earns no other.
        if self._tows and move.cell is not car.cell and towed_by(self.race.table, car, move, cause):
            return min(rounds, self._towed(after_move(car, move)))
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
            rounds += change * (
                self._if_it_turns(fitted) - self._if_it_turns(fitted._replace(compound=car.compound))
            )
        return rounds

    def stops(self, car: Car) -> list[PitStop]:
        """Those worth weighing. Each compound needs a solution of its own, so few are tried."""
        race = self.race
        tyres = car.compound, *pitting.tyres_for(race.raining, race.rules, self.character.races)
        return [stop for stop in pit_stops(car, race.rules) if stop.compound in tyres]

    def wants_the_pits(self) -> bool:
        """Whether a stop can do more than the guide knows of: a repair, or another compound."""
        plain = self.of_stop(self.car, PitStop("short", self.car.compound))
        return self._best_stop(self.car) < plain - 0.5

    def _rounds_of(self, rival: Car) -> float:
        if self._laps_back:
            rival = self._near(rival)
        # A car stands still for a round, while each of the others weighs it up.
        seen = _seen.get(rival.seat)
        if seen is None or seen[0] is not rival or seen[1] is not self._solution:
            seen = _seen[rival.seat] = rival, self._solution, self._solution.waiting(rival, self._raining)
        return seen[2]

    @cached_property
    def _rivals_flat_out(self) -> float:
        """How many engine tests the other cars are likely to bring in a round."""
        seat, cars = self.car.seat, self.race.table.cars
        fast = [car for car in cars if car.gear in STRAINED_GEARS]
        return sum([_FLAT_OUT[car.gear] for car in fast if car.status == "racing" and car.seat != seat])

    def _with_nothing_to_spare(self, shift: Shift) -> float:
        """How much worse the gear would be if no roll could be put right with tyres or brakes."""
        car, paid = self.car.paying(shift.cost), Shift(shift.gear, FREE)
        bare = car._replace(wear={part: _BARE.get(part, left) for part, left in car.wear.items()})
        worse, real = (self._solution.after_shift(each, paid, self._raining) for each in (bare, car))
        return worse - real

    def _best_stop(self, car: Car) -> float:
        key = tuple(car.wear.values())
        if key not in self._stops:
            self._stops[key] = min(self.of_stop(car, stop) for stop in self.stops(car))
        return self._stops[key]

    def _if_it_turns(self, car: Car) -> float:
        return self._waiting(car, not self._raining) - self._waiting(car, self._raining)

    def _waiting(self, car: Car, raining: bool) -> float:
        """For any tyres and sky, and from any box."""
        solution = self._guide.solution(car.build, car.compound, raining)
        return min(solution.after_shifts(car, shifts(self.race.board, car), raining))

    def _towed(self, car: Car) -> float:
        race = self.race
        stride = Stride("tow", TOW_CELLS, grip(car, race.raining, race.rules).factor)
        reach = look_ahead(race.table, self.as_it_is(car), stride.depth, may_pit=False)
        moves = list(with_corner_toll(legal_moves(reach, stride, car), car, stride.factor, race.rules))
        return self.best_move(car, moves, "tow")[0]

    def _burden(self, wear: Points) -> float:
        if not self._in_company:
            return 0
        return sum(burden(part, left, self._rounds_left, self._forgiving) for part, left in wear.items())

    def _added_burden(self, cost: Points) -> float:
        rounds, wear = 0.0, self.car.wear
        for part, amount in cost.items():
            if added := added_burden(part, wear[part], amount, self._rounds_left, self._forgiving):
                rounds += added * stakes.worry(part) if (stakes := self.stakes) else added
        return rounds

    def _spending(self, cost: Points) -> float:
        """What these points are worth to the driver, beyond what the guide makes of them."""
        rounds = self._added_burden(cost) if self._in_company else 0
        return self._thrift * sum(cost.values()) + rounds if self._thrift else rounds

    def _risk(self, test: str) -> float:
        """What one roll of a test is expected to cost."""
        if (risk := self._risks.get(test)) is None:
            point, worst = at_stake(test, self.race.table.rules, self._raining)
            # A lone car never loses chassis or suspension, so the guide makes nothing of them.
            counts = not point.keys().isdisjoint(SPENT_ALONE)
            slower = self._solution.waiting(self.car, self._raining, point) - self._rounds if counts else 0
            risk = self._risks[test] = worst / len(BLACK_DIE) * (slower + self._added_burden(point))
        return risk
