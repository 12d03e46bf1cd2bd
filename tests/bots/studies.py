"""Races for the coach and the review to study."""

import random
from pathlib import Path

from formulade.bots.coaching.appraisal import Appraiser
from formulade.circuits.lookup import load_board
from formulade.engine.race import Race

CASES = Path(__file__).parents[1] / "cases"
BOARD = load_board(CASES / "proving-ground.json")
FIELD = ["Ada", "Bruno", "Carla", "Dino", "Elsa", "Fabio"]


def moments(played):
    race = Race(played.start)
    for answer in played.log:
        yield race
        race = race.answer(answer)


def driven(race, seed, slips=0.0):
    """To the end by the best answers, but for a share of slips to the second best."""
    rng, appraiser = random.Random(seed), Appraiser(race)
    while question := race.question:
        if question.kind == "die":
            option = rng.choice(question.options)
        else:
            ranked = sorted(question.options, key=lambda option: appraiser.choice(race, option))
            option = ranked[min(rng.random() < slips, len(ranked) - 1)]
        race = race.answer(option.answer)
    return race
