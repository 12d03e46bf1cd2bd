"""Puzzles as a person meets them. Here the judge is never asked: a puzzle holds its own answers."""

import json
import re

import pytest
from sqlalchemy import select

from formulade.bots.coaching.puzzles import Puzzle
from formulade.circuits.lookup import built_in
from formulade.library import puzzles as library
from formulade.library.driving_ratings import DrivingRating
from formulade.library.puzzle_supply import DIFFICULTIES, supply
from formulade.library.puzzles import RETURNS_AFTER, PuzzleProgress, Puzzles
from formulade.play.rivals import field_round
from formulade.play.setup import Seat
from formulade.store.keys import digest_of
from formulade.store.tables import documents

AT_MONZA = [each for each in supply().values() if each.circuit == "monza"]


@pytest.fixture
def own(client, database):
    return Puzzles(database, digest_of(client.headers["Authorization"].split()[1]))


def next_id(client, query=""):
    return (
        client.get(f"/puzzles{query}", follow_redirects=False).headers["location"].split("/")[2].split("?")[0]
    )


def answer(client, own, puzzle_id, right=True):
    given = own.get(puzzle_id).answers[0 if right else -1]["answer"]
    return client.post(f"/api/puzzles/{puzzle_id}/answer", json={"answer": given}).json()


def data_in(page):
    return json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page.text, re.DOTALL)[1])


def keep(own, race="a race", name="My Monza"):
    found = AT_MONZA[0]
    mistake = Puzzle(**{**dict(found), "mistake": found.answers[-1]["answer"]})
    seats = [Seat(**rival._asdict()) for rival in field_round("pro", count=len(found.position.cars))]
    own.keep_mistakes(race, {**built_in("monza").document, "name": name}, seats, [mistake])
    return mistake


def stored(database, kind):
    with database.connect() as db:
        return db.scalars(select(documents.c.content).where(documents.c.kind == kind)).all()


@pytest.mark.parametrize(
    ("puzzle_id", "gear", "in_the_corner"),
    [("08d200cd", 5, (9, 10)), ("0cdea8c6", 3, (1, 1))],
    ids=["the coach would overshoot", "the coach would brake"],
)
def test_the_verdict_gives_a_gear_the_odds_that_its_lever_did(client, puzzle_id, gear, in_the_corner):
    lever = data_in(client.get(f"/puzzles/{puzzle_id}"))["puzzle"]["prompt"]["options"]
    faces, of = in_the_corner
    assert next(each["odds"]["corner"] for each in lever if each["gear"] == gear) == faces / of
    given = client.post(f"/api/puzzles/{puzzle_id}/answer", json={"answer": {"gear": gear}}).json()["given"]
    assert given["facts"]["chances"][0] == ["corner", faces, of]
    assert faces < of or given["shortcoming"] is None
    cells, ends = built_in(supply()[puzzle_id].circuit).cells, given["facts"]["ends"].values()
    assert sum(cells[end].corner is None for end in ends) <= of - faces


@pytest.mark.parametrize("theme", ["gear", "block"])
def test_the_page_has_the_question_and_nothing_of_the_answer(client, theme):
    puzzle = next(each for each in AT_MONZA if each.theme == theme)
    client.put("/api/me", json={"name": "Ada", "colour": "#1f6fe5"})
    data = data_in(client.get(f"/puzzles/{puzzle.id}"))
    prompt = data["puzzle"]["prompt"]
    assert data["seats"][prompt["seat"]]["name"] == "Ada"
    assert len(prompt["options"]) == len(puzzle.answers)
    assert not data["coach"]
    assert not re.search('"(answers|grade|theme|shortcoming)"', json.dumps(data))


def test_a_wrong_answer_is_set_against_the_best_and_a_second_go_does_not_count(client, own):
    first = next_id(client)
    verdict = answer(client, own, first, right=False)
    assert verdict["counted"]
    assert verdict["other"] == verdict["given"]
    assert verdict["given"]["shortcoming"] or verdict["given"]["reason"]
    assert verdict["best"]["answer"] == supply()[first].right[0]
    assert not answer(client, own, first)["counted"]
    assert (own.progress().tries, own.progress().solved) == (1, 0)
    assert next_id(client) != first


def test_an_answer_that_is_as_good_is_right(client):
    puzzle = next(each for each in AT_MONZA if len(each.right) > 1)
    verdict = client.post(f"/api/puzzles/{puzzle.id}/answer", json={"answer": puzzle.right[1]}).json()
    assert (verdict["given"]["grade"], verdict["run"]) == ("good", 1)


@pytest.mark.parametrize("given", [{"gear": 9}, {"move": "nowhere"}, {"retire": True}, {}, 3])
def test_an_illegal_answer_is_no_try(client, own, given):
    assert client.post(f"/api/puzzles/{AT_MONZA[0].id}/answer", json={"answer": given}).status_code == 422
    assert own.progress().tries == 0


def test_a_difficulty_can_be_chosen(client, own):
    keep(own)
    for difficulty in DIFFICULTIES:
        assert supply()[next_id(client, f"?difficulty={difficulty}")].difficulty == difficulty
    assert client.get("/puzzles?difficulty=fiendish").status_code == 422


def test_the_level_starts_from_the_driving_rating(own, monkeypatch):
    assert own.progress().difficulty == "easy"
    monkeypatch.setattr(library, "driving_rating", lambda *_: DrivingRating(1500, "pro", False))
    assert own.progress().difficulty == "medium"


def test_the_level_follows_the_answers_and_nothing_repeats_until_all_are_tried():
    progress, served = PuzzleProgress(), []

    def solve(right):
        served.append(supply()[progress.next()])
        assert progress.note_supplied(served[-1], right)
        return served[-1].difficulty

    assert [solve(True) for _ in range(9)] == ["easy"] * 4 + ["medium"] * 4 + ["hard"]
    assert [solve(False) for _ in range(4)] == ["hard", "medium", "medium", "easy"]
    while len(served) < len(supply()) + 2:
        solve(True)
    assert {each.id for each in served[:-2]} == set(supply())
    assert served[-2:] == served[:2]


def test_a_mistake_comes_first_and_returns_until_it_is_solved_at_the_first_go(client, own):
    kept = keep(own)
    key = next_id(client)
    assert data_in(client.get(f"/puzzles/{key}"))["circuit"] == "My Monza"
    assert answer(client, own, key, right=False)["counted"]
    assert not answer(client, own, key)["counted"]
    for _ in range(RETURNS_AFTER):
        other = next_id(client)
        assert other != key
        answer(client, own, other)
    assert next_id(client) == key
    verdict = answer(client, own, key)
    assert verdict["counted"]
    assert verdict["other"]["answer"] == kept.mistake
    assert not answer(client, own, key)["counted"]
    assert (own.progress().mended, own.progress().unsolved) == (1, 0)
    assert next_id(client) in supply()


def test_the_rivals_in_a_mistake_keep_their_levels(client, own):
    keep(own)
    key = next_id(client)
    shown = data_in(client.get(f"/puzzles/{key}"))["puzzle"]
    levels = [seat.driver for seat in own.get(key).seats]
    levels[shown["prompt"]["seat"]] = "person"
    assert shown["frame"]["changes"]["drivers"] == levels


def test_a_mistake_is_private(client, own, stranger):
    given, key = keep(own).right[0], next_id(client)
    assert stranger().get(f"/puzzles/{key}").status_code == 404
    assert stranger().get(f"/api/puzzles/{key}/reasons").status_code == 404
    assert stranger().post(f"/api/puzzles/{key}/answer", json={"answer": given}).status_code == 404


def test_the_oldest_mistakes_make_way_and_take_their_board(own, database, monkeypatch):
    monkeypatch.setattr(library, "MOST_MISTAKES", 2)
    for race, board in (("a", "Old"), ("b", "New"), ("b", "New"), ("c", "New")):
        keep(own, race, board)
    assert len(stored(database, "puzzle")) == own.progress().unsolved == 2
    assert [each["board"]["name"] for each in stored(database, "puzzle-board")] == ["New"]
