import json
from pathlib import Path

import pytest

from formulade import BadFileError, IllegalAnswerError, load_board, read_record
from formulade.engine.timing import Timing
from formulade.play.actions import TakeBack
from formulade.play.autoplay import automatic_answer
from formulade.play.game import Game
from formulade.play.game_record import open_record, record_of_game
from formulade.play.setup import Setup
from formulade.play.weekend import Weekend

BOARD = load_board(Path(__file__).parents[1] / "cases" / "proving-ground.json")


def setup(*drivers, **fields):
    seats = [{"name": "ABCD"[n], "colour": "#e0262d", "driver": driver} for n, driver in enumerate(drivers)]
    return Setup.model_validate({"laps": 1, "grid": "timed", "seats": seats, **fields})


def run(game):
    while not (game.over or game.asking):
        game = game.after(automatic_answer(game))
    return game


def start_lap(weekend):
    return weekend.answer({"tyres": "hard"}).answer({"ready": True})


@pytest.fixture(scope="module")
def bots_weekend():
    return run(Game.begin(BOARD, setup("club", "club", "club", weather=None, rules={"compounds": True}), "s"))


@pytest.fixture(scope="module")
def good_lap():
    lap = run(Game.begin(BOARD, setup("club", trial=True), "s")).weekend.lap
    assert not lap.timing.out
    return lap


def drive(weekend, lap, milliseconds):
    weekend = start_lap(weekend)
    for n, entry in enumerate(lap.race.log):
        weekend = weekend.answer(entry, 0 if n else milliseconds)
    return weekend


def test_the_score_is_rolls_plus_wear_plus_whole_minutes():
    assert Timing(17, 3, 119_999, False).score == 21
    assert Timing(17, 3, 120_000, False).score == 22


def test_a_lap_starts_from_pole_with_no_start_roll_and_counts_as_it_goes():
    weekend = start_lap(Weekend.begin(BOARD, setup("person", "person")))
    assert (weekend.cars[0].cell.id, weekend.waiting.kind) == ("L160", "gear")
    for entry in ({"gear": 1}, {"die": 2}, {"move": "L1"}, {"gear": 2}):
        weekend = weekend.answer(entry, 20_000)
    assert weekend.lap.timing == Timing(rolls=1, wear=1, milliseconds=80_000, out=False)
    assert weekend.answer({"die": 3}).lap.timing.score == 4


def test_a_finished_lap_counts_every_die(good_lap):
    assert good_lap.timing.rolls == sum("die" in entry for entry in good_lap.race.log)


def test_a_tie_goes_to_the_shorter_time_and_a_car_that_is_out_starts_last(good_lap):
    weekend = start_lap(Weekend.begin(BOARD, setup("person", "person", "person"))).answer({"retire": True})
    weekend = drive(drive(weekend, good_lap, 50_000), good_lap, 40_000)
    assert weekend.grid == (2, 1, 0)
    assert [car.cell.id for car in weekend.cars] == ["L157", "R159", "L160"]
    assert all(car.racing and car.wear == car.build for car in weekend.cars)


def test_with_the_clock_off_the_black_die_parts_a_tie(good_lap):
    weekend = Weekend.begin(BOARD, setup("person", "person", clock=False))
    weekend = drive(drive(weekend, good_lap, 500_000), good_lap, 1)
    assert weekend.laps[0].timing == weekend.laps[1].timing
    assert weekend.answer({"die": 9}).answer({"die": 4}).grid == (1, 0)


def test_the_weather_is_rolled_for_qualifying_and_again_for_the_race(good_lap):
    weekend = Weekend.begin(BOARD, setup("person", weather=None))
    assert start_lap(weekend.answer({"die": 1})).lap.race.raining
    weekend = drive(weekend.answer({"die": 6}), good_lap, 0).answer({"ready": True})
    assert (weekend.qualifying_weather, weekend.waiting.purpose) == ("changeable", "forecast")
    assert weekend.answer({"die": 5}).answer({"tyres": "hard"}).race.raining


def test_a_given_grid_needs_no_roll():
    weekend = Weekend.begin(BOARD, setup("person", "person", "person", grid="given", grid_order=[2, 0, 1]))
    assert [car.cell.id for car in weekend.cars] == ["R159", "L157", "L160"]


def test_the_stopwatch_leaves_out_the_animation_but_not_for_ever():
    game = run(Game.begin(BOARD, setup("person", own_dice=True), "s"))
    game = run(game.after(game.by_person({"ready": True}, now=1_000_000)))
    assert game.clocks.stopwatch(0).shown(1_001_500).elapsed(1_010_000) == 8_500
    assert game.clocks.stopwatch(0).shown(1_001_500).shown(1_009_000).elapsed(1_010_000) == 8_500
    assert game.time_on_the_clock(1_010_000) == 6_000
    game = game.after(game.by_person({"die": 2}, now=1_010_000))
    assert game.time_on_the_clock(1_011_000) == 6_000
    game = game.after(game.by_person({"move": "L2"}, now=1_011_000))
    with pytest.raises(IllegalAnswerError, match="no move to take back"):
        game.after(TakeBack())


def test_bots_take_a_believable_time(bots_weekend):
    times = [lap.timing.milliseconds for lap in bots_weekend.weekend.laps]
    assert len(set(times)) == 3
    assert all(30_000 < time < 180_000 for time in times)


def test_the_whole_weekend_replays_from_its_record(bots_weekend):
    record = json.loads(json.dumps(record_of_game(bots_weekend)))
    board, opened, actions = open_record(record)
    game = Game.begin(board, opened, "another seed")
    for action in actions:
        game = game.after(action)
    assert json.loads(json.dumps(record_of_game(game))) | {"dice": record["dice"]} == record
    for lap in record["weekend"]["qualifying"]:
        assert read_record({**lap, "board": record["board"]}).question is None


def test_an_illegal_qualifying_lap_is_named(bots_weekend):
    record = json.loads(json.dumps(record_of_game(bots_weekend)))
    record["weekend"]["qualifying"][1]["log"][1] = {"die": 3}
    with pytest.raises(BadFileError, match="B’s qualifying lap, entry 2: This die shows 1 to 2"):
        open_record(record)
