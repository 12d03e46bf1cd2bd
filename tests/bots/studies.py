"""Races for the coach and the review to study."""

import random
from pathlib import Path

from formulade.bots.guide import careful_guide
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
    """To the end by a lone car's best answers, but for a share of slips to the second best."""
    rng, guide = random.Random(seed), careful_guide(race.board, race.rules, race.laps)
    while question := race.question:
        if question.kind == "die":
            option = rng.choice(question.options)
        elif question.kind == "pit":
            option = question.options[0]
        else:
            rounds = guide.after_shift if question.kind == "gear" else guide.after_move
            ranked = sorted(question.options, key=lambda option: rounds(question.car, option, race.raining))
            option = ranked[min(rng.random() < slips, len(ranked) - 1)]
        race = race.answer(option.answer)
    return race
