"""The built-in computer driver, at any level."""

from formulade.bots.bot import Bot
from formulade.bots.driving import pitting
from formulade.bots.driving.character import Character
from formulade.bots.driving.gearbox import best_shift
from formulade.bots.driving.outlook import Outlook, guide_with
from formulade.engine.answers import Answer
from formulade.engine.board import Board
from formulade.engine.car import Compound, Points, build_limits, stock_build
from formulade.engine.dice import Weather
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.engine.table import Option

_MORE_RUBBER = {"tyres": 2, "brakes": -1, "fuel": -1}
_MOST_SWAPS = 2


class ComputerDriver(Bot):
    """Its answer depends on the position alone, so it is the same after a take-back."""

    def __init__(self, character: Character) -> None:
        self.character = character

    def answer(self, race: Race) -> Answer:
        return self.choice(race).answer

    def choice(self, race: Race) -> Option:
        question = race.table.question
        if question is None or (kind := question.kind) == "die":
            raise ValueError("The race is not waiting for a driver's choice.")
        options = question.options
        if len(options) == 1:
            only: Option = options[0]
            return only
        outlook = Outlook(race, question.car, self.character)
        if kind == "gear":
            return best_shift(outlook, options)
        if kind == "pit":
            return min(outlook.stops(outlook.car), key=lambda stop: outlook.of_stop(outlook.car, stop))
        return outlook.choose_move(options, question.purpose)

    def choose_build(self, board: Board, laps: int, rules: Rules) -> Points:
        return self.build_for_weather(board, laps, "sun", rules)

    def build_for_weather(self, board: Board, laps: int, weather: Weather, rules: Rules) -> Points:
        """Stock, with more rubber for as long as that gains. A full search would keep the players waiting."""
        build, raining = stock_build(rules), weather == "rain"
        if not self.character.races or rules.pooled:
            return build
        compound = pitting.tyres_for(raining, rules, softs_too=False)[0]
        for _ in range(_MOST_SWAPS):
            other = {part: amount + _MORE_RUBBER.get(part, 0) for part, amount in build.items()}
            if not all(least <= other[part] <= most for part, (least, most) in build_limits(rules).items()):
                break
            guide = guide_with(self.character.care, board, rules, laps)
            before, after = (guide.solution(each, compound, raining).from_pole() for each in (build, other))
            if after >= before:
                break
            build = other
        return build

    def choose_tyres(self, board: Board, laps: int, weather: Weather, rules: Rules) -> Compound:
        raining = weather == "rain"
        choice = pitting.tyres_for(raining, rules, self.character.races)
        if len(choice) == 1:
            return choice[0]
        guide = guide_with(self.character.care, board, rules, laps)
        build = self.choose_build(board, laps, rules)
        return min(choice, key=lambda compound: guide.solution(build, compound, raining).from_pole())

    def prepare(self, board: Board, laps: int, rules: Rules) -> None:
        self.prepare_car(board, laps, rules, self.choose_build(board, laps, rules), "sun")

    def prepare_car(self, board: Board, laps: int, rules: Rules, build: Points, weather: Weather) -> None:
        """Solves all that a car of this build may need in this weather, the start's needs first."""
        guide = guide_with(self.character.care, board, rules, laps)
        self.choose_tyres(board, laps, weather, rules)
        skies = (False, True) if weather == "changeable" and not rules.qualifying else (weather == "rain",)
        for sky in skies:
            for compound in pitting.tyres_for(sky, rules, self.character.races):
                for raining in skies:
                    guide.solution(build, compound, raining)
