"""What release 0.1 wrote opens whole. See README.md before changing a value here."""

import pytest

from formulade import load_board, load_record
from formulade.championship.results import Result
from formulade.championship.sheets import read_sheet
from tests.released.release import Release, holds
from tests.web.online import Guest, events, play
from tests.web.racing import Player

FILES = Release("0.1")
ADA, BRUNO = "A" * 43, "E" * 43
CIRCUIT, SEASON = "a8c3554632e0f70eb2fba549320818e0", "573dc4d31c47fe3581b2cbc864a9faa4"
FINISHED, RUNNING = "a650ce901f7c0b48b22c6bec06a72338", "f1b64fae4ebf3b89a10c6d0590761aca"
TRIAL, INVITATION = "4526ad1500dcb0e0922b24db17e80c28", "ZrhKmYzCMjX3ESwVu77idoJY"
RESULTS = [
    Result("Piazza", "Rossi", 1, "Rosso"),
    Result("Piazza", "Ada", 2, "Rosso"),
    Result("Piazza", "Zoë", 3, "Blu"),
    Result("Kitchen table", "Zoë", 1, "Blu"),
    Result("Kitchen table", "Ada", 2, "Rosso", -1.5, "Jumped the start"),
    Result("Kitchen table", "Rossi", "DNF", "Rosso"),
]


def test_the_files_are_as_they_were_written():
    assert FILES.digest == "e2efa75202df14f5"


def test_the_race_replays_with_its_qualifying():
    race = load_record(FILES / "race.json")
    assert (race.question, race.round, len(race.log)) == (None, 16, 157)
    assert [(car.name, car.place, sum(car.wear.values())) for car in race.standings] == [
        ("Rossi", 1, 12),
        ("Ada", 2, 12),
        ("Zoë", 3, 10),
    ]
    laps = FILES.printed("replay", "race.json")["qualifying"]
    assert [(lap["name"], lap["score"]) for lap in laps] == [("Rossi", 12), ("Ada", 18), ("Zoë", 19)]


def test_the_time_trial_replays():
    race = load_record(FILES / "time-trial.json")
    assert (race.round, race.cars[0].status, race.cars[0].wear["tyres"]) == (9, "finished", 4)


@pytest.mark.parametrize(("name", "dice"), [("race.json", 92), ("time-trial.json", 9)])
def test_every_die_still_matches_its_seed(name, dice):
    verdict = FILES.printed("verify", name)
    assert (verdict["verified"], verdict["unverified"]) == (dice, 0)


@pytest.mark.parametrize("name", ["board.json", "layout.json"])
def test_the_circuit_loads(name):
    board = load_board(FILES / name)
    assert (board.name, len(board.cells), len(board.grid), len(board.boxes)) == ("Piazza", 224, 10, 10)
    assert [(c.name, c.stops) for c in board.corners.values()] == [("Fontana", 1), ("Caffè", 2)]


@pytest.mark.parametrize("name", ["results.csv", "results.xlsx"])
def test_the_sheet_is_read(name):
    assert read_sheet((FILES / name).read_bytes())[0].results == RESULTS


def test_finished_races_give_the_same_records(visitor):
    ada = visitor(ADA)
    assert FINISHED in ada.get("/").text
    assert holds(Guest(ada, FINISHED).record(), FILES.stored("race.json"))
    assert holds(Guest(ada, TRIAL).record(), FILES.stored("time-trial.json"))
    assert Player.of_record(ada, FILES.stored("race.json")).update["over"]


def test_the_online_race_goes_on_where_it_was(visitor):
    ada, bruno = Guest(visitor(ADA), RUNNING), Guest(visitor(BRUNO), RUNNING)
    assert (ada.update["seats"], bruno.update["seats"], bruno.prompt["kind"]) == ([0], [1], "move")
    assert [(ada.car(seat)["cell"], ada.car(seat)["gear"]) for seat in (0, 1)] == [("L13", 2), ("R9", 4)]
    assert [(said["who"], said["text"]) for said in events(ada, "chat")] == [
        ("Bruno", "In bocca al lupo! 🏁"),
        ("Ada", "Crepi!"),
    ]
    bruno.send("free-seat", seat=1)
    bruno.send("join", invitation=INVITATION)
    before = len(bruno.frames)
    play(ada, bruno, answers=2)
    assert len(bruno.frames) >= before + 2


def test_the_season_keeps_its_results_and_its_calendar(visitor):
    ada = visitor(ADA)
    assert "Coppa Città" in ada.get("/seasons").text
    assert FINISHED in ada.get(f"/seasons/{SEASON}/rounds/1/result").text
    exported = read_sheet(ada.get(f"/api/seasons/{SEASON}/results.csv").content)[0].results
    assert [result._replace(pole=False) for result in exported] == RESULTS
    assert ada.get(f"/seasons/{SEASON}/rounds/3/line-up", follow_redirects=False).status_code == 200


def test_the_preset_the_circuit_and_the_best_lap_are_their_owners(visitor):
    ada = visitor(ADA)
    options = {"weather": "rain", "grid": "timed", "rules": {"slipstream": True, "compounds": True}}
    assert holds(ada.get("/api/presets").json(), [{"name": "Wet Sunday", "options": options}])
    assert visitor(BRUNO).get("/api/presets").json() == []
    assert holds(ada.get(f"/api/circuits/{CIRCUIT}/file").json(), FILES.stored("layout.json"))
    trial = Player(ada, ada.post("/api/time-trials", json={"circuit": CIRCUIT, "name": "Ada"}))
    assert holds(trial.frames[0]["changes"]["ghost"], {"name": "Ada", "score": 11})
