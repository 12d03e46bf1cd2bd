"""What release 0.2 wrote opens whole. See README.md before changing a value here."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime

import pytest
from icalendar import Calendar

from formulade import load_board, load_record
from formulade.championship.sheets import read_sheet
from formulade.library.careers import Careers
from formulade.library.driving_ratings import driving_history
from formulade.library.puzzles import Puzzles
from formulade.live import judging
from formulade.play import fairness
from formulade.play.game import Game
from formulade.play.game_record import open_record
from formulade.store.daily_laps import BOT, DailyLaps
from formulade.store.keys import digest_of
from formulade.web.startup.settings import Settings
from tests.released.release import Release, holds
from tests.web.online import Guest, events, play
from tests.web.racing import Player
from tests.web.services import CHAT, Services, chat_message, deliver

FILES = Release("0.2")
SETTINGS = Settings(members_only=True, webhook_hosts=(CHAT,))
ADA, BRUNO, ZOE, OPERATOR, REMOVED = (letter * 43 for letter in "AEIOU")
PIAZZA, RING = "84debccc33630ef35396072808062146", "cbb42816de65e116b526c1942ab6773d"
SEASON, CARDBOARD = "cf818e2e7b1d81179af471e56883412c", "7e0a2081cbe180da4f24be70ea6cefcf"
FINISHED, RUNNING = "1dc7407a3637a53f5b94a190bb706338", "dc67ed7d13e01fe86f136434d615865b"
TRIAL, DAILY = "89b6e294bdcbf5fd9c8976d98ee419d8", "e2fa01fb4a0f8235a1bec63f083f79f3"
UNJUDGED, QUICK = "6249c60f1e6f5b18ef50c14fb5afe1ab", "aee188a195f4e99719afeb7a8fd98075"
CAREER_RACE, DELETED = "1aabcf21f877a023c69a2f7731ffa7ea", "2495204ef93965ba0fa87d7516ddeb9b"
INVITATION = "-Fx4cfX8_9ZM6jTbm1KDlARu"
PUSH_KEY = "BOubdkySv-uUg-wOQN6Bt25zhVxa7v7bOIdCGq_xqDjM5FleXFNRx86JRe0mUC1-RY6TNNAM9jkFegSm_7IiEqI"
DAY = date(2026, 12, 6)
RESULTS = [
    ("Club night", "A", "Zoë", 1, "Blu", 0, False),
    ("Club night", "A", "Ada", 2, "Rosso", -1.5, True),
    ("Club night", "A", "Rossi", "DNF", "Giallo", 0, False),
    ("Club night", "B", "Dino", 1, "Blu", 0, False),
    ("Club night", "B", "Bruno", 2, "Rosso", 0, False),
    ("Piazza", "", "Ada", 1, "Rosso", 0, False),
    ("Piazza", "", "Rossi", 2, "Giallo", 0, False),
    ("Piazza", "", "Bruno", 3, "Rosso", 0, True),
]


def results_in(sheet):
    results = read_sheet(sheet)[0].results
    return [(r.race, r.table, r.driver, r.position, r.team, r.adjustment, r.pole) for r in results]


def test_the_files_are_as_they_were_written():
    assert FILES.digest == "de291b310fd23be9"


def test_the_race_replays_with_its_qualifying():
    race = load_record(FILES / "race.json")
    assert (race.question, race.round, len(race.log)) == (None, 14, 107)
    assert [(car.name, car.place, sum(car.wear.values())) for car in race.standings] == [
        ("Ada", 1, 15),
        ("Rossi", 2, 18),
        ("Bruno", 3, 10),
    ]
    laps = FILES.printed("replay", "race.json")["qualifying"]
    assert [(lap["name"], lap["score"]) for lap in laps] == [("Rossi", 12), ("Bruno", 12), ("Ada", 14)]


def test_the_time_trial_replays():
    race = load_record(FILES / "time-trial.json")
    assert (race.round, race.cars[0].status, race.cars[0].wear["fuel"]) == (11, "finished", 2)


@pytest.mark.parametrize(("name", "dice"), [("race.json", 76), ("time-trial.json", 11)])
def test_every_die_still_matches_its_seed(name, dice):
    verdict = FILES.printed("verify", name)
    assert (verdict["verified"], verdict["unverified"]) == (dice, 0)


@pytest.mark.parametrize(
    ("name", "facts"),
    [
        ("board.json", ("Piazza", 224, 10, ["Fontana", "Caffè"])),
        ("layout.json", ("Piazza", 224, 10, ["Fontana", "Caffè"])),
        ("bare-graph.json", ("Ring Road", 56, 10, [])),
        ("pictured-board.json", ("Ring Road", 56, 4, ["South"])),
    ],
)
def test_the_circuit_loads(name, facts):
    board = load_board(FILES / name)
    assert (board.name, len(board.cells), len(board.grid), list(board.corners)) == facts


@pytest.mark.parametrize("name", ["results.csv", "results.xlsx"])
def test_the_sheet_is_read(name):
    assert results_in((FILES / name).read_bytes()) == RESULTS


def test_finished_races_give_the_same_records(visitor):
    ada = visitor(ADA)
    assert FINISHED in ada.get("/").text
    assert holds(Guest(ada, FINISHED).record(), FILES.stored("race.json"))
    assert holds(Guest(ada, TRIAL).record(), FILES.stored("time-trial.json"))
    assert Player.of_record(ada, FILES.stored("race.json")).update["over"]
    assert Guest(ada, QUICK).prompt
    assert ada.post("/api/quick-race?number=0").json()["id"] == QUICK


def test_the_club_keeps_its_members_and_its_operator(visitor):
    assert holds(visitor(ZOE).get("/api/me").json(), {"name": "Zoë", "colour": "#ff7db8"})
    page = visitor(ZOE).get("/club").text
    assert all(each in page for each in ("Ada", "Bruno", SEASON, "1588"))
    assert visitor(REMOVED).get("/club").status_code == 403
    assert visitor(OPERATOR).post("/api/club/invitation").is_success


def test_the_ratings_stand_and_a_race_that_waited_is_judged(visitor, database, monkeypatch):
    ada = visitor(ADA)
    changes = [{"seat": 0, "rating": 1588, "change": 88}, {"seat": 1, "rating": 1412, "change": -88}]
    assert holds(ada.get(f"/api/races/{FINISHED}/results-ratings").json(), changes)
    drive = driving_history(database, digest_of(ADA)).drives[FINISHED]
    assert (round(drive.loss, 3), round(drive.par, 3), drive.mistakes) == (0.45, 0.517, {"line": 2})
    assert "1588" in ada.get("/me").text
    assert ada.get(f"/api/races/{UNJUDGED}/driving-rating").json()["due"]
    with ThreadPoolExecutor(1) as here:
        monkeypatch.setattr(judging, "JUDGING_JOBS", here)
        assert judging.judge_next(database, threading.Event())
    assert list(driving_history(database, digest_of(ADA)).drives) == [FINISHED, UNJUDGED]


def test_a_mistake_is_still_a_puzzle(visitor, database):
    bruno = visitor(BRUNO)
    page = bruno.get("/puzzles")
    assert "Piazza" in page.text
    verdict = bruno.post(f"/api{page.url.path}/answer", json={"answer": {"gear": 5}}).json()
    assert (verdict["given"]["grade"], verdict["counted"]) == ("good", True)
    assert Puzzles(database, digest_of(BRUNO)).progress().unsolved == 1
    assert Puzzles(database, digest_of(ADA)).progress().solved == 1


def test_the_daily_lap_keeps_its_place_and_its_dice(visitor, database):
    ada, laps = visitor(ADA), DailyLaps(database)
    assert [laps.find(DAY, person).result.score for person in (digest_of(ADA), BOT)] == [24, 20]
    assert "Bruno" in ada.get(f"/daily?day={DAY}").text
    record = Guest(ada, DAILY).record()
    board, setup, actions = open_record(record)
    verdict = fairness.verify(record, Game.begin(board, setup, fairness.seed_of(record)), actions)
    assert (record["dice"]["daily"], verdict.verified, verdict.unverified) == (str(DAY), 23, 0)


def test_the_career_goes_on(visitor, database):
    zoe, (past,) = visitor(ZOE), Careers(database, digest_of(ZOE)).get().past
    assert (past.level, past.place, past.points, past.wins, past.passed) == ("rookie", 4, 10, 1, False)
    assert f"/seasons/{past.id}" in zoe.get("/career").text
    assert zoe.get(f"/races/{DELETED}").url.path == f"/seasons/{past.id}"
    race = Player(zoe, zoe.post("/api/career/race"))
    assert (race.id, bool(race.prompt)) == (CAREER_RACE, True)


def test_the_season_keeps_its_tables_dates_and_co_organiser(visitor):
    bruno, path = visitor(BRUNO), f"/seasons/{SEASON}"
    assert "Coppa Città" in bruno.get("/seasons").text
    assert results_in(bruno.get(f"/api{path}/results.csv").content) == RESULTS
    calendar = Calendar.from_ical(bruno.get(f"{path}/calendar.ics").content)
    assert [event.start for event in calendar.events] == [
        datetime(2026, 11, 12, 19, 30, tzinfo=UTC),
        date(2026, 12, 10),
        datetime(2027, 1, 14, 19, 30, tzinfo=UTC),
    ]
    assert visitor(ZOE).get(f"{path}/edit").status_code == 403
    assert visitor(ADA).delete(f"/api/circuits/{RING}").is_success
    line_up = [{"driver": "Bruno"}, {"driver": "Zoë"}]
    race = Player(bruno, bruno.post(f"/api{path}/rounds/3/race", json={"line_up": line_up}))
    assert race.update["round_clock"] == {
        "hour": 20,
        "minute": 0,
        "zone": "Europe/Rome",
        "skip_weekends": True,
    }
    assert bruno.get(f"/races/{race.id}/picture").headers["content-type"] == "image/webp"


def test_the_online_race_goes_on_by_its_orders_and_tells_of_it(visitor):
    ada, bruno = Guest(visitor(ADA), RUNNING), Guest(visitor(BRUNO), RUNNING)
    (services := Services()).serve(ada.client.app)
    assert (ada.update["seats"], bruno.update["seats"], bruno.prompt["kind"]) == ([0], [1], "gear")
    assert [(ada.car(seat)["cell"], ada.car(seat)["gear"]) for seat in (0, 1)] == [("R5", 2), ("L75", 1)]
    assert [(said["who"], said["text"]) for said in events(ada, "chat")] == [
        ("Bruno", "In bocca al lupo! 🏁")
    ]
    assert holds(ada.update["orders"], [{"round": 3, "gear": 3, "moves": ["L13", "R9", "M11", "L12"]}])
    assert (bruno.update["orders"], ada.update["unrated"]) == ([], None)
    play(bruno, answers=2)
    ada.look()
    assert (ada.car(0)["cell"], ada.car(0)["gear"]) == ("L13", 3)
    assert bruno.client.post("/api/push/key").json()["key"] == PUSH_KEY
    deliver(ada.client, 3)
    assert "<@10000000000000000>" in chat_message(services.take(CHAT)[-1])[0]["content"]
    assert services.take("https://fcm.googleapis.com/")
    assert INVITATION in ada.client.post(f"{ada.path}/invitation").json()["link"]


def test_the_race_on_cardboard_goes_on(visitor):
    path = f"/api/cardboard/{CARDBOARD}"
    view = visitor(BRUNO).get(path).json()
    assert holds(view, {"stage": "race", "mine": [1], "seen": 7, "awaited": {"seat": 2, "purpose": "start"}})
    roll = {"type": "roll", "seat": 2, "purpose": "start", "value": 10}
    assert visitor(ADA).post(f"{path}/actions", json={"seen": 7, "action": roll}).json()["seen"] == 8


def test_the_preset_the_circuits_and_the_best_lap_are_their_owners(visitor):
    ada = visitor(ADA)
    options = {"weather": "rain", "rules": {"book": "formula-d"}}
    assert holds(ada.get("/api/presets").json(), [{"name": "Wet Sunday", "options": options}])
    assert holds(ada.get(f"/api/circuits/{PIAZZA}/file").json(), FILES.stored("layout.json"))
    assert holds(ada.get(f"/api/circuits/{RING}/file").json(), FILES.stored("pictured-board.json"))
    trial = Player(ada, ada.post("/api/time-trials", json={"circuit": PIAZZA, "name": "Ada"}))
    assert holds(trial.frames[0]["changes"]["ghost"], {"name": "Ada", "score": 12})


@pytest.mark.parametrize("upgraded", ["database"], indirect=True)
def test_a_board_brings_its_picture(visitor):
    zoe = visitor(ZOE)
    for name in ("bare-graph.json", "pictured-board.json"):
        brought = zoe.post("/api/circuits/file", content=(FILES / name).read_bytes()).json()
        assert zoe.get(brought["picture"]["url"]).headers["content-type"] == "image/webp"
