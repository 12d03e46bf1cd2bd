"""One deadline for each round. The races' own time starts on a Monday, at 21:00 in Rome."""

import time
from datetime import datetime

import pytest

from benchmarks.clicks import sensible_answer
from benchmarks.days import sensible_orders
from formulade.live.race import now
from tests.web.online import Guest, asked, events, in_the_lobby, play, started, take_up_what_is_due
from tests.web.racing import set_up
from tests.web.test_online_seasons import League

HOUR = 3600
CLOCK = {"hour": 20, "minute": 0, "zone": "Europe/Rome", "skip_weekends": False}


def at(day, hour=20):
    """In March 2027, which begins on a Monday."""
    return int(1000 * datetime.fromisoformat(f"2027-03-{day:02}T{hour:02}:00+01:00").timestamp())


@pytest.fixture
def go_to(pass_time, client):
    """Moves the time on, lets the server act, and catches these players up."""

    def move(moment, *players):
        pass_time((moment - now()) / 1000 + 1)
        take_up_what_is_due(client)
        for player in players:
            player.look()

    pass_time(at(1, 21) / 1000 - time.time())
    return move


@pytest.fixture
def pair(client, stranger, go_to):
    """Ada is asked first, and Bruno is behind her."""
    return started(client, stranger(), round_clock=CLOCK)


def round_of(player):
    return [frame["changes"]["round"] for frame in player.frames if "round" in frame["changes"]][-1]


def late(player):
    return [event["car"] for event in events(player, "timeout")]


def give_orders(player):
    player.look()
    while early := player.update["early"]:
        player.send("orders", answer=sensible_orders(early))


def play_the_round(*players):
    number = round_of(players[0])
    while round_of(players[0]) == number:
        play(*players)


def test_the_deadline_binds_those_who_have_yet_to_give_orders(pair, stranger):
    host, guest = pair
    assert [each.update["needed_by"] for each in pair] == [at(2)] * 2
    watcher = Guest(stranger(), host.id).update
    assert (watcher["round_clock"], watcher["round_deadline"], watcher["needed_by"]) == (CLOCK, at(2), None)
    homes = [each.client.get("/").text for each in pair]
    assert ["Orders due" in home for home in homes] == [False, True]
    assert all(f'data-seconds="{at(2) // 1000}"' in home for home in homes)
    give_orders(guest)
    assert guest.update["needed_by"] is None
    assert 'class="deadline"' not in guest.client.get("/").text


def test_a_car_that_will_stall_has_no_more_orders_to_give(client, stranger, go_to):
    _, guest = started(client, stranger(), round_clock=CLOCK, own_dice=True)
    guest.send("orders", answer={"gear": 1})
    assert guest.update["needed_by"] == at(2)
    guest.send("orders", answer={"die": 1})
    assert (guest.update["early"], guest.update["needed_by"]) == (None, None)


def test_everyone_is_late_at_once_and_only_one_round_is_played(pair, go_to):
    host, _ = pair
    go_to(at(2, 19), host)
    assert late(host) == []
    go_to(at(2), host)
    assert (late(host), round_of(host), host.update["round_deadline"]) == ([0, 1], 2, at(3))
    assert len(host.record()["timeouts"]) == 2


@pytest.mark.parametrize(("ends", "next_deadline"), [(at(1, 22), at(2)), (at(2, 10), at(3))])
def test_a_round_that_ends_early_leaves_the_next_most_of_a_day(pair, go_to, ends, next_deadline):
    go_to(ends)
    play_the_round(*pair)
    assert pair[0].update["round_deadline"] == next_deadline


def test_nobody_is_late_at_a_skipped_weekend(client, stranger, go_to):
    go_to(at(5, 21))
    host, _ = started(client, stranger(), round_clock={**CLOCK, "skip_weekends": True})
    go_to(at(7, 23), host)
    assert (late(host), host.update["round_deadline"]) == ([], at(8))


def test_orders_are_played_after_a_late_driver(pair, go_to):
    host, guest = pair
    give_orders(guest)
    go_to(at(2), host, guest)
    assert late(host) == host.update["absent"] == [0]
    assert guest.update["reports"][0]["round"] == 1


def test_a_late_drivers_ordered_gear_stands(pair, go_to):
    play_the_round(*pair)
    second = next(each for each in pair if not each.prompt)
    seat, gear = second.update["seats"][0], second.update["early"]["options"][0]["gear"]
    second.send("orders", answer={"gear": gear})
    go_to(at(2), second)
    # A stand-in would change up, on this straight.
    assert (second.car(seat)["gear"], gear) == (1, 1)
    assert seat in late(second)


def test_someone_whose_list_is_spoiled_after_the_deadline_is_not_late(client, stranger, go_to):
    host, guest = started(client, stranger(), round_clock=CLOCK, own_dice=True)
    guest.send("orders", answer={"gear": 1})
    guest.send("orders", answer={"die": 20})
    host.answer(die=10)
    if host.prompt["kind"] == "gear":
        host.answer(gear=1)
    host.answer(die=1)
    mine = {option["move"] for option in host.prompt["options"]}
    cell = next(option["move"] for option in guest.update["early"]["options"] if option["move"] in mine)
    guest.send("orders", answer={"moves": [cell]})
    host.answer(move=cell)
    guest.look()
    assert (guest.prompt["kind"], guest.update["needed_by"]) == ("move", at(2))
    go_to(at(2), guest)
    assert (round_of(guest), late(guest), guest.update["absent"]) == (2, [], [])


def test_a_pause_stops_the_deadline_and_the_round_has_its_time_again(pair, go_to):
    host, guest = pair
    host.send("pause", on=True)
    go_to(at(4, 12), host, guest)
    assert (late(host), guest.update["round_deadline"], guest.update["needed_by"]) == ([], None, None)
    host.send("pause", on=False)
    assert host.update["round_deadline"] == at(5)


def test_a_round_that_is_rewound_to_has_a_new_deadline(pair, go_to):
    host, guest = pair
    play(*pair, answers=2)
    go_to(at(2), host, guest)
    go_to(at(3, 12))
    host.send("rewind", to=host.update["rewinds"][0][0])
    guest.send("vote", proposal=host.update["proposals"][0]["number"], agree=True)
    go_to(at(3, 21), host)
    assert (round_of(host), host.update["round_deadline"]) == (1, at(4))


def test_taking_back_a_rounds_last_move_adds_no_time(pair, go_to):
    go_to(at(2, 19))
    play_the_round(*pair)
    mover = next(each for each in pair if each.update["take_back"] is not None)
    assert mover.update["round_deadline"] == at(3)
    mover.send("take-back")
    assert mover.update["round_deadline"] == at(2)
    mover.answer(**sensible_answer(mover.prompt))
    go_to(at(2), mover)
    assert (mover.update["round_deadline"], mover.update["take_back"]) == (at(3), None)


def test_the_deadline_outlasts_a_restart_and_days_without_a_server_cost_one_round(
    new_client, pass_time, client, stranger
):
    pass_time(at(1, 21) / 1000 - time.time())
    host, _ = started(client, stranger(), round_clock={**CLOCK, "hour": 19})
    host.send("clock", seconds=None, round_clock=CLOCK)
    restarted = Guest(new_client(), host.id)
    assert (restarted.update["round_clock"], restarted.update["round_deadline"]) == (CLOCK, at(2))
    assert restarted.frames == host.frames
    pass_time(4 * 24 * HOUR)
    take_up_what_is_due(restarted.client)
    take_up_what_is_due(client)
    restarted.look()
    assert (round_of(restarted), restarted.update["round_deadline"]) == (2, at(6))


def test_qualifying_is_one_round(client, stranger, go_to):
    host, guest = started(client, stranger(), round_clock=CLOCK, grid="timed")
    play(host, answers=3)
    assert [each.update["needed_by"] for each in (host, guest)] == [at(2)] * 2
    go_to(at(2), host)
    assert [event["whole_lap"] for event in events(host, "timeout")] == [True, True]
    assert (round_of(host), host.update["round_deadline"]) == (1, at(3))


def test_each_choice_of_tyres_has_a_deadline_of_its_own(client, stranger, go_to):
    host, guest = started(client, stranger(), round_clock=CLOCK, rules={"compounds": True})
    go_to(at(2), host, guest)
    assert (late(host), guest.prompt["kind"], guest.update["needed_by"]) == ([0], "tyres", at(3))


def test_with_both_clocks_the_first_to_run_out_counts(client, stranger, go_to):
    host, guest = started(client, stranger(), round_clock=CLOCK, turn_seconds=15 * HOUR)
    assert host.update["needed_by"] == pytest.approx(at(2, 12), abs=60_000)
    go_to(at(2, 13), host, guest)
    assert (late(host), guest.update["needed_by"]) == ([0], at(2))
    go_to(at(2), host)
    assert late(host) == [0, 1]


def test_the_host_changes_to_a_round_clock_and_needs_the_drivers_to_take_it_away(client, stranger, go_to):
    host, guest = started(client, stranger())
    assert guest.attempt("clock", seconds=None, round_clock=CLOCK).status_code == 403
    host.send("clock", seconds=None, round_clock=CLOCK)
    assert events(host, "clock") == [{"type": "clock", "seconds": None, "round_clock": CLOCK}]
    assert host.update["round_deadline"] == at(2)
    host.send("clock", seconds=None)
    guest.send("vote", proposal=host.update["proposals"][0]["number"], agree=True)
    go_to(at(9), host)
    assert (late(host), host.update["round_deadline"]) == ([], None)


def test_no_deadline_runs_in_the_lobby_or_after_the_finish_and_a_rematch_keeps_the_clock(pair, client):
    assert in_the_lobby(client, round_clock=CLOCK)[0].update["round_deadline"] is None
    while player := asked(*pair):
        player.answer(retire=True)
    assert (pair[0].update["over"], pair[0].update["round_deadline"]) == (True, None)
    again = Guest(client, client.post(f"{pair[0].path}/again").json()["id"])
    assert again.update["round_clock"] == CLOCK


def test_a_bad_clock_is_refused_by_name(client):
    zones = ["Mars/Olympus", "Europe", "", "../zoneinfo/UTC", "europe/rome", "localtime", "x" * 300, "\0", 2]
    for field, value in [*(("zone", zone) for zone in zones), ("hour", 24), ("hour", 8.5), ("minute", 60)]:
        plan = set_up("Ada", "Bruno", online=True, round_clock={**CLOCK, field: value})
        reply = client.post("/api/races", json=plan)
        assert (reply.status_code, reply.json()["field"]) == (422, f"round_clock.{field}")
    assert client.post("/api/races", json=set_up("Ada", "Bruno", round_clock=CLOCK)).status_code == 422


def test_a_championship_gives_its_clock_to_its_online_rounds(client, stranger):
    league = League.of_plan(client, driver="person", round_clock=CLOCK)
    league.join(stranger(), "Bruno")
    assert league.season.model_dump()["round_clock"] == CLOCK
    made = client.post(f"/api/seasons/{league.id}/rounds/1/race")
    assert Guest(client, made.json()["id"]).update["round_clock"] == CLOCK
