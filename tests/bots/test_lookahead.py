from random import Random

import numpy as np
import pytest

from formulade import new_race
from formulade.bots.aim import WIN, Aim
from formulade.bots.lookahead import forecast, forecast_answers, forecast_faces
from formulade.bots.roster import make_bot
from formulade.bots.simulation import BotSeat, Simulation
from formulade.engine.rulebook import Rules
from tests.bots.positions import BLOCK, CARE, GAMBLE, car, last_lap
from tests.bots.solver.tiny_boards import SHORT_CIRCUIT


def moments(number):
    seats = [BotSeat(str(seat), make_bot("champion")) for seat in range(4)]
    simulation, dice = Simulation(SHORT_CIRCUIT, seats, 2, 0, rules=Rules(slipstream=True)), Random(number)
    race = simulation.on_the_grid(dice)
    while race.question:
        yield race
        race = simulation.step(race, dice)


@pytest.mark.slow
def test_every_question_is_forecast_and_a_die_is_the_mean_of_its_faces():
    worn = {**car("Ada", "P0", 2, tyres=1), "lap": 1}
    in_the_pits = new_race(SHORT_CIRCUIT, [worn, {**car("Rossi", "0/40", 3), "lap": 1}], laps=2)
    stop = in_the_pits.after([{"gear": 2}, {"die": 2}, {"move": "P1"}])
    first = {("pit", ""): stop, ("die", "pit"): stop.answer({"pit": "short"})}
    for number in range(3):
        for race in moments(number):
            first.setdefault((race.question.kind, race.question.purpose), race)
    assert {kind for kind, _ in first} == {"gear", "die", "move", "slipstream", "pit"}
    for (kind, _), race in first.items():
        if kind == "die":
            faces = forecast_faces(race, WIN)
            mean = np.mean([faces[face.value] for face in race.question.options], axis=0)
            assert mean == pytest.approx(np.array(forecast(race, WIN)), abs=1e-4)
        else:
            wins = [each.win.sum() for each in forecast_answers(race, WIN)]
            assert wins == pytest.approx([1] * len(race.question.options), abs=0.01)


def test_a_gear_is_worth_what_its_die_is():
    for shift, each in zip(CARE.race.question.options, forecast_answers(CARE.race, WIN), strict=True):
        assert np.array(each) == pytest.approx(np.array(forecast(CARE.race.taking(shift), WIN)), abs=1e-4)


def test_the_faces_that_crash_are_the_risk_of_a_gear():
    # From 1/16 a 29 or a 30 in 6th runs further past the corner than 3 tyres and a brake can pay for.
    faces = forecast_faces(GAMBLE.race.answer(GAMBLE.right), WIN)
    assert [roll for roll, each in faces.items() if each.out[0] == 1] == [29, 30]
    assert forecast_answers(GAMBLE.race, WIN)[-1].out[0] == pytest.approx(0.2, abs=0.02)


def test_crossing_the_line_first_is_certain_of_the_winners_points():
    race = last_lap(car("Ada", "0/46", 3), car("Rossi", "0/40", 3))
    third = forecast_answers(race, Aim((10, 6)))[-2]
    assert (third.win[0], third.place[0], third.rounds[0], third.points[0]) == pytest.approx((1, 1, 1, 10))
    assert third.points[1] == pytest.approx(6, abs=0.1)


def test_near_the_flag_a_move_is_judged_after_the_next_cars_roll():
    race = BLOCK.race
    answers = [move.answer for move in race.question.options]
    shut, left_open = (forecast_answers(race, WIN)[answers.index(move)] for move in BLOCK[1:])
    assert shut.rounds[1] > left_open.rounds[1] + 0.8
    assert left_open.rounds[1] == pytest.approx(2, abs=0.3)
