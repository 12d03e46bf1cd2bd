import threading
from concurrent.futures import Future, ThreadPoolExecutor

import pytest

from formulade import new_race
from formulade.bots.evaluator.evaluation import evaluate
from formulade.live import chances
from formulade.records.reader import read_record
from formulade.records.writer import record_of
from formulade.web.startup.app import make_app
from formulade.web.startup.settings import Settings
from formulade.workers.pool import busy
from tests.bots.studies import driven
from tests.web.online import asked, in_the_lobby, play, started
from tests.web.permissions import Club
from tests.web.racing import Player, mid_race, set_up


@pytest.fixture
def jobs(monkeypatch):
    """Runs them in this process, and lists how many frames each was given."""
    given = []

    def submit(work, known, record, frames):
        given.append(len(frames))
        (future := Future()).set_result(work(known, record, frames))
        return future

    monkeypatch.setattr(chances.CHANCE_JOBS, "submit", submit)
    return given


def of(player, client=None, **query):
    reply = (client or player.client).get(f"{player.path}/chances", params=query)
    assert reply.status_code == 200, reply.text
    return reply.json()


def take_a_turn(player):
    player.answer(gear=player.prompt["options"][-1]["gear"])
    player.move()


def test_a_worker_gives_each_turn_of_a_record_its_chances(client, monkeypatch):
    record = record_of(race := driven(new_race("monza", ["Ada", "Bruno"], laps=1), seed=1, slips=0.3))
    player = Player.of_record(client, record)
    monkeypatch.setattr(chances, "evaluate", lambda race: pytest.fail("It ran in the server."))
    reply = of(player)
    turns, frames = reply["turns"], enumerate(player.frames)
    ends = [n for n, frame in frames if any(event["type"] in ("turn", "flag") for event in frame["events"])]
    assert (reply["seen"], [turn["frame"] for turn in turns]) == (len(player.frames), ends)
    assert [turn["seat"] for turn in turns[:3]] == [None, 0, 1]
    assert turns[-1]["win"] == [float(car.place == 1) for car in race.cars]
    then = read_record({**record, "log": record["log"][: turns[9]["entry"]]})
    assert turns[9]["win"] == pytest.approx(list(evaluate(then).win), abs=0.001)
    assert any(turn["swing"] for turn in turns)


def test_it_is_worked_out_only_when_asked_for_once_and_for_what_is_new(client, stranger, new_client, jobs):
    player = Player.of_record(client, mid_race())
    take_a_turn(player)
    assert jobs == []
    first = of(player)
    assert of(player, stranger()) == first
    take_a_turn(player)
    later = of(player, seen=first["seen"])
    assert jobs == [first["seen"], later["seen"] - first["seen"]]
    assert [len(first["turns"]), len(later["turns"])] == [3, 2]
    assert of(player, new_client())["turns"] == first["turns"] + later["turns"]


def test_those_who_ask_meanwhile_share_the_job(client, monkeypatch):
    player, job, asking, jobs = Player.of_record(client, mid_race()), Future(), threading.Semaphore(0), []
    up_to = chances.ChanceKeeper.up_to
    monkeypatch.setattr(chances.CHANCE_JOBS, "submit", lambda *_: jobs.append(job) or job)
    monkeypatch.setattr(chances.ChanceKeeper, "up_to", lambda *given: (up_to(*given), asking.release())[0])
    with ThreadPoolExecutor() as pool:
        replies = [pool.submit(of, player) for _ in range(3)]
        assert all(asking.acquire(timeout=20) for _ in replies)
        take_a_turn(player)
        job.set_result({"seen": 1, "turns": []})
        assert ([reply.result()["seen"] for reply in replies], len(jobs)) == ([1, 1, 1], 1)


def test_a_job_that_fails_loses_nothing(client, jobs, monkeypatch):
    player = Player.of_record(client, mid_race())
    first = of(player)
    take_a_turn(player)
    (failed := Future()).set_exception(busy())
    with monkeypatch.context() as patch:
        patch.setattr(chances.CHANCE_JOBS, "submit", lambda *_: failed)
        assert client.get(f"{player.path}/chances").status_code == 503
    assert jobs == [first["seen"]]
    assert len(of(player)["turns"]) == 3
    assert sum(jobs) == len(player.frames)


def test_a_move_that_is_taken_back_leaves_the_chances(client, new_client, jobs):
    player = Player.of_record(client, mid_race(rival="person"))
    take_a_turn(player)
    start, undone = of(player)["turns"]
    player.send("take-back")
    assert of(player)["turns"] == [start]
    player.move(-1)
    _, made = of(player)["turns"]
    assert made["frame"] == len(player.frames) - 1 > undone["frame"]
    assert of(player, new_client())["turns"] == [start, made]


def test_a_rewind_leaves_only_the_turns_before_it(client, stranger, jobs):
    host, guest = started(client, stranger())
    play(host, guest, answers=8)
    before, (to, _, _) = of(host)["turns"], host.update["rewinds"][1]
    host.send("rewind", to=to)
    guest.look()
    guest.send("vote", proposal=guest.update["proposals"][0]["number"], agree=True)
    assert of(host)["turns"] == [turn for turn in before if turn["frame"] <= to] != before


def test_orders_and_an_early_roll_change_nothing(client, stranger, new_client, jobs):
    host, guest = started(client, stranger())
    before, waiting = of(host), guest if asked(host, guest) is host else host
    waiting.send("orders", answer={"gear": 1})
    assert waiting.update["orders"][0]["rolls"]
    assert of(waiting, new_client()) == before


def test_a_race_without_the_coach_gives_nobody_any_until_it_is_over(client, stranger, jobs):
    player = Player.of_record(client, mid_race(rival="person", coach=False))
    for someone in (client, stranger()):
        refusal = someone.get(f"{player.path}/chances")
        assert (refusal.status_code, "without the coach" in refusal.text, jobs) == (422, True, [])
    player.answer(retire=True)
    player.answer(retire=True)
    assert of(player, stranger())["turns"][-1]["win"] == [0, 0]


def test_in_a_club_whoever_has_the_link_may_follow_them_to_the_end(database, jobs):
    club = Club(make_app(database, Settings(members_only=True)))
    player, stranger = Player.of_record(club.host, mid_race()), club.visitor()
    # More often than a stranger may ask for heavy work.
    assert [len(of(player, stranger)["turns"]) for _ in range(12)] == [1] * 12
    assert len(jobs) == 1


def test_there_are_none_in_the_lobby_or_in_qualifying(client, jobs):
    host, _ = in_the_lobby(client)
    player = Player.of_setup(client, set_up("Ada", "Bruno", grid="timed"))
    player.answer(ready=True)
    assert of(host) == of(player) == {"seen": 0, "turns": []}
    assert jobs == []


def test_the_laps_of_qualifying_are_no_turns_of_the_race(client, jobs):
    player = Player.of_setup(client, set_up("Ada", "Bruno", grid="timed"))
    while player.prompt["purpose"] != "race":
        play(player)
    player.answer(ready=True)
    lights = next(n for n, frame in enumerate(player.frames) if {"type": "lights"} in frame["events"])
    assert of(player)["turns"][0]["frame"] == lights


def test_a_lone_car_has_its_chance_of_finishing(client, jobs):
    record = mid_race()
    player = Player.of_record(client, {**record, "cars": record["cars"][:1]})
    ((chance,),) = [turn["win"] for turn in of(player)["turns"]]
    assert 0.8 < chance <= 1


@pytest.mark.parametrize("seen", [-1, "x"])
def test_seen_must_be_a_count(client, seen):
    assert client.get(f"{Player.of_record(client, mid_race()).path}/chances?seen={seen}").status_code == 422
