"""Holds docs/surface.md and the code to each other, in both directions."""

import ast
import inspect
import random
import re
from pathlib import Path

import pytest
import typer.main

import formulade
import formulade.learn
from formulade.cli import app
from formulade.store.database import open_database
from formulade.web.startup.app import make_app
from tests.web.client import AppClient

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "surface.md").read_text(encoding="utf-8")
SEATS = [{"name": name, "colour": "#e0262d"} for name in ("Ada", "Bruno")]


def rows(heading):
    """The table under a heading."""
    section = PAGE.partition(f"# {heading}\n")[2].partition("\n#")[0]
    table = [line.strip("|").split("|") for line in section.splitlines() if line.startswith("|")][2:]
    assert table, heading
    return [[cell.strip() for cell in row] for row in table]


def quoted(text):
    return re.findall("`(.*?)`", text)


def check_arguments(call, target):
    """`call` is as on the page, with or without its arguments."""
    if "(" not in call:
        return
    written = ast.parse(f"def f({call.partition('(')[2]}: ...").body[0].args
    listed = {argument.arg for argument in written.args + written.kwonlyargs}
    # An optional argument that the page leaves out is not public.
    arguments = inspect.signature(target).parameters.values()
    plain = [a.replace(annotation=a.empty) for a in arguments if a.name in listed or a.default is a.empty]
    assert f"({ast.unparse(written)})" == str(inspect.Signature(plain)), call


def check_member(owner, call):
    target = owner
    for name in call.partition("(")[0].split("."):
        target = getattr(target, name)
    check_arguments(call, target)


def test_the_library_has_just_the_names_listed_with_their_arguments():
    calls = [quoted(row[0])[0] for part in ("Functions", "Bots and learning", "Errors") for row in rows(part)]
    exported = {*formulade.__all__, *(f"learn.{name}" for name in formulade.learn.__all__)}
    assert {"Race", *(call.partition("(")[0] for call in calls)} == exported
    for call in calls:
        check_member(formulade, call)


def test_a_bot_has_the_methods_listed():
    class Mine(formulade.Bot):
        pass

    methods = quoted(rows("Bots and learning")[0][1])
    assert {call.partition("(")[0] for call in methods} == {n for n in vars(formulade.Bot) if n[0] != "_"}
    for call in methods:
        check_arguments(call.replace("(", "(self, "), getattr(Mine, call.partition("(")[0]))


def a_question_of_each_kind():
    rng, questions = random.Random(1), {}
    for _ in range(200):
        race = formulade.new_race(ROOT / "tests/released/0.1/board.json", ["Ada", "Bruno"], laps=3)
        while question := race.question:
            questions[question.kind] = question
            if "pit" in questions:
                return race, questions
            race = race.answer(rng.choice(question.options).answer)
    raise AssertionError("No car came into the pits.")


def test_a_race_and_what_it_hands_out_have_the_members_listed():
    race, asked = a_question_of_each_kind()
    for row in rows("`Race`"):
        for call in quoted(row[0]):
            check_member(race, call)
    examples = {
        "Question": [asked["die"]],
        "Any option": [question.options[0] for question in asked.values()],
        "Gear option": asked["gear"].options,
        "Die option": asked["die"].options,
        "Move or slipstream option": asked["move"].options,
        "Pit option": asked["pit"].options,
        "Car": race.cars,
        "Board": [race.board],
        "Cell": race.board.grid,
        "Corner": race.board.corners.values(),
    }
    for kind, text in rows("What a race hands out"):
        # In brackets and after a colon come values, not attributes.
        names = quoted(re.sub(r"\(.*?\)|:.*", "", text))
        assert [name for name in names for thing in examples[kind] if not hasattr(thing, name)] == []


def commands(command, words=()):
    if hasattr(command, "commands"):
        for name, inner in command.commands.items():
            yield from commands(inner, (*words, name))
        return
    shown = [param for param in command.params if not param.hidden]
    spellings = [spelling for param in shown for spelling in param.opts + param.secondary_opts]
    arguments = [spelling.upper() for spelling in spellings if not spelling.startswith("-")]
    yield " ".join([*words, *arguments]), {spelling for spelling in spellings if spelling.startswith("-")}


def test_the_commands_and_flags_are_just_those_listed():
    listed = {quoted(command)[0]: set(quoted(flags)) for command, flags, _ in rows("Commands")}
    assert listed == dict(commands(typer.main.get_command(app)))


def test_the_environment_variables_are_just_those_listed():
    source = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "src").rglob("*.py"))
    assert set(re.findall(r"FORMULADE_\w+", PAGE)) == set(re.findall(r"FORMULADE_\w+", source))


@pytest.fixture
def client(tmp_path):
    database = open_database(tmp_path)
    yield AppClient(make_app(database))
    database.dispose()


def online_race(client):
    return client.post("/api/races", json={"circuit": "monza", "seats": SEATS, "online": True}).json()["id"]


def test_the_routes_are_just_those_listed(client):
    listed = {
        route.replace("…", "/api/races/{race_id}") for row in rows("Routes") for route in quoted(row[1])
    }
    paths = client.get("/api/openapi.json").json()["paths"]
    described = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    assert described - listed == set()
    for method, path in map(str.split, listed - described):
        companion = client.post("/api/cardboard", json={"seats": SEATS}).json()["id"]
        path = path.format(race_id=online_race(client), companion_id=companion)
        if method == "SOCKET":
            with client.websocket_connect(f"ws://127.0.0.1{path}") as socket:
                assert socket.receive_json().keys() & {"in_lobby", "awaited"}
        else:
            assert client.request(method, path).status_code == 200, path


def test_the_addresses_listed_open_pages(client):
    record = (ROOT / "tests/released/0.1/race.json").read_bytes()
    sheet = (ROOT / "tests/released/0.1/results.csv").read_bytes()
    ids = {
        "races": client.post("/api/records", content=record).json()["id"],
        "seasons": client.post("/api/seasons/sheet", content=sheet).json()["id"],
        "circuits": "monza",
        "cardboard": client.post("/api/cardboard", json={"seats": SEATS}).json()["id"],
    }
    kinds = {
        "": "text/html",
        ".ics": "text/calendar",
        ".csv": "text/csv",
        ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    }
    for row in rows("Addresses that people share"):
        path = quoted(row[0])[0].partition("#")[0]
        section = path.removeprefix("/api").split("/")[1]
        path = path.format(id=online_race(client) if "lobby" in path else ids.get(section))
        page = client.get(path)
        kind = kinds[Path(path).suffix]
        assert (page.status_code, page.headers["content-type"].partition(";")[0]) == (200, kind), path
        for query in quoted(row[1]):
            assert client.get(path + query).text != page.text, query


def test_each_format_has_a_stored_example():
    stored = {file.name for file in (ROOT / "tests" / "released").glob("[0-9]*/*")}
    assert {name for row in rows("Files") for name in quoted(row[2])} == stored
