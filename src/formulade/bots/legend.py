"""The top level of computer driver, which plays for the result."""

from collections.abc import Sequence

from formulade.bots.aim import WIN, Aim
from formulade.bots.driving.character import CHAMPION
from formulade.bots.driving.driver import ComputerDriver
from formulade.bots.driving.gearbox import best_shift
from formulade.bots.driving.outlook import Outlook
from formulade.bots.lookahead import Breadth, forecast_answers, is_nearly_home, shortlist
from formulade.engine.gears import Shift
from formulade.engine.moves import Move
from formulade.engine.race import Race
from formulade.engine.table import Option, Question

_MOVES, _MOVES_AT_THE_END = Breadth(4, 0.25), Breadth(8, 1)
_MOVES_OF_A_FACE = Breadth(1, 0)
_GEARS_WITHIN = 0.1
_HOPELESS = 0.04
_DOUBT = 0.015
_PRIOR = 0.5


class Legend(ComputerDriver):
    """It gives up `champion`'s answer only for one that the look-ahead finds clearly better."""

    def __init__(self, aim: Aim = WIN) -> None:
        super().__init__(CHAMPION)
        self.aim = aim

    def choice(self, race: Race) -> Option:
        question = race.question
        if not question or question.kind == "die" or len(question.options) == 1:
            return super().choice(race)
        outlook = Outlook(race, question.car, CHAMPION)
        if not self._has_a_race_on(outlook):
            return super().choice(race)
        options = _worth_a_look(outlook, question)
        if len(options) == 1:
            return options[0]
        forecasts = forecast_answers(race, self.aim, options, _MOVES_OF_A_FACE)
        seat, usual = question.car.seat, forecasts[0]
        win = usual.win[seat]
        a_round = win * (1 - win) / (0.26 * outlook._rounds**0.5) + 0.02
        worth = [forecast.worth[seat] for forecast in forecasts]
        worth[0] += _DOUBT * a_round
        if question.kind in ("move", "slipstream"):
            for n, move in enumerate(options):
                worth[n] -= _PRIOR * a_round * outlook.best_move(outlook.car, [move], question.purpose)[0]
        return options[worth.index(max(worth))]

    def _has_a_race_on(self, outlook: Outlook) -> bool:
        """Looking ahead is slow, so it is kept for when something is at stake."""
        if sum([car.racing for car in outlook.race.cars]) < 2:
            return False
        if self.aim != WIN or is_nearly_home(outlook.race, outlook.as_it_is(outlook.car)):
            return True
        return outlook.stakes is not None and outlook.stakes.chance > _HOPELESS


def _worth_a_look(outlook: Outlook, question: Question) -> Sequence[Option]:
    """`champion`'s choice comes first."""
    if question.kind == "gear":
        return _gears(outlook, question.options)
    if question.kind == "pit":
        return sorted(outlook.stops(outlook.car), key=lambda stop: outlook.of_stop(outlook.car, stop))[:3]
    return _moves(outlook, question)


def _gears(outlook: Outlook, choice: tuple[Shift, ...]) -> list[Shift]:
    usual, hopes = best_shift(outlook, choice), outlook.of_shifts(choice)
    limit = min(hopes) + _GEARS_WITHIN
    gamble = usual.gear + 1 if is_nearly_home(outlook.race, outlook.as_it_is(outlook.car)) else None
    close = [it for it, hope in zip(choice, hopes, strict=True) if hope < limit or it.gear == gamble]
    return [usual, *(shift for shift in close if shift.gear > usual.gear or (gamble and shift is not usual))]


def _moves(outlook: Outlook, question: Question) -> list[Move]:
    usual = outlook.choose_move(question.options, question.purpose)
    if usual.cell.in_pits or usual.finishes:
        return [usual]
    return shortlist(
        outlook,
        question,
        _MOVES_AT_THE_END if is_nearly_home(outlook.race, outlook.as_it_is(outlook.car)) else _MOVES,
    )
