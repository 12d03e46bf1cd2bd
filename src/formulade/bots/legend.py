"""The top level of computer driver, which plays for the result."""

from collections.abc import Sequence

from formulade.bots.aim import WIN, Aim
from formulade.bots.driving.character import CHAMPION
from formulade.bots.driving.driver import ComputerDriver
from formulade.bots.driving.gearbox import best_shift
from formulade.bots.driving.outlook import Outlook
from formulade.bots.lookahead import Breadth, forecast_answers, shortlist
from formulade.engine.answers import Answer
from formulade.engine.race import Race
from formulade.engine.table import Option, Question

_MOVES = Breadth(4, 0.5)
_MOVES_OF_A_FACE = Breadth(2, 0.15)
_GEARS_WITHIN = 0.3
_DOUBT = 0.0003


class Legend(ComputerDriver):
    """It gives up `champion`'s answer only for one that the look-ahead finds clearly better."""

    def __init__(self, aim: Aim = WIN) -> None:
        super().__init__(CHAMPION)
        self.aim = aim

    def answer(self, race: Race) -> Answer:
        question = race.question
        if question is None or question.kind == "die" or sum(car.racing for car in race.cars) < 2:
            return super().answer(race)
        best, *others = options = _worth_a_look(race, question)
        if others:
            seat = question.car.seat
            worth = [each.worth[seat] for each in forecast_answers(race, self.aim, options, _MOVES_OF_A_FACE)]
            if max(worth) > worth[0] + _DOUBT:
                best = options[worth.index(max(worth))]
        return best.answer


def _worth_a_look(race: Race, question: Question) -> Sequence[Option]:
    """`champion`'s choice comes first."""
    if len(question.options) == 1:
        return question.options
    outlook = Outlook(race, question.car, CHAMPION)
    if question.kind == "pit":
        return sorted(outlook.stops(outlook.car), key=lambda stop: outlook.of_stop(outlook.car, stop))[:3]
    if question.kind == "gear":
        first, hopes = best_shift(outlook, question.options), outlook.of_shifts(question.options)
        limit = min(hopes) + _GEARS_WITHIN
        return [
            first,
            *(
                it
                for it, hope in zip(question.options, hopes, strict=True)
                if hope < limit and it is not first
            ),
        ]
    if outlook.choose_move(question.options, question.purpose).cell.in_pits:
        return shortlist(outlook, question, Breadth(1, 0))
    return [move for move in shortlist(outlook, question, _MOVES) if not move.cell.in_pits]
