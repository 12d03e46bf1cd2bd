"""The top level of computer driver, which plays for the result.

Its racecraft ranks the answers. Where the call is close and something is at stake, the look-ahead has a say.
"""

from formulade.bots.aim import WIN, Aim
from formulade.bots.driving.character import LEGEND
from formulade.bots.driving.driver import ComputerDriver
from formulade.bots.driving.gearbox import best_shift
from formulade.bots.driving.racecraft import Racecraft
from formulade.bots.lookahead import Breadth, forecast_answers, is_nearly_home, shortlist
from formulade.engine.race import Race
from formulade.engine.table import Option, Question

_CLOSE, _AT_THE_END, _OF_A_FACE = Breadth(3, 0.06), Breadth(4, 0.6), Breadth(1, 0)
_CONTENDS, _CONTENDS_AT_THE_END = 0.15, 0.02
"""The chance of winning from which it looks ahead. Looking is slow."""
_TRUST, _TRUST_AT_THE_END = 0.45, 0.9
"""The look-ahead's share of the vote. Far from the flag, a small difference is half its own error."""
_LEAST_ROUND = 0.03
"""What a round is worth in wins, at the least."""

_Ranking = list[tuple[Option, float]]
"""Answers, the favourite first, each with its rounds."""


class Legend(ComputerDriver):
    def __init__(self, aim: Aim = WIN) -> None:
        super().__init__(LEGEND)
        self.aim = aim

    def choice(self, race: Race) -> Option:
        question = race.question
        alone = sum([car.racing for car in race.cars]) < 2
        if not question or question.kind == "die" or len(question.options) == 1 or alone:
            return super().choice(race)
        outlook, late = Racecraft(race, question.car), is_nearly_home(race, question.car)
        stakes = outlook.stakes
        least = _CONTENDS_AT_THE_END if late else _CONTENDS
        looks = self.aim != WIN or (stakes is not None and stakes.chance > least)
        if question.kind == "gear":
            ranking = _gears(outlook, question, looks and late)
        elif question.kind == "pit":
            ranking = _stops(outlook)
        else:
            ranking = _moves(outlook, question, (_AT_THE_END if late else _CLOSE) if looks else None)
        if len(ranking) == 1:
            return ranking[0][0]
        forecasts = forecast_answers(race, self.aim, [option for option, _ in ranking], _OF_A_FACE)
        trust = _TRUST_AT_THE_END if late else _TRUST
        a_round = max(stakes.a_round if stakes else 0, _LEAST_ROUND)
        votes = [
            trust * forecast.worth[question.car.seat] - (1 - trust) * a_round * rounds
            for forecast, (_, rounds) in zip(forecasts, ranking, strict=True)
        ]
        return ranking[votes.index(max(votes))][0]


def _gears(outlook: Racecraft, question: Question, late: bool) -> _Ranking:
    """Near the flag, the gears on either side too: a gamble that is madness alone may be the way to win."""
    usual = best_shift(outlook, question.options)
    others = [shift for shift in question.options if late and abs(shift.gear - usual.gear) == 1]
    return [(usual, 0), *((shift, _CLOSE.rounds) for shift in others)]


def _stops(outlook: Racecraft) -> _Ranking:
    ranking: _Ranking = [(stop, outlook.of_stop(outlook.car, stop)) for stop in outlook.stops(outlook.car)]
    ranking.sort(key=lambda pair: pair[1])
    return [pair for pair in ranking[: _CLOSE.moves] if pair[1] <= ranking[0][1] + _CLOSE.rounds]


def _moves(outlook: Racecraft, question: Question, breadth: Breadth | None) -> _Ranking:
    usual = outlook.choose_move(question.options, question.purpose)
    if breadth is None or usual.finishes:
        return [(usual, 0)]
    moves = shortlist(outlook, question, breadth)
    return [(move, outlook.best_move(outlook.car, [move], question.purpose)[0]) for move in moves]
