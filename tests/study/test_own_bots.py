import csv
import json
from pathlib import Path

import pytest

from formulade import FormuladeError, load_record


def rows(file="rows.csv"):
    return list(csv.DictReader(Path(file).read_text(encoding="utf-8").splitlines()))


def refusal(result):
    assert isinstance(result.exception, FormuladeError), result.exception
    return str(result.exception)


def test_the_manuals_bot_gets_round_monza(simulate, folder, examples):
    (folder / "careful.py").write_text(examples[0])
    [seat] = json.loads(simulate("careful:Careful", "--races", 10, "--json", on="monza").stdout)["seats"]
    assert seat["bot"] == "careful:Careful"
    assert seat["out"] <= 0.3
    assert seat["rounds"] < 44
    assert seat["rounds_interval"][0] < seat["rounds"] < seat["rounds_interval"][1]


@pytest.mark.parametrize(("options", "tyres"), [((), "8"), (("--stock",), "6")])
def test_a_bot_chooses_its_build_unless_cars_are_stock(simulate, options, tyres):
    simulate("moody:Moody", "--csv", "rows.csv", *options)
    assert [row["build_tyres"] for row in rows()] == [tyres] * 3


def test_the_rows_are_those_of_the_records(simulate):
    simulate("moody:Moody,club", "--stock", "--csv", "rows.csv", "--save", ".")
    assert [(row["race"], row["seat"]) for row in rows()] == [(race, seat) for race in "123" for seat in "12"]
    for row in rows():
        race, seat = load_record(f"race-000{row['race']}.json"), int(row["seat"]) - 1
        car = race.cars[seat]
        assert (row["status"], row["place"], row["cell"]) == (car.status, str(car.place or ""), car.cell.id)
        assert int(row["left_tyres"]) == car.wear["tyres"]
        assert race.board.grid[int(row["grid"]) - 1] is race.start.cars[seat].cell


def test_a_cells_name_stays_text_in_a_spreadsheet(simulate, folder, board):
    text = Path(board).read_text(encoding="utf-8")
    for cell in json.loads(text)["cells"]:
        text = text.replace(f'"{cell["id"]}"', f'"={cell["id"]}"')
    (folder / "odd.json").write_text(text, encoding="utf-8")
    simulate("moody:Moody", "--csv", "rows.csv", on="odd.json")
    assert [row["cell"][:2] for row in rows()] == ["'="] * 3


def test_an_exception_comes_with_its_traceback_and_the_record(simulate, folder):
    (folder / "failed-race-0001.json").write_text("mine")
    message = refusal(simulate("moody:Unlucky"))
    assert "In race 1, moody:Unlucky 1 raised an exception in round 3" in message
    assert "return 1 / 0" in message
    assert "simulation.py" not in message
    race = load_record(message.rpartition("formulade replay ")[2])
    assert (race.round, race.question.kind) == (3, "gear")
    assert (folder / "failed-race-0001.json").read_text() == "mine"


@pytest.mark.parametrize(
    ("body", "words", "saved"),
    [
        ("def answer(self, race): return {'gear': 6}", "can't take gear 6, only 1", True),
        ("def answer(self, race): pass", "illegal answer in round 1, None", True),
        ("def answer(self, race): return race.question.options[0]", ".answer, such as {'gear': 1}", True),
        ("def answer(self, race): raise SystemExit(3)", "SystemExit: 3", True),
        ("answer = print\n def __init__(self, depth): pass", "argument: 'depth'", False),
        ("answer = print\n def choose_build(self, *_): return {'tyres': 9}", "has 23 points", False),
        ("answer = print\n def choose_tyres(self, *_): return 'slick'", "failed before the start", False),
        ("pass", "needs a method answer", False),
        ("import no_such_library", "No module named 'no_such_library'", False),
        ("def answer(", "SyntaxError", False),
    ],
)
def test_a_faulty_bot_is_explained(simulate, folder, body, words, saved):
    (folder / "faulty.py").write_text(f"import formulade\nclass Faulty(formulade.Bot):\n {body}\n")
    (folder / "rows.csv").write_text("earlier")
    assert words in refusal(simulate("faulty:Faulty", "--csv", "rows.csv"))
    assert (folder / "failed-race-0001.json").exists() == saved
    assert (folder / "rows.csv").read_text() == "earlier"


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("nowhere:Bot", "no module “nowhere”"),
        ("moody:Happy", "moody.py has no class “Happy”"),
        ("moody.py:Moody", "write mybot:MyBot"),
        ("moody", "Name your own as module:Class"),
        ("moody.Moody", "Name your own as module:Class"),
        ("moody:", "is not module:Class"),
    ],
)
def test_a_wrong_name_is_explained(simulate, name, words):
    assert words in refusal(simulate(name))


@pytest.mark.parametrize("points", ["wear", "build"])
def test_a_bot_that_changes_a_car_is_stopped(simulate, folder, points):
    (folder / "cheat.py").write_text(
        "class Cheat:\n def answer(self, race):\n"
        f"  race.question.car.{points}['tyres'] += 3\n  return race.question.options[0].answer\n"
    )
    assert "must not change a car" in refusal(simulate("cheat:Cheat"))
    [car] = load_record("failed-race-0001.json").cars
    assert (car.wear["tyres"], car.build["tyres"]) == (6, 6)


def test_a_misspelt_part_gets_one_sentence(simulate, folder):
    (folder / "typo.py").write_text(
        "class Typo:\n answer = print\n def choose_build(self, *_): return {'tires': 6}\n"
    )
    _, why = refusal(simulate("typo:Typo")).splitlines()
    assert "tires” must be one of 'tyres'" in why
