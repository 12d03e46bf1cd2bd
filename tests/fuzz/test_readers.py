"""A seeded share of the fuzzing, and proof that the fuzzer can tell a fault."""

import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The caps are Linux's.")

ROOT = Path(__file__).parents[2]


def python(*arguments):
    # In a new process, as the runner forks, and by now this one has threads.
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True)


def test_each_reader_takes_or_clearly_refuses_damaged_input():
    run = python("-m", "tools.fuzz", "--cases", "6")
    assert run.returncode == 0, run.stderr
    taken, refused, faults = zip(
        *(map(int, row.split()[1:4]) for row in run.stdout.splitlines()[1:]), strict=True
    )
    assert sum(taken) + sum(refused) == 6 * len(faults)
    assert min(sum(taken), sum(refused)) > 20


BAD_READERS = """
import numpy
from formulade import BadFileError
from tools.fuzz.runner import Reader, Runner

def refuse(sentence):
    raise BadFileError(sentence)

reads = [
    lambda file: {}["key"],
    lambda file: sum(iter(int, 1)),
    lambda file: bytearray(2_000_000_000),
    lambda file: numpy.array([1e308]) * 10,
    lambda file: refuse("A {value} is missing."),
    lambda file: refuse("No."),
    lambda file: file.read_bytes(),
]
with Runner({str(n): Reader(None, read) for n, read in enumerate(reads)}, seconds=0.3) as runner:
    for n in range(len(reads)):
        verdict, detail, _ = runner.run(str(n), b"")
        print(verdict, detail.partition(" at ")[0])
"""


def test_a_crash_a_loop_and_greed_are_faults_and_the_run_goes_on():
    assert python("-c", BAD_READERS).stdout.splitlines() == [
        "fault KeyError",
        "fault It ran out of time",
        "fault MemoryError",
        "fault RuntimeWarning",
        "fault KeyError",
        "refused No.",
        "taken ",
    ]
