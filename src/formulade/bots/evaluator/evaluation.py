"""Each car's chances of winning, of each place and of going out, if all drive as `champion` does."""

from collections.abc import Sequence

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

    def __init__(self, whole: "_Classification", which: int | slice = slice(None)) -> None:
        self._whole, self._which = whole, which
        self.win: Values = whole.win[which]
        """Nobody wins a race that nobody finishes, so the chance of that is missing from their sum."""
        self.out: Values = whole.out[which]
        self.place: Values = whole.place[which]
        """The one to expect, from 1. Cars that are out rank behind the rest."""
        self.rounds: Values = whole.rounds[which]
        """The turns still to drive if the car finishes, and 0 once it has left the race."""

    def __getitem__(self, n: int) -> "Chances":
        return Chances(self._whole, n)

    @property
    def finishes(self) -> Values:
        """One more axis has the chance of taking the flag in each place."""
        return self._whole.places[0][self._which]

    @property
    def places(self) -> Values:
        """The same for the classification."""
        return self._whole.places[1][self._which]

    def points(self, table: Sequence[float], for_out: float = 0) -> Values:
        """Those to expect, given the points of each place from the first."""
        paid = np.array(table[: self.win.shape[-1]], np.float32)
        at_the_flag = self.win * paid if len(paid) == 1 else self.finishes[..., : len(paid)] @ paid
        points: Values = at_the_flag + for_out * self.out
        return points


class _Classification:
    """The contest, with the cars that have left it. One that is out stays behind all that are racing."""

    def __init__(self, positions: Sequence[Position], runners: Runners, blend: Values) -> None:
        self._contest = contest = Contest(runners, blend)
        self.win, self.place = contest.first.copy(), 1 + contest.cars_ahead()
        self.out, self.rounds = runners.out * runners.racing, runners.rounds * runners.racing
        self._gone: list[tuple[int, int, list[tuple[int, Car]]]] = []
        """For each position that has any: its number, how many have finished, and each car after its rank."""
        for n in np.flatnonzero(runners.racing.min(1) == 0).tolist():
            gone = [(rank, car) for rank, car in enumerate(standings(positions[n].cars)) if not car.racing]
            if home := sum(car.status == "finished" for _, car in gone):
                self.win[n] = 0
                self.place[n] += home
            for rank, car in gone:
                at = n, car.seat
                self.win[at], self.place[at], self.out[at] = car.place == 1, rank + 1, not car.place
            self._gone.append((n, home, gone))

    @cached_property
    def places(self) -> tuple[Values, Values]:
        """At the flag, and in the classification."""
        finishes, retired = self._contest.places()
        for n, home, gone in self._gone:
            for chances in (finishes[n], retired[n]) if home else ():
                chances[:, home:], chances[:, :home] = chances[:, :-home].copy(), 0
            for rank, car in gone:
                (finishes if car.place else retired)[n, car.seat, rank] = 1
        return finishes, finishes + retired


def evaluate(race: Race, net: Net | None = None) -> Chances:
    """At any moment of a race."""
    return evaluate_all(race, [position_of(race)], net)[0]


def evaluate_all(race: Race, positions: Sequence[Position], net: Net | None = None) -> Chances:
    """For one or more positions of this race. It is far quicker than asking for each alone."""
    net = net or shipped_net()
    return Chances(_Classification(positions, _runners(race, positions, net), net.blend))


def _runners(race: Race, positions: Sequence[Position], net: Net) -> Runners:
    """Each car's estimate, and where it stands in the order of play."""
    if len(positions) > AT_ONCE:
        parts = [_runners(race, positions[n : n + AT_ONCE], net) for n in range(0, len(positions), AT_ONCE)]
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
