"""Previews of shared links, the pictures in them, and the page of rounds to share."""

import re
from html import unescape
from io import BytesIO

import pytest
from PIL import Image

from benchmarks.clicks import sensible_answer
from formulade.circuits.drawing.poster import Piece, Poster, PosterRow, draw_poster
from formulade.circuits.lookup import built_in
from formulade.language import language
from formulade.library import boards, posters
from formulade.live import driving
from formulade.live.notices import snapshots
from formulade.play.actions import Rewind
from tests.live.racing import answer, at_rest, begun
from tests.web.client import AppClient
from tests.web.online import in_the_lobby
from tests.web.racing import Player, mid_race


@pytest.fixture
def crawler(client):
    return AppClient(client.app)


def preview(client, path):
    tags = re.findall(r'<meta property="og:(\w+)"[^>]* content="([^"]*)"', client.get(path).text)
    return {name: unescape(content) for name, content in tags}


def test_shared_links_have_a_preview_that_is_the_same_for_everyone(client, crawler):
    host, invitation = in_the_lobby(client)
    drivers = [{"name": name, "colour": "#e0262d"} for name in ("Ada", "Bruno")]
    plan = {"name": 'Club "A" <b>', "drivers": drivers, "rounds": [{"name": "At the pub"}] * 2}
    season = client.post("/api/seasons", json=plan).json()["url"]
    client.put(f"/api{season}/rounds/1/result", json={"placings": [{"driver": "Bruno", "position": 1}]})
    race = Player.of_record(client, mid_race("person"))
    lobby = "A race at Monza", "1 lap · 2 free seats · Ada"
    table = plan["name"], "Championship · Round 2 of 2 · 1. Bruno ("
    for path, (title, description) in {
        f"/races/{host.id}": lobby,
        f"/races/{host.id}/lobby": lobby,
        f"/races/{race.id}": ("Monza", "1 lap · Round 2 · 1. Ada, 2. Bruno"),
        season: table,
        f"{season}/drivers": table,
        "/circuits/monza/view": ("Monza", f"{boards.card(built_in('monza'))['cells']} cells"),
    }.items():
        shown = preview(crawler, path)
        assert (shown["title"], shown["description"][: len(description)]) == (title, description)
        assert shown == preview(client, path)
        assert invitation not in str(shown)
        assert Image.open(BytesIO(crawler.get(shown["image"]).content)).size == (1200, 630)


def test_a_forum_may_show_a_picture_which_is_drawn_once_and_sets_no_cookie(client, crawler, monkeypatch):
    jobs = []
    monkeypatch.setattr(posters._POSTERS, "run", lambda *job: jobs.append(job) or b"a picture")
    record = mid_race("person")
    record["cars"][0]["name"] = "Drawn once"
    race = Player.of_record(client, record)
    elsewhere, path = (
        {"sec-fetch-site": "cross-site", "sec-fetch-dest": "image"},
        f"/pictures/races/{race.id}",
    )
    for _ in range(2):
        reply = crawler.get(f"{path}/1-it.png", headers=elsewhere)
        assert (reply.headers["cache-control"], "set-cookie" in reply.headers) == ("max-age=3600", False)
    assert len(jobs) == 1
    assert crawler.get(race.path, headers=elsewhere).status_code == 403
    for wrong in ("0-en", "99-en", "1-xx"):
        reply = crawler.get(f"{path}/{wrong}.png")
        assert (reply.status_code, reply.headers["cache-control"]) == (404, "no-store")


def test_a_lobbys_picture_still_opens_once_seats_have_been_left_out(client, monkeypatch):
    monkeypatch.setattr(snapshots, "poster_png", lambda _, poster: " ".join(row.name for row in poster.rows))
    host, _ = in_the_lobby(client, free=3, grid="given")
    host.send("join", seat=3, name="Dino"), host.send("start")
    assert client.get(f"/pictures/races/{host.id}/1-en.png").text == "Ada Dino"


def test_a_round_ends_where_the_race_stood_then_even_after_a_rewind():
    race, stood = begun("ab"), {}
    for rewind in (True, False):
        while (round_ := race.game.weekend.race.round) < 4:
            race = answer(race)
            stood[round_] = [car.cell.id for car in race.game.weekend.cars]
        if rewind:
            race = at_rest(race.after(Rewind(next(m.actions for m in race.game.undo.turns if m.round == 2))))
            assert list(snapshots.round_ends(race)) == [1]
    ends = snapshots.round_ends(race)
    assert {n: [end.cars[seat]["cell"] for seat in "01"] for n, end in ends.items()} == stood
    assert snapshots.bulletin(race, ends[2], language("en")).heading == "Monza · After round 2 · Lap 1 of 2"


@pytest.mark.parametrize("grid", ["timed", "die"])
def test_every_moment_of_a_weekend_can_be_told(grid):
    race = begun("aa", grid=grid, laps=1, weather="rain", rules={"compounds": True})
    while not race.game.over:
        prompt = next(iter(race.prompts.values()))
        race = at_rest(driving.answer(race, "a", len(race.frames), sensible_answer(prompt)))
    moments = [snapshots.snapshot(race, n) for n in (*range(1, len(race.frames), 9), 2, len(race.frames))]
    headings = [snapshots.bulletin(race, moment, language("en")).heading for moment in moments]
    assert headings[-2].startswith("Monza · Qualifying" if grid == "timed" else "Monza · The grid")
    assert headings[-1] == "Monza · Result · Rain"
    assert list(snapshots.round_ends(race)) == list(snapshots.rounds_played(race))


def test_names_stay_text_in_what_is_copied(client):
    record = mid_race("person")
    record["cars"][0]["name"] = "[img]x[/img]</textarea>"
    page = client.get(f"/races/{Player.of_record(client, record).id}/rounds").text
    bbcode, text, address = map(unescape, re.findall("<textarea[^>]*>(.*?)</textarea>", page, re.DOTALL))
    assert f"[img]{address}[/img]\n[list=1]\n[*](img)x(/img)</textarea> (Gear 2)\n[*]Bruno" in bbcode
    assert "1. [img]x[/img]</textarea> (Gear 2)\n2. Bruno" in text


@pytest.mark.parametrize("apart", [1, 37])
def test_every_car_can_be_seen_whether_the_field_is_close_or_strung_out(apart):
    board, colours = built_in("monza"), [(255, 25 * n, 254) for n in range(10)]
    cars = [
        (cell, "#{:02x}{:02x}{:02x}".format(*rgb))
        for cell, rgb in zip(list(board.cells)[::apart], colours, strict=False)
    ]
    pieces = tuple(Piece(cell, colour, "") for cell, colour in cars)
    poster = Poster("<&" * 40, "", (PosterRow("W" * 40, "#000000", "1", "", 1),), pieces)
    drawn = Image.open(BytesIO(draw_poster(poster, (board.document, boards.picture(board)))))
    pixels = {colour: count for count, colour in drawn.convert("RGB").getcolors(10**6)}
    assert min(pixels.get(colour, 0) for colour in colours) > 450
