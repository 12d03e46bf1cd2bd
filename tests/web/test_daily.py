"""The daily challenge: one try on shared dice, of which no roll can be learned ahead."""

import html
import json
import re
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from itertools import count

import pytest
from starlette.websockets import WebSocketDisconnect

from benchmarks.clicks import sensible_answer
from formulade.bots.roster import make_bot
from formulade.circuits import builtin
from formulade.circuits.lookup import built_in
from formulade.engine.dice import GEAR_DICE
from formulade.live.daily import today
from formulade.live.race import now
from formulade.play import challenge, fairness
from formulade.play.actions import Answered
from formulade.play.challenge import Conditions, LapResult, conditions_on
from formulade.play.game import Game
from formulade.play.game_record import open_record, record_of_game
from formulade.play.secret_dice import SecretDice
from formulade.play.setup import Seat
from formulade.store.daily_laps import BOT, DailyLaps
from formulade.store.people import known_people
from tests.web.racing import Player, set_up
from tests.web.test_permissions import everything, routes_of, send
from tests.web.test_trials import ghost_for

HOUR = 3600


@pytest.fixture(autouse=True)
def noon_at_monza(monkeypatch, pass_time):
    """One circuit in the sun needs only the solution that most tests share."""
    seeds = (f"{n:064x}" for n in count(100))
    monkeypatch.setattr("formulade.live.daily.new_seed", lambda: next(seeds))
    monkeypatch.setattr(challenge, "conditions_on", lambda _: Conditions("monza", "sun"))
    pass_time((challenge.ends(today()) - now()) / 1000 + 12 * HOUR)


def begin(client, name=None):
    if name:
        client.put("/api/me", json={"name": name, "colour": "#1f6fe5"})
    return Player(client, client.post("/api/daily"))


def drive(lap):
    lap.answer(ready=True)
    while lap.prompt:
        lap.answer(**make_bot("rookie").answer(lap.client.app.state.races.game(lap.id).weekend.on_track))
    return lap


def give_up(lap):
    lap.answer(ready=True)
    lap.answer(retire=True)
    return lap


def rolls_in(frames):
    return [(e["gear"], e["roll"]) for frame in frames for e in frame["events"] if e["type"] == "roll"]


def champions_race(database):
    return DailyLaps(database).find(today(), BOT).race


def table_of(client, **query):
    page = client.get("/daily", params=query).text
    rows = re.findall(
        "<tr class.*?</tr>", "".join(re.findall('id="days-table".*?</table>', page, re.S)), re.S
    )
    return [re.sub("<.*?>", " ", row).split() for row in rows]


def streaks_of(client):
    return tuple(map(int, re.findall(r"<dd>(\d+)</dd>", client.get("/daily").text)))


def test_a_round_has_the_same_luck_in_every_gear_and_each_die_stays_true():
    dice = SecretDice("seed")
    rounds = [
        [dice.roll_in(n, 0, "gear", die, True).value for die in GEAR_DICE.values()] for n in range(3000)
    ]
    for gear, die in GEAR_DICE.items():
        values = [rolls[gear - 1] for rolls in sorted(rounds)]
        assert values == sorted(values)
        for value, faces in Counter(face.value for face in die).items():
            assert values.count(value) / len(values) == pytest.approx(faces / len(die), abs=0.03)


def test_every_circuit_comes_round_in_turn_and_in_both_skies():
    days = [conditions_on(date(2027, 1, 1) + timedelta(n)) for n in range(150)]
    size = len(builtin.names())
    assert all(len({day.circuit for day in days[n : n + size]}) == size for n in range(150 - size))
    assert len(set(days)) == 2 * size
    assert all({day.weather for day in days[n : n + 5]} == {"sun", "rain"} for n in range(145))


def test_laps_rank_by_score_then_rolls_and_those_that_went_out_by_distance():
    best_first = [
        (19, 2, None),
        (20, 1, None),
        (18, 4, None),
        (90, 19, None),
        (9, 9, 80),
        (2, 0, 3),
        (0, 0, 0),
    ]
    ranks = [LapResult(*lap).rank for lap in best_first]
    assert ranks == sorted(set(ranks))


def test_everyone_and_champion_drive_on_the_same_dice(client, stranger, database):
    ada, bruno = drive(begin(client, "Ada")), drive(begin(stranger(), "<b>Bruno"))
    cleo = give_up(begin(stranger(), "Cleo"))
    assert rolls_in(ada.frames) == rolls_in(bruno.frames)
    champion = client.get(f"/api/races/{champions_race(database)}").json()
    dice = SecretDice(f"{100:064x}")
    for frames in (ada.frames, champion["frames"]):
        for number, (gear, roll) in enumerate(rolls_in(frames), 1):
            assert roll == dice.roll_in(number, 0, "qualifying gear", GEAR_DICE[gear], True).value
    timing, its = ada.car(0)["timing"], champion["frames"][-1]["cars"]["0"]["timing"]
    figures = [str(timing[part]) for part in ("rolls", "wear", "score")]
    assert its["score"] < timing["score"]
    assert table_of(cleo.client) == [
        ["Champion", *(str(its[part]) for part in ("rolls", "wear", "score"))],
        ["1", "Ada", *figures],
        ["1", "&lt;b&gt;Bruno", *figures],
        ["3", "Cleo", "Out"],
    ]
    assert client.get("/api/daily", params={"day": today()}).json()["lines"] == [
        f"Champion beat you by {timing['score'] - its['score']} on the same dice.",
        "Place 1 of 3",
    ]
    line = html.unescape(re.search('id="line".*?>(.*)</textarea>', client.get("/daily").text)[1])
    assert line.endswith(f"Monza ☀️ · Me: {timing['score']}, Champion: {its['score']} http://127.0.0.1/daily")
    assert ghost_for(client, "Ada") is None
    assert BOT not in [known.person for known in known_people(database)]


def test_taps_at_once_on_two_servers_begin_one_lap_on_one_seed(new_client, database):
    clients = [new_client(), new_client()] * 2
    with ThreadPoolExecutor(4) as threads:
        (race_id,) = set(threads.map(lambda client: client.post("/api/daily").json()["id"], clients))
    store = clients[0].app.state.races.store
    assert store.origin(race_id).seed == store.origin(champions_race(database)).seed
    assert sum(table == "races" for table, _ in everything(database)) == 2
    assert give_up(begin(clients[0])).id == begin(clients[1]).id == race_id


def test_no_route_shows_a_roll_before_your_own_lap_has_ended(client, stranger, database):
    """Nor does any give the seed, a copy or a second try, to anyone, while the day is open."""
    done, driving, newcomer = give_up(begin(client, "Ada")), begin(stranger()), stranger()
    driving.answer(ready=True)
    driving.answer(**sensible_answer(driving.prompt))
    champion, before = champions_race(database), everything(database)
    routes = [route for route in routes_of(client.app) if "{race_id}" in route]
    reading = {"GET /races/{race_id}", "GET /api/races/{race_id}", "SOCKET /api/races/{race_id}/live"}
    reading |= {"GET /races/{race_id}/rules", "GET /races/{race_id}/rules/summary"}

    def replies(who, race_id):
        at, body = defaultdict(lambda: 1, race_id=race_id, code="en"), {"seen": 0, "answer": {}}
        for route in routes:
            if route.startswith("SOCKET"):
                try:
                    with who.websocket_connect(f"ws://127.0.0.1{route.split()[1].format_map(at)}") as socket:
                        yield route, socket.receive_text()
                except WebSocketDisconnect:
                    continue
            elif (reply := send(who, route, at, body)).status_code != 403:
                yield route, reply.text

    for who, race_id in ((newcomer, champion), (driving.client, champion), (driving.client, done.id)):
        assert dict(replies(who, race_id)) == {}
    own = {f"POST /api/races/{{race_id}}/{action}" for action in ("answer", "shown", "play-on")}
    own.add("GET /api/races/{race_id}/reasons")
    for who, race_id in ((client, champion), (client, done.id), (driving.client, driving.id)):
        told = dict(replies(who, race_id))
        assert told.keys() == reading | (set() if race_id == champion else own)
        assert not any(f"{100:064x}" in text for text in told.values())
    assert everything(database) == before
    update = driving.stored()
    assert len(rolls_in(update["frames"])) == 1
    assert (update["early"], update["take_back"], update["rewinds"]) == (None, None, [])
    assert not any(frame["changes"].get("ghost") for frame in update["frames"])
    for who in (newcomer, driving.client):
        assert table_of(who) == []
        assert who.get("/api/daily", params={"day": today()}).json() == {"lines": []}
        assert not any(champion in who.get(page).text for page in ("/", "/daily"))


def test_no_other_race_can_pass_for_a_daily_lap(client):
    assert client.post("/api/races", json=set_up("Ada", "Bruno", daily=str(today()))).status_code == 422


@pytest.mark.parametrize("weather", ["sun", "rain"])
def test_once_the_day_is_over_its_dice_can_be_verified(weather):

    setup = challenge.daily_setup(today(), weather, Seat(name="Ada", colour="#1f6fe5"))
    game = Game.begin(built_in("monza"), setup, "a" * 64)
    while waiting := game.weekend.waiting:
        slowly = Answered(dict(waiting.options[0].answer), "person")
        game = game.after(game.rolled(waiting) if waiting.kind == "die" else slowly)
    record = json.loads(json.dumps(record_of_game(game)))
    board, opened, actions = open_record(record)
    verdict = fairness.verify(record, Game.begin(board, opened, fairness.seed_of(record)), actions)
    assert (verdict.verified, verdict.unverified, opened.daily) == (game.weekend.lap.timing.rolls, 0, None)


def test_a_lap_that_is_open_at_midnight_has_an_hour_and_the_seed_waits(client, stranger, pass_time):
    day, early = today(), give_up(begin(stranger(), "Cleo"))
    in_time, late, onlooker = begin(client, "Ada"), begin(stranger(), "Bruno"), stranger()
    pass_time(12.5 * HOUR)
    assert early.stored()["seed"] is None
    assert onlooker.get(early.path).status_code == 403
    assert table_of(onlooker, day=day) == []
    give_up(in_time)
    pass_time(HOUR)
    assert onlooker.get(early.path).json()["seed"] == early.record()["dice"]["seed"] == f"{100:064x}"
    give_up(late)
    assert [row[-2] for row in table_of(onlooker, day=day)[1:]] == ["Cleo", "Ada"]
    assert "does not count" in late.client.get("/api/daily", params={"day": day}).json()["lines"][0]
    assert (streaks_of(client), streaks_of(late.client)) == ((1, 1, 1), (0, 0, 0))
    assert early.client.post(f"{early.path}/again").status_code == 422
    assert client.app.state.races.store.origin(begin(client).id).seed == f"{101:064x}"


def test_a_lap_left_half_done_can_be_cleared_away_once_its_day_has_closed(client, pass_time):
    button = f'data-delete="{begin(client, "Ada").path}"'
    assert button not in client.get("/").text
    pass_time(24 * HOUR)
    assert button in client.get("/").text


def test_a_streak_lasts_until_a_day_is_missed_and_outlives_its_laps(client, pass_time):
    day, first = today(), give_up(begin(client, "Ada"))
    pass_time(24 * HOUR)
    assert client.delete(first.path).is_success
    assert streaks_of(client) == (1, 1, 1)
    assert "Keep up your streak of 1 day" in client.get("/").text
    give_up(begin(client))
    assert "2 days in a row" in client.get("/").text
    assert streaks_of(client) == (2, 2, 2)
    pass_time(48 * HOUR)
    assert streaks_of(client) == (0, 2, 2)
    assert "your streak" not in client.get("/").text
    assert table_of(client, day=day)[1:] == [["1", "Ada", "Out"]]
    assert f"/daily?day={day}" in client.get("/daily").text
    for other in (today() + timedelta(1), today() - timedelta(1), date.min, date.max):
        assert client.get("/daily", params={"day": other}).status_code == 404
