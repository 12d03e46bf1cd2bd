"""`club`: a sensible driver. It looks one turn ahead among the cars, and trusts its plan beyond that."""

from collections.abc import Sequence
from math import inf

from formulade.bots.bot import Bot
from formulade.bots.outlook import Outlook
from formulade.bots.pitting import chance_of_a_change
from formulade.bots.plan import plan_for
from formulade.engine.answers import Answer
from formulade.engine.board import Board
from formulade.engine.car import Car, Compound, stock_build
from formulade.engine.dice import GEAR_DICE, Weather
from formulade.engine.gears import Shift
from formulade.engine.moves import Move
from formulade.engine.odds import prospects
from formulade.engine.pits import pits_open
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.engine.table import Option
from formulade.engine.tyres import compounds, grip

_TRAFFIC_MAY_HELP = 0.1
"""How much better than on an empty track a gear is allowed to turn out, when deciding to look at it."""


class Club(Bot):
    """Its answer depends on the position alone, so it is the same after a take-back."""

    def answer(self, race: Race) -> Answer:
        question = race.question
        if question is None or question.kind == "die":
            raise ValueError("The race is not waiting for a driver's choice.")
        best: Option = question.options[0]
        if len(question.options) > 1:
            car = question.car
            outlook = Outlook(race, car)
            if question.kind == "gear":
                best = _best_shift(outlook, question.options)
            elif question.kind == "pit":
                best = min(question.options, key=outlook.of_stop)
            else:
                best = min(question.options, key=lambda move: outlook.of_move(car, move))
        return best.answer

    def choose_tyres(self, board: Board, laps: int, weather: Weather, rules: Rules) -> Compound:
        plan, raining = plan_for(board, rules), weather == "rain"
        change = 0.0 if rules.qualifying else chance_of_a_change(board, weather, raining)
        build = stock_build(rules)

        def rounds(compound: Compound) -> float:
            # A longer race has a pit stop in it, so only the first stint is weighed.
            stint = [Car("", 0, board.grid[0], lap, compound=compound) for lap in (1, 2)[:laps]]
            return sum(
                chance * plan.lap_time(grip(car, wet, rules), build)
                for car in stint
                for chance, wet in ((1 - change, raining), (change, not raining))
            )

        return min(compounds(rules), key=rounds)

    def prepare(self, board: Board, laps: int, rules: Rules) -> None:
        plan_for(board, rules)


def _best_shift(outlook: Outlook, choice: tuple[Shift, ...]) -> Shift:
    """Tries the gears against the real traffic, the most promising first, while any can still be best."""
    hopes = sorted(((outlook.of_shift(shift), shift) for shift in choice), key=lambda hope: hope[0])
    best, least = hopes[0][1], inf
    for hope, shift in hopes:
        if hope - _TRAFFIC_MAY_HELP >= least and not _opens_the_pits(outlook, shift):
            continue
        if (rounds := _in_traffic(outlook, shift)) < least:
            best, least = shift, rounds
    return best


def _opens_the_pits(outlook: Outlook, shift: Shift) -> bool:
    """The plan knows no pits, so a gear slow enough for them is worth a look however poor it seems."""
    race = outlook.race
    return shift.gear == race.rules.pit_gear and pits_open(outlook.car.lap, race.laps)


def _in_traffic(outlook: Outlook, shift: Shift) -> float:
    car = outlook.car.paying(shift.cost)._replace(gear=shift.gear)
    total = sum(
        faces * min([outlook.of_move(car, move) for move in _cheapest(moves)], default=outlook.out)
        for _, faces, moves in prospects(outlook.race, outlook.car, (shift,))[shift.gear]
    )
    return 1 + total / len(GEAR_DICE[shift.gear]) + outlook.engine_risk(shift.gear)


def _cheapest(moves: tuple[Move, ...]) -> Sequence[Move]:
    """The moves worth weighing before the roll: paying seldom beats a clean move, and weighing is slow."""
    return [move for move in moves if move.free and not move.debris] or moves
