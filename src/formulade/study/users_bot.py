"""A user's own driver, which needs nothing but `answer`."""

from typing import Protocol, cast

from formulade.bots.bot import Bot
from formulade.engine.answers import Answer
from formulade.engine.race import Race
from formulade.errors import FormuladeError


class Answerer(Protocol):
    def answer(self, race: Race) -> Answer: ...


class UsersBot(Bot):
    """Gives it the methods of a `Bot` that it lacks."""

    def __init__(self, driver: Answerer) -> None:
        self._driver = driver
        for name in vars(Bot):
            if not name.startswith("_") and name != "answer" and hasattr(driver, name):
                setattr(self, name, getattr(driver, name))

    def answer(self, race: Race) -> Answer:
        # For speed the engine keeps points in plain dictionaries, which a bot could write to.
        before = [(points, dict(points)) for car in race.cars for points in (car.wear, car.build)]
        answer = self._driver.answer(race)
        if changed := [(cast("dict[str, int]", points), was) for points, was in before if points != was]:
            for points, was in changed:  # put back, so that the race can still be saved
                points.clear()
                points.update(was)
            raise FormuladeError(
                "A bot must not change a car’s wear or build. Work on a copy: dict(car.wear)."
            )
        return answer
