"""Last corners at which the answer that is quickest for a car alone is not the one that wins.

The board has two lanes, a corner of one stop in rows 30 to 35, and the line after row 47. Ada is to answer.
"""

from typing import NamedTuple

from formulade import new_race
from formulade.engine.answers import Answer
from formulade.engine.race import Race
from tests.bots.solver.tiny_boards import loop

LAST_CORNER = loop(48, 2, [(30, 35, 1)], cars=3)


class Dilemma(NamedTuple):
    race: Race
    right: Answer
    wrong: Answer


def car(name, cell, gear, **wear):
    return {"name": name, "cell": cell, "gear": gear, "lap": 2, "wear": wear}


def last_lap(*cars):
    return new_race(LAST_CORNER, list(cars), laps=2)


# Silva has crawled into the mouth of the corner after a spin. Braking beside him shuts Rossi out for a round.
BLOCK = Dilemma(
    last_lap(car("Ada", "0/24", 4), car("Rossi", "1/22", 4), car("Silva", "1/29", 0)).after(
        [{"gear": 1}, {"die": 1}, {"move": "1/30"}, {"gear": 4}, {"die": 8}]
    ),
    right={"move": "0/30"},
    wrong={"move": "0/32"},
)

# Rossi will all but surely finish in the next round. 6th may put Ada out, but it may put her ahead.
GAMBLE = Dilemma(
    last_lap(car("Ada", "1/16", 5, tyres=3, brakes=1), car("Rossi", "0/28", 4, tyres=2, brakes=0)).after(
        [{"gear": 4}, {"die": 11}, {"move": "1/36"}]
    ),
    right={"gear": 6},
    wrong={"gear": 5},
)

# Rossi is far behind. 5th is a shade quicker on average, but a spin would let him by.
CARE = Dilemma(
    last_lap(car("Ada", "1/25", 4, tyres=3, brakes=1), car("Rossi", "1/17", 2, tyres=3, brakes=1)),
    right={"gear": 4},
    wrong={"gear": 5},
)
