from random import Random
from statistics import fmean

import pytest

from formulade.bots.aim import WIN, Aim
from formulade.bots.roster import make_bot
from formulade.bots.simulation import BotSeat, Simulation
from formulade.championship.plan import Plan, planned
from formulade.championship.rounds import race_setup, usual_line_up
from formulade.engine.rulebook import Rules
from tests.bots.positions import BLOCK, CARE, GAMBLE, LAST_CORNER
from tests.bots.solver.tiny_boards import SHORT_CIRCUIT
from tests.engine.mixes import random_rules

LEGEND = make_bot("legend")
DILEMMAS = pytest.mark.parametrize("dilemma", [BLOCK, GAMBLE, CARE], ids=["block", "gamble", "care"])


def field(level, cars):
    return [BotSeat(str(seat), make_bot(level)) for seat in range(cars)]


def share_of_wins(race, races=120):
    """Ada's, with `champion` in every car. The evaluator has no part in it."""
    simulation = Simulation(LAST_CORNER, field("champion", len(race.cars)), race.laps, 0)

    def wins(number):
        played, dice = race, Random(number)
        while played.cars[0].racing and not any(car.place for car in played.cars):
            played = simulation.step(played, dice)
        return played.cars[0].place == 1

    return fmean(map(wins, range(races)))


@pytest.mark.slow
@DILEMMAS
def test_playing_on_shows_which_answer_wins(dilemma):
    race, right, wrong = dilemma
    assert share_of_wins(race.answer(right)) > share_of_wins(race.answer(wrong)) + 0.05


@DILEMMAS
def test_it_plays_for_the_win_where_a_lone_car_would_not(dilemma):
    assert make_bot("lone").answer(dilemma.race) == dilemma.wrong
    assert LEGEND.answer(dilemma.race) == dilemma.right


def test_it_does_not_gamble_when_second_place_pays_nearly_as_well():
    assert make_bot("legend", Aim((10, 9))).answer(GAMBLE.race) == GAMBLE.wrong
    assert make_bot("legend", Aim((10, 5), out_points=5)).answer(GAMBLE.race) == GAMBLE.right


def test_a_championship_sets_the_aim_by_the_points_of_the_round():
    drivers = [{"name": name, "colour": "#e0262d", "driver": "legend"} for name in ("Ada", "Bruno")]
    rounds = [{"name": "One", "circuit": "monza"}, {"name": "Two", "circuit": "monza", "points": "3 2 1"}]
    season = planned(Plan(name="Club", drivers=drivers, rounds=rounds, out_points=-1))
    first, second = (race_setup(season, "id", number, usual_line_up(season)) for number in (1, 2))
    assert (first.aim, second.aim) == (Aim((10, 6, 4, 3, 2, 1), -1), Aim((3, 2, 1), -1))
    assert first.model_copy(update={"season": None}).aim == WIN


@pytest.mark.slow
def test_it_mostly_finishes_under_any_mix_of_rules():
    mixes = [Rules(**random_rules(Random(seed))) for seed in range(2)]
    results = [Simulation(SHORT_CIRCUIT, field("legend", 4), 2, 0, "sun", rules).race(1) for rules in mixes]
    assert sum(len(result.rounds) for result in results) >= 0.7 * 4 * len(mixes)
