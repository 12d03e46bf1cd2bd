import json

import pytest
from starlette.websockets import WebSocketDisconnect
from typer.testing import CliRunner

from benchmarks.clicks import sensible_answer
from formulade.cli import app
from formulade.errors import BusyError
from formulade.live import driving
from tests.web.online import Guest, asked, events, in_the_lobby, play, socket_of, started, take_up_what_is_due

DAY = 86_400


def test_only_the_seats_holder_is_asked_and_may_answer(client, stranger):
    host, guest = started(client, stranger())
    assert (host.prompt["seat"], guest.prompt) == (0, None)
    answer = sensible_answer(host.prompt)
    for other in (guest, Guest(stranger(), host.id)):
        assert other.attempt("answer", answer=answer).status_code == 403
    assert [host.attempt("answer", answer=answer).status_code for _ in range(2)] == [200, 409]


def test_a_socket_goes_on_from_the_frames_that_the_page_has(client, stranger):
    host, guest = started(client, stranger())
    with socket_of(host) as socket:
        first = socket.receive_json()
        assert (first["frames"], first["connected"]) == (host.frames, [0])
    play(host, guest, answers=3)
    with socket_of(host, len(first["frames"])) as socket:
        frames = first["frames"] + socket.receive_json()["frames"]
        guest.send("chat", text="<b>ciao</b>")
        frames += socket.receive_json()["frames"]
    assert frames == guest.frames
    assert events(guest, "chat") == [{"type": "chat", "text": "<b>ciao</b>", "who": "Bruno", "seat": 1}]


def test_another_sites_page_gets_no_socket(client, stranger):
    host, _ = started(client, stranger())
    with pytest.raises(WebSocketDisconnect), socket_of(host, headers={"Origin": "http://other.invalid"}):
        pass


def test_drivers_qualify_at_the_same_time(client, stranger):
    host, guest = started(client, stranger(), grid="timed")
    for _ in range(4):
        for player in (guest, host):
            # Neither looks again, so each answers without having seen the other's latest move.
            player.answer(**sensible_answer(player.prompt))
    assert (host.prompt["seat"], guest.prompt["seat"]) == (0, 1)
    while not events(host, "grid"):
        play(guest, host)
    assert {event["car"] for event in events(host, "lap_time")} == {0, 1}


def test_a_deadline_survives_a_restart_and_a_bot_plays_that_one_turn(client, stranger, new_client, pass_time):
    host, guest = started(client, stranger(), turn_seconds=DAY)
    play(host, guest, answers=4)
    late = asked(host, guest)
    seat, restarted = late.prompt["seat"], new_client()
    for hours, timeouts in ((23, []), (2, [seat])):
        pass_time(hours * 3600)
        take_up_what_is_due(restarted)
        late.look()
        assert [event["car"] for event in events(late, "timeout")] == timeouts
    assert late.update["entries"][seat]["driver"] == "person"
    assert [note["car"] for note in late.record()["timeouts"]] == [late.update["entries"][seat]["name"]]
    assert asked(host, guest)


def test_a_paused_race_takes_no_answer_and_has_no_deadline(client, stranger):
    host, guest = started(client, stranger(), turn_seconds=60)
    answer = sensible_answer(host.prompt)
    assert guest.attempt("pause", on=True).status_code == 403
    host.send("pause", on=True)
    assert (host.attempt("answer", answer=answer).status_code, host.update["waiting_for"]) == (409, {})
    host.send("pause", on=False)
    host.answer(**answer)


def test_a_rewind_is_seen_by_all_and_brings_the_same_dice_back(client, stranger):
    host, guest = started(client, stranger())
    play(host, guest, answers=6)
    log = host.record()["log"]
    host.send("rewind", to=host.update["rewinds"][0][0])
    guest.look()
    guest.send("vote", proposal=guest.update["proposals"][0]["number"], agree=True)
    assert len(host.record()["log"]) < len(log)
    play(host, guest, answers=6)
    assert host.record()["log"] == log
    assert len(events(guest, "rewind")) == len(guest.record()["rewinds"]) == 1


@pytest.mark.parametrize("few", [1, 200])
def test_the_home_page_lists_your_turn_first_and_only_your_races(client, stranger, monkeypatch, few):
    monkeypatch.setattr("formulade.store.races._FEW_RACES", few)
    other = stranger()
    (turn, _), (waiting, guest) = started(client, other), started(client, other)
    while asked(waiting, guest) is waiting:
        play(waiting)
    top, _, page = client.get("/").text.partition('id="running"')
    assert turn.id in top
    assert page.index(turn.id) < page.index("Your turn") < page.index(waiting.id)
    assert turn.id not in stranger().get("/").text


def test_the_seed_is_secret_to_the_end_and_then_proves_every_die(client, stranger, tmp_path):
    host, guest = started(client, stranger(), grid="timed")
    seed = client.app.state.races.game(host.id).dice.seed
    play(host, guest, answers=5)
    while asked(host, guest):
        shown = [client.get(f"/races/{host.id}"), client.get(host.path), client.get(f"{host.path}/record")]
        assert not any(seed in response.text for response in shown)
        play(host, guest, answers=25)
    record, file = host.record(), tmp_path / "race.json"
    assert record["dice"]["seed"] == host.update["seed"] == seed

    def verify(*options):
        file.write_text(json.dumps(record))
        return CliRunner().invoke(app, ["verify", str(file), *options])

    assert verify().exit_code == 0
    noted = record["dice"]["seed_hash"]
    assert verify("--hash", noted.upper()).exit_code == 0
    assert "Copy the whole of it" in str(verify("--hash", noted[:40]).exception)
    assert "does not match" in str(verify("--hash", "0" * 64).exception)
    rolls = [n for n, entry in enumerate(record["log"]) if "die" in entry]
    record["log"] = [*record["log"][: rolls[0]], {"die": record["log"][rolls[0]]["die"] % 20 + 1}]
    assert "but the seed gives" in str(verify().exception)
    record["log"].pop()
    assert "stops before the end" in str(verify().exception)


def test_a_pause_keeps_what_the_stopwatch_had_run(client, stranger, pass_time):
    host, _ = started(client, stranger(), grid="timed")
    host.answer(ready=True)
    pass_time(64)
    host.send("pause", on=True)
    pass_time(500)
    host.send("pause", on=False)
    assert host.attempt("shown").json()["milliseconds"] == pytest.approx(60_000, abs=5000)


def test_only_what_the_rules_read_is_stored(client, stranger):
    host, guest = started(client, stranger())
    driver = asked(host, guest)
    driver.answer(**sensible_answer(driver.prompt), repair="unread")
    assert "unread" not in str(client.app.state.races.store.news(host.id, 0).actions)


def test_a_guest_who_races_again_hosts_the_same_bots(client, stranger):
    host, invitation = in_the_lobby(client)
    guest = Guest(stranger(), host.id)
    guest.send("join", invitation=invitation, name="Bruno")
    host.send("seat", seat=2, driver="rookie")
    again = Guest(guest.client, guest.attempt("again").json()["id"])
    assert (again.update["seats"], again.update["free_seats"]) == ([1, 2], [0])


def test_a_finish_and_what_follows_it_are_stored_together_or_not_at_all(client, stranger, monkeypatch):
    def refuse(*_):
        raise BusyError("No.", seconds=1)

    host, guest = started(client, stranger())
    asked(host, guest).answer(retire=True)
    with monkeypatch.context() as patch:
        patch.setattr("formulade.library.race_endings.race_finished", refuse)
        assert asked(host, guest).attempt("answer", answer={"retire": True}).status_code == 503
    asked(host, guest).answer(retire=True)
    assert host.stored()["over"]


def test_spectators_leave_half_the_chat_to_the_drivers(client, stranger, monkeypatch):
    monkeypatch.setattr(driving, "MOST_MESSAGES", 2)
    host, guest = started(client, stranger())
    spectator = Guest(stranger(), host.id)
    assert [each.attempt("chat", text="Go").status_code for each in (spectator, spectator, guest)] == [
        200,
        403,
        200,
    ]


@pytest.mark.parametrize(("grid", "whole_lap"), [("given", False), ("timed", True)])
def test_a_timeout_says_whether_it_costs_the_whole_lap(client, stranger, pass_time, grid, whole_lap):
    host, _ = started(client, stranger(), turn_seconds=DAY, grid=grid)
    pass_time(25 * 3600)
    take_up_what_is_due(client)
    host.look()
    assert {event["whole_lap"] for event in events(host, "timeout")} == {whole_lap}


def test_the_lobby_lists_the_house_rules(client):
    plain, _ = in_the_lobby(client)
    house, _ = in_the_lobby(client, rules={"points": 17})
    assert "What differs" not in client.get(f"/races/{plain.id}/lobby").text
    assert "built with 17 points" in client.get(f"/races/{house.id}/lobby").text
