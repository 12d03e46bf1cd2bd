"""Each car's chances of winning, of each place and of going out, if all drive as `champion` does."""

from collections.abc import Callable, Sequence

import numpy as np
from propcache import cached_property

from formulade.bots.evaluator.features import Sight, laps_behind, sight_of
from formulade.bots.evaluator.finishing import Contest, Runners
from formulade.bots.evaluator.net import Estimate, Net, shipped_net
from formulade.bots.evaluator.position import Position, evaluator_guide, position_of
from formulade.bots.evaluator.solo import solo_of
from formulade.bots.guide import Guide
from formulade.bots.solver.packing import Values
from formulade.engine.car import Car
from formulade.engine.damage import at_stake
from formulade.engine.dice import BLACK_DIE
from formulade.engine.order import standings
from formulade.engine.race import Race

AT_ONCE = 64
"""Positions. The work of finding who meets whom grows with the square of the cars in them."""


class Chances:
    """Arrays by seat, or by position and seat. `chances[n]` has those of one position."""

    def __init__(
        self, win: Values, out: Values, rounds: Values, ranking: Callable[[], tuple[Values, Values]]
    ) -> None:
        self.win = win
        """Nobody wins a race that nobody finishes, so the chance of that is missing from their sum."""
        self.out = out
        self.rounds = rounds
        """The turns still to drive if the car finishes, and 0 once it has left the race."""
        self._rank = ranking

    def __getitem__(self, n: int) -> "Chances":
        return Chances(self.win[n], self.out[n], self.rounds[n], lambda: (self.finishes[n], self.places[n]))

    @cached_property
    def _ranking(self) -> tuple[Values, Values]:
        return self._rank()

    @property
    def finishes(self) -> Values:
        """One more axis has the chance of taking the flag in each place."""
        return self._ranking[0]

    @property
    def places(self) -> Values:
        """The same for the classification, where cars that are out rank behind the rest."""
        return self._ranking[1]

    @cached_property
    def place(self) -> Values:
        """The place to expect, from 1."""
        return self.places @ np.arange(1, self.win.shape[-1] + 1, dtype=np.float32)

    def points(self, table: Sequence[float], for_out: float = 0) -> Values:
        """Those to expect, given the points of each place from the first."""
        paid = np.array(table[: self.win.shape[-1]], np.float32)
        points: Values = self.finishes[..., : len(paid)] @ paid + for_out * self.out
        return points


def evaluate(race: Race, net: Net | None = None) -> Chances:
    """At any moment of a race."""
    return evaluate_all(race, [position_of(race)], net)[0]


def evaluate_all(race: Race, positions: Sequence[Position], net: Net | None = None) -> Chances:
    """For one or more positions of this race. It is far quicker than asking for each alone."""
    net = net or shipped_net()
    runners = runners_in(race, positions, net)
    contest = Contest(runners, net.blend)
    win, out = contest.first, runners.out * runners.racing
    depleted = [] if runners.racing.all() else np.flatnonzero(~runners.racing.all(1)).tolist()
    if depleted:
        win = win.copy()
    for n in depleted:
        cars = positions[n].cars
        out[n] += [car.status == "out" for car in cars]
        if any(car.place for car in cars):
            win[n] = [car.place == 1 for car in cars]

    def ranking() -> tuple[Values, Values]:
        finishes, retired = contest.places
        for n in depleted:
            _add_those_gone(positions[n].cars, finishes[n], retired[n])
        return finishes, finishes + retired

    return Chances(win, out, runners.rounds * runners.racing, ranking)


def runners_in(race: Race, positions: Sequence[Position], net: Net) -> Runners:
    """Each car's estimate, and where it stands in the order of play."""
    if len(positions) > AT_ONCE:
        parts = [runners_in(race, positions[n : n + AT_ONCE], net) for n in range(0, len(positions), AT_ONCE)]
        return Runners(*map(np.concatenate, zip(*parts, strict=True)))
    if not any(car.racing for position in positions for car in position.cars):
        nothing = np.zeros((len(positions), len(race.cars)), np.float32)
        return Runners(nothing + 1, nothing + 1, *[nothing] * 5)
    guide = evaluator_guide(race)
    sight = sight_of(race, guide, positions)
    rounds, spread, out = (
        each.reshape(sight.racing.shape) for each in _estimate(race, guide, positions, sight, net)
    )
    return Runners(rounds, spread, out * (not race.rules.forgiving), *sight[1:])


def _estimate(race: Race, guide: Guide, positions: Sequence[Position], sight: Sight, net: Net) -> Estimate:
    """A row for each car of each position. An open test mixes in the estimate of the car that fails it."""
    seats, numbers = len(race.cars), sight.numbers.reshape(-1, sight.numbers.shape[-1])
    tested: list[tuple[int, float, bool]] = []
    worn = []
    for n, (cars, _, raining, _, tests, _) in enumerate(positions):
        for seat, test in tests:
            if cars[seat].racing:
                point, worst = at_stake(test, race.rules, raining)
                car = cars[seat].paying(point)
                broken = not all(car.wear[part] for part in point)
                if broken:
                    car = cars[seat]._replace(gear=0) if race.rules.forgiving else cars[seat]
                tested.append((n * seats + seat, worst / len(BLACK_DIE), broken))
                worn.append(solo_of(guide, car, raining, laps_behind(cars)).numbers)
    if not tested:
        return net.estimate(numbers)
    count = len(numbers)
    numbers = np.concatenate([numbers, numbers[[row for row, _, _ in tested]]])
    numbers[count:, : len(worn[0])] = worn
    rounds, spread, out = net.estimate(numbers)
    takes, lasts = rounds.tolist(), (1.000001 - out).tolist()
    for failed, (row, chance, broken) in enumerate(tested, count):
        rounds[row] += chance * (takes[failed] - takes[row])
        out[row] += chance * (1 - out[row]) * (1 if broken else 1 - min(lasts[failed] / lasts[row], 1))
    return Estimate(rounds[:count], spread[:count], out[:count])


def _add_those_gone(cars: Sequence[Car], finishes: Values, retired: Values) -> None:
    """A car that is out is taken to stay behind all that are still racing."""
    if home := sum(car.status == "finished" for car in cars):
        for chances in (finishes, retired):
            chances[:, home:], chances[:, :home] = chances[:, :-home].copy(), 0
    for place, car in enumerate(standings(cars)):
        if not car.racing:
            (finishes if car.place else retired)[car.seat, place] = 1
