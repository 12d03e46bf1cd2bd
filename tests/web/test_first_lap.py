import pytest

from formulade.circuits.lookup import built_in
from formulade.play.first_lap import CIRCUIT, LESSONS, school
from formulade.play.lesson import Attempt

MISTAKES = {
    "gears": {"braked", "missed"},
    "corners": {"braked", "overshot", "skipped"},
    "overshoot": {"braked", "overshot"},
    "braking": {"overshot", "spun"},
    "overtaking": {"braked", "missed", "skipped"},
    "stops": {"braked", "overshot", "skipped"},
    "pits": {"braked", "missed"},
    "flag": {"braked", "missed", "skipped"},
}


def endings(lesson, answers=()):
    """Every way that a lesson can go."""
    attempt = Attempt(built_in(CIRCUIT), school("Ada"), lesson, answers)
    if attempt.over:
        yield attempt
        return
    assert attempt.wanted(), f"There is no right answer after {answers}."
    for option in attempt.game.asking.options:
        for ending in endings(lesson, (*answers, option.answer)):
            assert ending.mistake or option.answer in attempt.wanted()
            yield ending


@pytest.mark.parametrize("name", LESSONS)
def test_whatever_is_picked_a_lesson_is_passed_or_names_the_mistake(name):
    assert {ending.mistake for ending in endings(LESSONS[name])} == {None, *MISTAKES[name]}


@pytest.mark.parametrize(
    ("name", "learnt"),
    [
        ("gears", lambda car, race: car.gear == 2),
        ("corners", lambda car, race: car.stops == 1 and car.wear == car.build),
        ("overshoot", lambda car, race: 0 < car.wear["tyres"] < 6 and car.wear["brakes"] == 3),
        ("braking", lambda car, race: car.stops == 1 and car.wear["brakes"] < 3),
        ("overtaking", lambda car, race: race.standings[0] == car),
        ("stops", lambda car, race: car.stops == 2),
        ("pits", lambda car, race: car.wear["tyres"] == 6),
        ("flag", lambda car, race: car.place == 1),
    ],
)
def test_every_way_to_pass_shows_the_idea(name, learnt):
    races = [ending.game.weekend.race for ending in endings(LESSONS[name]) if not ending.mistake]
    assert {learnt(race.cars[0], race) for race in races} == {True}


@pytest.mark.parametrize(
    ("name", "answers", "status", "cause"),
    [
        ("flying", [], 404, "no such lesson"),
        ("corners", [{"gear": 6}], 422, "can't take gear 6"),
        ("corners", [{"die": 3}], 422, "waiting for a “gear”"),
        ("corners", [{"gear": 5}, {"gear": 4}], 422, "lesson is over"),
        ("corners", [{"gear": 4}] * 11, 422, "answers"),
    ],
)
def test_bad_answers_are_refused(client, name, answers, status, cause):
    reply = client.post(f"/api/lessons/{name}", json={"answers": answers})
    assert reply.status_code == status
    assert cause in reply.json()["error"]


def test_retiring_ends_a_lesson_unpassed(client):
    reply = client.post("/api/lessons/overtaking", json={"answers": [{"retire": True}]}).json()
    assert (reply["prompt"], reply["mistake"]) == (None, "out")


def test_the_first_race_is_one_forgiving_lap_against_rookies(client):
    race = client.app.state.races.game(client.post("/api/first-race").json()["id"])
    assert race.drivers == ("person", "rookie", "rookie", "rookie")
    assert (race.weekend.setup.laps, race.weekend.rules.forgiving) == (1, True)
