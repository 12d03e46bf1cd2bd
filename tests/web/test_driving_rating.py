import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from formulade.bots.coaching.rating import PLACES, Drive
from formulade.errors import BusyError
from formulade.library.driving_ratings import (
    MOST_DRIVES,
    driving_history,
    driving_rating,
    driving_ratings,
    note_drive,
)
from formulade.library.puzzles import Puzzles
from formulade.live import judging
from formulade.live.race import now
from formulade.store.judgings import Judgings
from formulade.store.keys import digest_of
from formulade.workers.pool import busy
from tests.web.racing import Player, flat_out

BOTS = [{"name": name, "colour": "#1f6fe5", "driver": "rookie"} for name in "BCDEF"]
SEATS = [{"name": "Ada", "colour": "#e0262d"}, *BOTS]


@pytest.fixture(autouse=True)
def no_workers(monkeypatch):
    with ThreadPoolExecutor(1) as here:
        monkeypatch.setattr(judging, "JUDGING_JOBS", here)
        yield


@pytest.fixture
def ada(client):
    return digest_of(client.headers["Authorization"].split()[1])


@pytest.fixture
def judge(database):
    return lambda: judging.judge_next(database, threading.Event())


def crashed(client, hint=False):
    """Ada takes the highest gear until she is out, and the bots have yet to finish."""
    player = Player.of_setup(client, {"circuit": "monza", "laps": 1, "seats": SEATS, "coach": True})
    while prompt := player.prompt:
        if hint and prompt["kind"] == "move":
            assert client.get(f"{player.path}/advice").is_success
            hint = False
        player.answer(**flat_out(prompt))
    assert player.car(0)["status"] == "out"
    assert not player.update["over"]
    return player


def finished(client):
    (player := crashed(client)).watch_to_the_end()
    return player


def change(player, client=None):
    return (client or player.client).get(f"{player.path}/driving-rating").json()


def test_a_finish_is_judged_once_and_shown_to_its_driver_alone(client, stranger, database, ada, judge):
    first = finished(client)
    assert (change(first)["due"], change(first, stranger())["due"]) == (True, False)
    assert (judge(), judge()) == (True, False)
    rating, level, provisional = driving_rating(database, ada)
    assert (rating < PLACES["rookie"], level, provisional) == (True, "rookie", True)
    assert change(first) == {
        "due": False,
        "rating": rating,
        "change": None,
        "provisional": True,
        "level": level,
    }
    assert change(first, stranger())["rating"] is None
    assert Puzzles(database, ada).progress().unsolved

    second = finished(client)
    judge()
    assert change(second)["change"] == driving_rating(database, ada).rating - rating
    assert change(first)["rating"] == rating
    assert driving_ratings(database, [ada, "nobody"]) == {ada: driving_rating(database, ada)}


def test_neither_deleting_the_race_nor_closing_the_page_dodges_it(client, database, ada, judge, pass_time):
    assert client.delete(finished(client).path).is_success
    left = crashed(client)
    assert (judge(), judge()) == (True, False)
    pass_time(121)
    assert judge()
    assert len((history := driving_history(database, ada)).drives) == 2
    left.watch_to_the_end()
    assert judge()
    assert driving_history(database, ada) == history


def test_a_race_with_a_hint_gives_puzzles_but_no_rating(client, database, ada, judge):
    (player := crashed(client, hint=True)).watch_to_the_end()
    assert change(player)["due"] is False
    assert (judge(), judge()) == (True, False)
    assert driving_rating(database, ada) is None
    assert Puzzles(database, ada).progress().unsolved


def test_a_race_that_stops_counting_leaves_the_rating(database):
    with database.begin() as db:
        for race, drive in (("one", Drive(4, 4, {})), ("two", Drive(0, 4, {})), ("two", None)):
            note_drive(db, "ada", race, drive)
    assert driving_rating(database, "ada") == (1200, "rookie", True)


def test_a_process_that_dies_is_relieved_and_its_late_result_is_dropped(
    client, database, ada, judge, pass_time
):
    finished(client)
    judgings = Judgings(database)
    due = judgings.oldest_due(now())
    claimed = judgings.put_off(due, now() + 200_000, 1)
    assert judgings.put_off(due, now() + 200_000, 1) is None
    assert not judge()
    pass_time(201)
    assert judge()
    assert driving_rating(database, ada)
    assert not judgings.close(claimed)


def test_a_race_that_always_fails_is_given_up_and_blocks_no_other(client, judge, pass_time, monkeypatch):
    def kill_the_worker(_):
        raise busy()

    player = finished(client)
    monkeypatch.setattr(judging, "judge_race", kill_the_worker)
    for _ in range(3):
        with pytest.raises(BusyError):
            judge()
        assert Judgings(client.app.state.database).oldest_due(now()) is None
        pass_time(201)
    assert judge()
    assert change(player) == {"due": False, "rating": None, "change": None, "provisional": False, "level": ""}


def test_the_page_names_the_commonest_recent_mistake(client, database, ada):
    assert "Finish a race without hints" in client.get("/me").text
    with database.begin() as db:
        for race in range(MOST_DRIVES + 1):
            mistakes = {"line": 9} if race <= MOST_DRIVES - 10 else {"wear": 1, "low_gear": 2}
            note_drive(db, ada, str(race), Drive(4, 4, mistakes))
    assert list(driving_history(database, ada).drives) == [str(n + 1) for n in range(MOST_DRIVES)]
    page = client.get("/me").text
    assert all(words in page for words in (">1200<", "Too low a gear", "20 times", 'data-level="rookie"'))
    assert "It is provisional" not in page
