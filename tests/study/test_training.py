import subprocess
import sys
from random import Random

import numpy as np
import pytest
from typer.testing import CliRunner

from formulade.bots.evaluator.net import read_net, shipped_net
from formulade.bots.evaluator.solo import FACTS, ROUNDS
from formulade.circuits.soundness.checks import problems
from formulade.cli import app
from formulade.study.training import boards
from formulade.study.training.course import Course, trained
from formulade.study.training.fitting import _targets


@pytest.fixture(scope="module")
def samples():
    return Course(seed=0, races=8).run(1)


def test_training_learns_that_traffic_costs_rounds(samples):
    net, finished = trained([samples], seed=0), samples.story["place"] > 0
    driven, numbers = samples.story["rounds"][finished], samples.numbers[finished]
    lone, learnt = (
        np.mean((guess - driven) ** 2) for guess in (numbers[:, ROUNDS], net.estimate(numbers).rounds)
    )
    assert learnt < lone


def test_the_luck_that_is_taken_out_averages_nothing(samples):
    turns = samples.story["turns"][samples.story["turns"] != 0]
    assert turns.std() > 0.1
    assert abs(turns.mean() - 1) < 3 * turns.std() / len(turns) ** 0.5


def test_the_shipped_net_takes_the_inputs_of_today(samples):
    assert len(shipped_net().weights[0]) == samples.numbers.shape[1] - FACTS


def test_targets_stop_at_each_cars_end_and_where_it_strays():
    to_come, now = np.int16([2, 1, 0, 2, 1, 0]), np.float32([9, 5, 3, 9, 5, 3])
    strays = np.arange(6) == 4
    assert _targets(to_come, now, np.ones(6, np.float32), strays, 0.5).tolist() == [5, 3, 1, 6, 5, 1]


def test_a_seed_gives_the_same_file_on_one_process_or_two(tmp_path):
    def made(jobs):
        command = [sys.executable, "-P", "-c", "from formulade.cli import main; main()", "train"]
        options = ["--meetings", "2", "--races", "2", "--jobs", jobs, "-o", tmp_path / jobs]
        subprocess.run([*command, *options], check=True)
        return (tmp_path / jobs).read_bytes()

    assert made("1") == made("2")
    assert np.isfinite(read_net(tmp_path / "1").blend).all()


def test_a_file_that_cannot_be_written_is_refused_before_the_work(tmp_path):
    result = CliRunner().invoke(app, ["train", "-o", str(tmp_path / "missing" / "net.npz")])
    assert "is not a folder" in str(result.exception)


@pytest.mark.parametrize("lanes", [2, 4])
def test_the_made_up_rings_are_sound(lanes):
    board = boards.ring(lanes, Random(0))
    assert {cell.lane for cell in board.cells.values()} == set(range(lanes))
    assert problems(board.document) == []
