"""A user's own driver, which needs nothing but `answer`."""

from typing import Protocol

from formulade.bots.bot import Bot
from formulade.engine.answers import Answer
from formulade.engine.race import Race


class Answers(Protocol):
    def answer(self, race: Race) -> Answer: ...


class Guest(Bot):
    """Gives it the methods of a `Bot` that it lacks."""

    def __init__(self, driver: Answers) -> None:
        self._driver = driver
        for name in vars(Bot):
            if not name.startswith("_") and name != "answer" and hasattr(driver, name):
                setattr(self, name, getattr(driver, name))

    def answer(self, race: Race) -> Answer:
        return self._driver.answer(race)
