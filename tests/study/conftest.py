import re
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from formulade.cli import app

ROOT = Path(__file__).parents[2]

# State in the instance, the class and the module, and three sources of chance.
MOODY = """
import random
import numpy

own_dice = random.Random(5)

class Moody:
    everyone = []

    def __init__(self):
        self.asked = 0

    def choose_build(self, board, laps, rules):
        return {"tyres": 8, "fuel": 1}

    def answer(self, race):
        if not self.asked:
            print("This must not spoil the JSON.")
        self.asked += 1
        self.everyone.append(race.round)
        mood = self.asked + len(self.everyone) + own_dice.randrange(9) + random.randrange(9)
        options = race.question.options[:3]
        return options[(mood + numpy.random.randint(9)) % len(options)].answer

class Unlucky(Moody):
    def answer(self, race):
        if race.round == 3:
            return 1 / 0
        return super().answer(race)
"""


@pytest.fixture
def board():
    return str(ROOT / "tests" / "cases" / "proving-ground.json")


@pytest.fixture
def examples():
    page = (ROOT / "docs" / "studying.md").read_text(encoding="utf-8")
    return re.findall(r"```python\n(.*?)```", page, re.DOTALL)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current directory, with moody.py in it."""
    (tmp_path / "moody.py").write_text(MOODY)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield tmp_path
    for file in tmp_path.glob("*.py"):
        sys.modules.pop(file.stem, None)


@pytest.fixture
def simulate(folder, board):
    def run(bots, *arguments, on=board):
        spread = () if {"--jobs", "--scheduler"} & set(arguments) else ("--jobs", 1)
        options = ("--bots", bots, "--laps", 1, "--races", 3, *spread, *arguments)
        return CliRunner().invoke(app, ["simulate", on, *map(str, options)])

    return run
