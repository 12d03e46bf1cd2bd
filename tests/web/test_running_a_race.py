"""Who may rewind, set the clock or bench a driver, and how a stuck race gets going."""

from random import Random

import pytest

from formulade.live import audience, memory
from tests.web.online import Guest, asked, events, in_the_lobby, play, socket_of, started, take_up_what_is_due
from tests.web.racing import Player, mid_race


@pytest.fixture
def table(client, stranger):
    """The host, Ada, and three guests, with the host to play."""
    host, invitation = in_the_lobby(client, free=3, grid="given")
    guests = [Guest(stranger(), host.id) for _ in range(3)]
    for guest, name in zip(guests, ("Bruno", "Cleo", "Dino"), strict=True):
        guest.send("join", invitation=invitation, name=name)
    host.send("start")
    host.invitation = invitation
    play(host, *guests, answers=8)
    while asked(host, *guests) is not host:
        play(*guests)
    return host, *guests


def vote(player, agree=True):
    player.look()
    player.send("vote", proposal=player.update["proposals"][0]["number"], agree=agree)


def driver_of(player, seat):
    return player.stored()["entries"][seat]["driver"]


def test_a_rewind_needs_every_other_driver(table):
    host, *guests = table
    log = host.record()["log"]
    host.send("rewind", to=host.update["rewinds"][0][0])
    for guest in guests:
        assert host.record()["log"] == log
        vote(guest)
    assert len(host.record()["log"]) < len(log)


def test_one_refusal_ends_a_rewind(table):
    host, bruno, cleo, _ = table
    host.send("rewind", to=host.update["rewinds"][0][0])
    vote(bruno)
    vote(cleo, agree=False)
    assert (cleo.update["proposals"], len(events(cleo, "declined")), events(cleo, "rewind")) == ([], 1, [])


def test_a_host_can_not_vote_for_those_they_put_out(table, stranger):
    host, *guests = table
    for seat in (1, 2, 3):
        host.send("free-seat", seat=seat)
        Guest(stranger(), host.id).send("join", invitation=host.invitation)
    host.look()
    host.send("rewind", to=host.update["rewinds"][0][0])
    assert host.update["proposals"][0]["missing"] == 6
    guests[0].look()
    assert (guests[0].update["lost_seat"], guests[0].update["proposals"][0]["may_vote"]) == (1, True)
    assert [len(events(guests[0], kind)) for kind in ("seat_freed", "seat_taken")] == [3, 3]


def test_the_host_adds_a_clock_in_mid_race(table, client, pass_time):
    host, bruno, *_ = table
    assert bruno.attempt("clock", seconds=30).status_code == 403
    host.send("clock", seconds=30)
    assert 0 < host.update["waiting_for"]["0"] <= 30_000
    pass_time(31)
    take_up_what_is_due(client)
    host.look()
    assert [event["car"] for event in events(host, "timeout")] == [0]


def test_a_driver_whom_the_host_hands_to_a_bot_stays_there_until_the_host_agrees(table):
    host, bruno, *_ = table
    host.send("driver", seat=1, driver="rookie")
    bruno.send("driver", seat=1, driver="person")
    assert (driver_of(host, 1), bruno.update["benched"]) == ("rookie", [1])
    vote(host)
    assert (driver_of(host, 1), host.update["benched"]) == ("person", [])


@pytest.mark.parametrize(
    ("route", "body"), [("driver", {"seat": 0, "driver": "rookie"}), ("clock", {"seconds": 60})]
)
def test_most_of_the_guests_get_going_without_the_host(table, pass_time, route, body):
    host, bruno, cleo, _ = table
    assert (bruno.attempt(route, **body).status_code, bruno.update["remedies"]) == (403, [])
    pass_time(121)
    bruno.send(route, **body)
    assert (bruno.update["waiting_for"], len(bruno.update["remedies"])) == ({"0": None}, 2)
    vote(cleo)
    assert cleo.update["waiting_for"] != {"0": None}
    # It sticks: the host can't undo it alone.
    host.send(route, **{"driver": {"seat": 0, "driver": "person"}, "clock": {"seconds": None}}[route])
    assert [proposal["missing"] for proposal in host.update["proposals"]] == [2]


def test_a_host_can_not_keep_a_race_paused(table, pass_time):
    host, bruno, cleo, _ = table
    host.send("pause", on=True)
    pass_time(121)
    bruno.send("pause", on=False)
    vote(cleo)
    host.send("pause", on=True)
    assert not host.update["paused"]


def test_a_proposal_lapses_when_the_missing_driver_plays(table, pass_time):
    host, bruno, *_ = table
    pass_time(121)
    bruno.send("driver", seat=0, driver="rookie")
    play(host)
    assert host.update["proposals"] == []


def at_a_move_that_rolls_no_die(*players):
    for _ in range(80):
        play(*players)
        if mover := next((each for each in players if each.update["take_back"] is not None), None):
            return mover
    raise AssertionError("No move could be taken back.")


def test_a_move_is_taken_back_once_and_adds_no_time(client, stranger, pass_time):
    players = started(client, stranger(), turn_seconds=600)
    mover = at_a_move_that_rolls_no_die(*players)
    pass_time(400)
    mover.send("take-back")
    assert mover.update["waiting_for"][str(mover.prompt["seat"])] <= 200_000
    mover.move()
    assert "only once" in mover.attempt("take-back").json()["error"]


def test_a_move_stands_once_its_turns_time_is_up(client, stranger, pass_time):
    players = started(client, stranger(), turn_seconds=600)
    mover = at_a_move_that_rolls_no_die(*players)
    pass_time(599.9)
    mover.attempt("chat", text="Hm")
    pass_time(0.2)
    assert mover.attempt("take-back").status_code in (409, 422)
    assert events(mover, "take_back") == []


def test_rewinding_the_present_turn_restarts_its_clock(client, stranger, pass_time):
    host, guest = started(client, stranger(), turn_seconds=600)
    play(host, guest, answers=3)
    while (mover := asked(host, guest)).prompt["kind"] != "move":
        play(host, guest)
    pass_time(500)
    host.send("rewind", to=host.update["rewinds"][-1][0])
    vote(guest)
    assert guest.update["waiting_for"][str(mover.update["seats"][0])] > 500_000


def test_at_one_screen_a_move_is_taken_back_after_dice_too(client):
    player = Player.of_record(client, mid_race())
    player.answer(gear=2)
    options = player.prompt["options"]
    player.move()
    assert len(events(player, "roll")) > 1
    player.send("take-back")
    assert player.prompt["options"] == options


def test_a_guest_who_leaves_may_come_back_with_no_invitation(table, stranger):
    host, bruno, *_ = table
    bruno.send("free-seat", seat=1)
    assert Guest(stranger(), host.id).attempt("join").status_code == 403
    bruno.send("join")
    assert bruno.update["seats"] == [1]


def test_the_host_frees_a_seat_that_its_guest_handed_to_a_bot(table, stranger):
    host, bruno, *_ = table
    bruno.send("driver", seat=1, driver="rookie")
    host.send("free-seat", seat=1)
    Guest(stranger(), host.id).send("join", invitation=host.invitation)
    assert driver_of(host, 1) == "person"


def test_names_compare_as_in_a_sheet(client, stranger):
    host, invitation = in_the_lobby(client)
    refusal = Guest(stranger(), host.id).attempt("join", invitation=invitation, name=" ada")
    assert refusal.json()["error"] == "Two drivers are called Ada."


def test_a_host_who_does_not_drive_chats_under_their_own_name(client, stranger):
    host, _ = in_the_lobby(client)
    host.send("seat", seat=0, driver="rookie")
    host.send("chat", text="Go", name="Hilda")
    assert events(host, "chat") == [
        {"type": "chat", "text": "Go", "who": "Hilda", "seat": None, "host": True}
    ]


@pytest.mark.parametrize("first", [0, 1])
def test_everyone_gets_the_one_rematch(client, stranger, first):
    players = started(client, stranger())
    while driver := asked(*players):
        driver.answer(retire=True)
    made = players[first].attempt("again").json()["id"]
    assert players[1 - first].stored()["rematch"]
    assert players[1 - first].attempt("again").json()["id"] == made
    assert [Guest(player.client, made).update["seats"] for player in players] == [[0], [1]]


def test_a_driver_has_room_when_the_spectators_places_are_full(client, stranger, monkeypatch):
    monkeypatch.setattr(audience, "MOST_SPECTATORS_A_RACE", 1)
    host, guest = started(client, stranger())
    with socket_of(Guest(stranger(), host.id)) as spectator:
        spectator.receive_json()
        assert not client.app.state.races.audience.has_room(host.id, "another", ())
        with socket_of(guest) as socket:
            assert socket.receive_json()["seats"] == [1]


def test_a_few_races_too_many_are_not_all_read_again(client, monkeypatch):
    monkeypatch.setattr(memory, "MOST_RACES", 20)
    monkeypatch.setattr(memory, "random", Random(1))
    races, kept = client.app.state.races, 0
    ids = [Player.of_record(client, mid_race(rival="person")).id for _ in range(21)]
    for race_id in ids * 3:
        kept += races.memory.race(race_id) is not None
        races.get(race_id)
    assert kept > 40


def test_the_time_that_the_server_was_down_does_not_count_in_a_timed_lap(
    client, stranger, new_client, pass_time
):
    host, _ = started(client, stranger(), grid="timed")
    host.answer(ready=True)
    pass_time(600)
    host.client = new_client()
    assert host.attempt("shown").json()["milliseconds"] < 60_000


def test_an_opened_record_keeps_its_take_backs(client):
    player = Player.of_record(client, mid_race())
    player.answer(gear=2)
    player.move()
    player.send("take-back")
    assert Player.of_record(client, player.record()).record()["take_backs"] == [{"car": "Ada", "round": 2}]
