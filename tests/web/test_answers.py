from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.web.racing import Player, mid_race, set_up


@pytest.fixture
def ada(client):
    return Player.of_record(client, mid_race())


def test_a_repeated_answer_is_refused(ada):
    assert ada.attempt("answer", answer={"gear": 2}).status_code == 200
    before = ada.stored()
    again = ada.attempt("answer", answer={"gear": 2})
    assert again.status_code == 409
    assert "moved on" in again.json()["error"]
    assert ada.stored() == before


@pytest.mark.parametrize("off_by", [-1, 1])
def test_an_answer_to_another_moment_is_refused(ada, off_by):
    assert ada.attempt("answer", answer={"gear": 2}, seen=len(ada.frames) + off_by).status_code == 409


def test_one_of_many_simultaneous_answers_is_taken(ada):
    with ThreadPoolExecutor(8) as pool:
        codes = pool.map(lambda _: ada.attempt("answer", answer={"gear": 2}).status_code, range(8))
    assert sorted(codes) == [200] + [409] * 7
    assert sum("gear" in entry for entry in ada.record()["log"]) == 1


def test_two_servers_on_one_database_cannot_both_take_a_turn(ada, new_client):
    other = new_client()
    seen = len(other.get(ada.path).json()["frames"])
    ada.answer(gear=2)
    assert other.post(f"{ada.path}/answer", json={"seen": seen, "answer": {"gear": 3}}).status_code == 409
    assert other.get(ada.path).json() == ada.stored()


@pytest.mark.parametrize(
    "answer",
    [{"gear": 6}, {"gear": "2"}, {"gear": True}, {"gear": [2]}, {"die": 4}, {"move": "nowhere"}, {}, 7, None],
)
def test_an_illegal_answer_changes_nothing(ada, answer):
    before = ada.stored()
    refusal = ada.attempt("answer", answer=answer)
    assert refusal.status_code == 422
    assert refusal.json()["error"]
    assert ada.stored() == before


def test_a_die_sent_along_with_a_gear_is_not_the_roll(ada):
    ada.attempt("answer", answer={"gear": 2, "die": 30})
    assert {"die": 30} not in ada.record()["log"]


def test_a_move_is_taken_back_after_the_bot_answered_and_the_dice_stay(ada):
    ada.answer(gear=2)
    choice, log = ada.prompt, ada.record()["log"]
    ada.move()
    played = ada.record()["log"]
    assert any("gear" in entry for entry in played[len(log) :])
    for _ in range(3):
        ada.send("take-back")
        assert (ada.prompt["options"], ada.record()["log"]) == (choice["options"], log)
        ada.move()
        assert ada.record()["log"] == played
    assert len(ada.record()["take_backs"]) == 3


def test_nothing_is_taken_back_once_a_gear_is_rolled(ada):
    ada.answer(gear=2)
    assert ada.attempt("take-back").status_code == 422
    ada.move()
    ada.answer(gear=2)
    assert ada.update["take_back"] is None
    assert "never be made again" in ada.attempt("take-back").json()["error"]


def test_own_dice_are_typed_checked_or_left_to_the_server(client):
    ada = Player.of_record(client, mid_race(own_dice=True))
    ada.answer(gear=2)
    assert (ada.prompt["kind"], ada.prompt["faces"]) == ("die", [2, 3, 4])
    assert ada.attempt("answer", answer={"die": 5}).status_code == 422
    ada.answer(die=4)
    assert ada.record()["log"] == [{"gear": 2}, {"die": 4}]
    ada.move()
    ada.answer(gear=2)
    ada.answer(die=None)
    assert ada.record()["log"][-1]["die"] in (2, 3, 4)


def test_the_grid_follows_the_typed_black_die(client):
    table = Player.of_setup(client, set_up("Ada", "Bruno", own_dice=True))
    table.answer(die=3)
    table.answer(die=3)
    assert table.prompt["purpose"] == "grid"
    table.answer(die=2)
    table.answer(die=19)
    assert table.prompt["purpose"] == "start"
    assert table.car(0)["cell"] != table.car(1)["cell"]


def test_the_race_ends_without_a_retired_driver(ada):
    ada.answer(retire=True)
    assert ada.car(0)["status"] == "out"
    ada.watch_to_the_end()
    assert ada.attempt("answer", answer={"gear": 1}).status_code == 422


def test_a_bot_takes_the_car_over(ada):
    assert ada.attempt("driver", seat=0, driver="nobody").status_code == 422
    assert ada.attempt("driver", seat=-1, driver="club").status_code == 422
    ada.send("driver", seat=0, driver="club")
    ada.watch_to_the_end()
    assert ada.record()["cars"][0]["driver"] == "club"
    assert ada.car(0)["status"] in ("finished", "out")


def test_a_deleted_race_is_gone(client, ada, new_client):
    assert ada.id in client.get("/").text
    assert client.delete(ada.path).status_code == 204
    assert ada.id not in client.get("/").text
    assert ada.attempt("answer", answer={"gear": 2}).status_code == 404
    assert "no such race" in new_client().get(f"/races/{ada.id}").text


@pytest.mark.parametrize(
    ("setup", "message"),
    [
        (set_up("Ada"), "too short"),
        (set_up("Ada", " Ada "), "Two drivers are called Ada"),
        (set_up("Ada", "Bruno", laps=0), "at least 1"),
        (set_up("Ada", "Bruno", circuit="atlantis"), "not a built-in circuit"),
    ],
)
def test_an_impossible_setup_is_explained(client, setup, message):
    assert message in client.post("/api/races", json=setup).json()["error"]


def test_asking_for_turns_that_the_bots_have_played_meanwhile_only_catches_up(client):
    ada = Player.of_record(client, mid_race(laps=3))
    seen = len(ada.frames)
    ada.answer(retire=True)
    assert ada.update["parked"]
    late = ada.attempt("play-on", seen=seen)
    assert (late.status_code, late.json()["frames"]) == (200, ada.frames[seen:])
