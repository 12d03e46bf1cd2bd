"""The optimum by trying every answer in the real engine. It shares nothing with the solver."""

from collections import Counter

from formulade.engine.race import Race, Start


class PlainSearch:
    def __init__(self, problem):
        self.problem = problem
        self.turns = {}
        """For each start of a turn: the car, whether it rains, and the rounds to come."""
        self._rolls, self._guesses, self._guessed = {}, {}, set()

    def from_pole(self):
        problem = self.problem
        race = Race(Start(problem.board, (problem.car,), problem.laps, problem.rules, problem.weather))
        return self._turn(race) if race.question.kind == "gear" else 1 + self._best(race)

    def _after(self, race):
        if race.question is None:
            return self.problem.out_cost * (race.cars[0].status == "out")
        race.table.debris = 0
        if race.question.kind == "gear" and any(event["type"] == "turn" for event in race.events):
            return self._turn(race)
        # What a standing car rolls may rest on a guess, so it is not kept.
        car = race.question.car
        if race.question.purpose != "gear" or car.gear == 1 or car.cell is race.board.box(0):
            return self._best(race)
        if (key := _position(race)) not in self._rolls:
            self._rolls[key] = self._best(race)
        return self._rolls[key]

    def _best(self, race):
        kind, _, options, _, _ = race.question
        if kind != "die":
            return min(self._after(race.answer(option.answer)) for option in options)
        faces = Counter(options)
        return sum(n * self._after(race.answer(face.answer)) for face, n in faces.items()) / len(options)

    def _turn(self, race):
        key = _position(race)
        if key in self.turns:
            return self.turns[key][2]
        # A forgiven car can spin back to this very position, so guess until the guess comes true.
        if key in self._guesses:
            self._guessed.add(key)
            return self._guesses[key]
        self._guesses[key] = 0
        value = 1 + self._best(race)
        while key in self._guessed and value - self._guesses[key] > 1e-7:
            self._guesses[key] = value
            value = 1 + self._best(race)
        self.turns[key] = race.cars[0], race.raining, value
        return value


def _position(race):
    car = race.cars[0]
    stops = min(car.stops, car.cell.corner.stops) if car.cell.corner else 0
    tyres = car.compound, car.compound != "hard" and car.fitted
    sky = race.raining, race.weather, race.rules.edition.weather_settles and race.table.last_sky
    return car.cell, car.lap, car.gear, stops, *car.wear.values(), car.mechanics, tyres, sky
