"""Who is in whose way after a move, worked out through the engine, roll by roll."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from formulade.bots.coaching.judges import asked, lone_shift
from formulade.bots.guide import careful_guide
from formulade.engine.car import Car
from formulade.engine.driving import after_move
from formulade.engine.gears import Shift, shifts
from formulade.engine.moves import Move
from formulade.engine.odds import prospects
from formulade.engine.order import running_order
from formulade.engine.race import Race

Harm = Literal["out", "overshoot", "brake", "line"]
"""The last is only a worse cell to end on."""

_NEXT_TO_PLAY = 3
"""The road will have changed too much for the cars after these."""
_FELT = 0.02
"""In rounds."""


class HoldUp(NamedTuple):
    rival: int
    rounds: float
    """What the car loses, even in the gear that makes the best of it."""
    gear: int
    """The one that it wanted."""
    harm: Harm
    faces: int
    """Of that gear's die, which bring the harm."""


class _BestOfRoll(NamedTuple):
    faces: int
    rounds: float
    move: Move | None


def moved(car: Car, move: Move) -> Car:
    car = after_move(car, move)
    return car._replace(
        stops=car.stops + move.counts_as_stop, status="finished" if move.finishes else "racing"
    )


def blocks(race: Race, move: Move) -> HoldUp | None:
    """The worst that the move does to one of the cars that play next."""
    mover, waiting = moved(asked(race).car, move), race.table.yet_to_play
    played = [car for car in race.cars if car.seat not in (*waiting, mover.seat)]
    rivals = [race.cars[seat] for seat in waiting if race.cars[seat].racing][:_NEXT_TO_PLAY]
    found = (
        held._replace(rival=car.seat) for car in rivals if (held := _hold_up(race, car, [mover], played))
    )
    return max(found, key=lambda held: held.rounds, default=None)


def boxed_in(race: Race, move: Move) -> HoldUp | None:
    """What the others do to the mover's next turn, if each has a middling roll before it."""
    mover = moved(asked(race).car, move)
    if not mover.racing:
        return None
    cars = {car.seat: car for car in (*race.cars, mover)}
    for seat in race.table.yet_to_play:
        cars[seat] = _likely_turn(race, cars[seat], cars.values())
    order = [car.seat for car in running_order(cars.values())]
    for seat in order[: order.index(mover.seat)]:
        cars[seat] = _likely_turn(race, cars[seat], cars.values())
    return _hold_up(race, mover, [car for car in cars.values() if car is not mover], [])


def _likely_turn(race: Race, car: Car, cars: Iterable[Car]) -> Car:
    if not car.racing:
        return car
    shift = lone_shift(race, car)
    rolls = _turn(race, car, shift, cars)
    move = rolls[len(rolls) // 2].move
    return moved(_in_gear(car, shift), move) if move else car._replace(status="out")


def _hold_up(race: Race, car: Car, in_the_way: Collection[Car], others: Collection[Car]) -> HoldUp | None:
    """Its `rival` is the car that is most in the way."""
    wanted = lone_shift(race, car)
    free, at = _turn(race, car, wanted, others), {each.cell: each.seat for each in in_the_way if each.racing}
    met = Counter(at[cell] for roll in free if roll.move for cell in roll.move.path if cell in at)
    if not met:
        return None
    crowded = {
        shift.gear: _turn(race, car, shift, (*in_the_way, *others)) for shift in shifts(race.board, car)
    }
    harms: Counter[Harm] = Counter()
    for before, now in zip(free, crowded[wanted.gear], strict=True):
        if before.move and now.rounds > before.rounds + _FELT:
            harms[_harm(before.move, now.move)] += now.faces
    if not harms:
        return None
    harm = max(harms, key=lambda harm: (harm != "line", harms[harm]))
    # Cars that were there anyway may have made another gear the better one already.
    before_it = min(_mean(_turn(race, car, shift, others)) for shift in shifts(race.board, car))
    rounds = min(map(_mean, crowded.values())) - before_it
    return HoldUp(met.most_common(1)[0][0], rounds, wanted.gear, harm, harms[harm])


def _harm(wanted: Move, left: Move | None) -> Harm:
    if left is None:
        return "out"
    if left.overshoot > wanted.overshoot:
        return "overshoot"
    return "brake" if left.short > wanted.short else "line"


def _turn(race: Race, car: Car, shift: Shift, among: Iterable[Car]) -> list[_BestOfRoll]:
    """Lowest roll first, with only those cars on the road."""
    table, guide = race.table.copy(), careful_guide(race.board, race.rules, race.laps)
    table.cars, shifted = tuple(among), _in_gear(car, shift)
    rolls = []
    for _, faces, moves in prospects(Race(race.start, table), car, (shift,))[shift.gear]:
        valued = ((guide.after_move(shifted, move, race.raining), move) for move in moves)
        rolls.append(
            _BestOfRoll(faces, *min(valued, key=lambda pair: pair[0], default=(guide.out_cost, None)))
        )
    return rolls


def _in_gear(car: Car, shift: Shift) -> Car:
    return car.paying(shift.cost)._replace(gear=shift.gear)


def _mean(rolls: list[_BestOfRoll]) -> float:
    return sum(roll.faces * roll.rounds for roll in rolls) / sum(roll.faces for roll in rolls)
