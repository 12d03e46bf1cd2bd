"""A companion that is spoken to in few words."""

from formulade.cardboard import actions
from formulade.cardboard.companion import Companion
from formulade.cardboard.view import awaited
from formulade.circuits.layout import Climate
from formulade.play.rivals import COLOURS
from formulade.play.setup import Setup

NAMES = ("Rossi", "Moreau", "Silva", "Keller", "Tanaka", "Novak", "Okafor", "Lind", "Ortega", "Byrne")


def setup_for(cars=3, seats=(), **options):
    entries = [{"name": NAMES[n], "colour": COLOURS[n], **dict(seats).get(n, {})} for n in range(cars)]
    return Setup.model_validate({"seats": entries, "grid": "given", **options})


class Evening:
    def __init__(self, setup, climate=Climate()):  # noqa: B008
        self.companion = Companion.begin(setup, climate, "seed")

    def do(self, *told, at=0):
        for action in told:
            self.companion = self.companion.after(actions.Logged(action, at))
        return self.companion.lines[-1]

    @property
    def asked(self):
        asked = awaited(self.companion)
        return asked and (asked["purpose"] or asked["kind"] + "?", asked["seat"])

    def car(self, seat):
        return self.companion.cars[seat]

    def offers(self, seat, kind):
        return [offer for offer in self.companion.offers(seat) if offer["action"].type == kind]

    def roll(self, *values):
        for value in values:
            line = self.do(actions.RollDie(self.asked[1], self.asked[0], value))
        return line

    def turn(self, gear, roll):
        self.do(actions.PickGear(self.asked[1], gear))
        return self.roll(roll)


def under_way(gear=4, cars=3, **options):
    """Round 2 is about to begin, with every car in that gear."""
    evening = Evening(setup_for(cars, **options))
    evening.do(actions.StartRace())
    for seat in range(cars):
        evening.roll(10)
        evening.turn(1, 2)
        evening.do(actions.CorrectCar(seat, gear=gear))
    return evening
