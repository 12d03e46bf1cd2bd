"""Each person's quick races: a tour of the circuits and the weathers, against rivals at their level."""

from typing import NamedTuple

from sqlalchemy import Connection, Engine

from formulade.bots.roster import LEVELS
from formulade.circuits import builtin
from formulade.engine.dice import Weather
from formulade.errors import StaleError
from formulade.library.driving_ratings import driving_rating
from formulade.play.setup import Setup, default_seats
from formulade.reading import Json
from formulade.store.documents import OwnDocuments
from formulade.store.profiles import Profile

USUAL_LAPS = 2
_SKIES: tuple[Weather, ...] = ("sun", "changeable", "sun", "rain", "sun", "changeable", "rain")
"""Seven of them and twelve circuits, so that a circuit comes round again in other weather."""


class QuickRace(NamedTuple):
    """The tour is the same for all, so that the next race can be prepared, and people share solutions."""

    number: int
    """How many they have had before it."""
    level: str
    laps: int
    """As they last chose."""
    latest: str | None
    """The id of the one before."""

    @property
    def circuit(self) -> str:
        # Backwards from Monza, the open circuits come first and Monaco last.
        return builtin.names()[-self.number % len(builtin.names())]

    @property
    def weather(self) -> Weather:
        return _SKIES[self.number % len(_SKIES)]

    def setup(self, you: Profile, laps: int) -> Setup:
        seats = default_seats(you.name, you.colour, self.level)
        return Setup(seats=seats, laps=laps, weather=self.weather, quick=True)


def level_of(database: Engine, person: str) -> str:
    """The gentlest, until they have a driving rating."""
    rating = driving_rating(database, person)
    return rating.level if rating else LEVELS[0]


def next_quick_race(database: Engine, person: str) -> QuickRace:
    own = OwnDocuments(database, "quick", person)
    found = own.find(own.id_for("tour"))
    tour = found.content if found else {"number": 0, "laps": USUAL_LAPS, "latest": None}
    return QuickRace(level=level_of(database, person), **tour)


def move_on(db: Connection, person: str, race_id: str, laps: int, only_from: int | None) -> None:
    """In the new race's transaction. Raises `StaleError` if the tour is no longer at `only_from`."""

    def moved(tour: Json | None) -> Json:
        number = tour["number"] if tour else 0
        if only_from not in (None, number):
            raise StaleError("This was changed elsewhere meanwhile. Reload the page.")
        return {"number": number + 1, "laps": laps, "latest": race_id}

    own = OwnDocuments(db, "quick", person)
    own.put(own.id_for("tour"), moved)
