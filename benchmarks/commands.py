"""Times the real command, each run in a new process, and perhaps beside another version of it."""

import argparse
import os
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import fmean

from formulade.study.intervals import mean_interval

_HERE = Path(__file__).parents[1]
_SCALE = 1_000_000


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--runs", type=int, default=5, help="how often to run each command")
    parser.add_argument("--against", type=Path, help="a clone of another version, to run by turns with this")


def seconds(clone: Path, cache: str, *arguments: object) -> float:
    """Processor time, start-up included."""
    command = [sys.executable, "-c", "from formulade.cli import main; main()", *map(str, arguments)]
    environment = {**os.environ, "PYTHONPATH": str(clone / "src"), "FORMULADE_CACHE": cache}
    before = os.times()
    subprocess.run(command, env=environment, check=True, stdout=subprocess.DEVNULL)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def by_turns(measure: Callable[[Path], float], runs: int, against: Path | None) -> list[tuple[float, ...]]:
    """This version's figures, then the other's. They take turns, as a machine's speed wanders."""
    clones = [_HERE, against] if against else [_HERE]
    return list(zip(*([measure(clone) for clone in clones] for _ in range(runs)), strict=True))


def with_interval(values: Sequence[float], digits: int = 2) -> str:
    whole = [round(value * _SCALE) for value in values]
    interval = mean_interval(len(whole), sum(whole), sum(each**2 for each in whole))
    bounds = "–".join(f"{bound / _SCALE:.{digits}f}" for bound in interval or ())
    return f"{fmean(values):.{digits}f}" + (f" ({bounds})" if bounds else "")


def ratio(values: Sequence[float], others: Sequence[float]) -> str:
    return with_interval([value / other for value, other in zip(values, others, strict=True)])
