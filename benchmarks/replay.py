"""How many log entries a second `formulade replay` plays, by the CPU time of the real command.

Usage: python benchmarks/replay.py [--races N] [BOARD ...]
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from formulade import Race, load_board, new_race, save_record
from formulade.engine.odds import longest_safe_roll

TARGET = 30_000
RUNS = 3
PROVING_GROUND = Path(__file__).parents[1] / "tests" / "cases" / "proving-ground.json"
_TYPICAL_ROLL = {1: 1, 2: 3, 3: 7, 4: 10, 5: 17, 6: 27}


def played(board: str, seed: int) -> Race:
    """Ten cars over two laps with every optional rule, driven well enough for most to finish."""
    rng = random.Random(seed)
    race = new_race(
        board,
        [{"name": f"Car {n}", "compound": rng.choice(["hard", "soft", "wet"])} for n in range(10)],
        weather=("sun", "changeable", "rain")[seed % 3],
        rules={"slipstream": True, "compounds": True},
    )
    while question := race.question:
        options = rng.sample(question.options, len(question.options))
        if question.kind == "gear":
            room = longest_safe_roll(race, question.car)
            options.sort(
                key=lambda shift: (_TYPICAL_ROLL[shift.gear] > room, abs(_TYPICAL_ROLL[shift.gear] - room))
            )
        else:
            options.sort(key=lambda option: sum(option.cost.values()))
        race = race.answer(options[0].answer)
    return race


def seconds_to_replay(files: list[Path]) -> float:
    """The best of a few runs, each a new process that knows nothing of the board."""
    command = [sys.executable, "-c", "from formulade.cli import main; main()", "replay", "--json", *files]
    times = []
    for _ in range(RUNS):
        before = _clock()
        subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
        times.append(_clock() - before)
    return min(times)


def _clock() -> float:
    # Windows does not report the CPU time of child processes.
    return time.perf_counter() if os.name == "nt" else os.times().children_user + os.times().children_system


def measure(board: str, races: int, folder: Path) -> float:
    files, entries = [folder / f"{seed}.json" for seed in range(races)], 0
    for seed, file in enumerate(files):
        race = played(board, seed)
        entries += len(race.log)
        save_record(race, file)
    save_record(new_race(board, ["Alone"]), folder / "empty.json")
    start, whole = seconds_to_replay([folder / "empty.json"]), seconds_to_replay(files)
    print(
        f"{load_board(board).name}: {races} races, {entries:,} entries in {whole:.2f} s: "
        f"{entries / whole:,.0f} a second ({entries / (whole - start):,.0f} after the {start:.2f} s start)"
    )
    return entries / whole


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("boards", nargs="*", default=[str(PROVING_GROUND), "monza"])
    parser.add_argument("--races", type=int, default=60)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        slowest = min(measure(board, arguments.races, Path(folder)) for board in arguments.boards)
    if slowest < TARGET:
        sys.exit(f"That is below the target of {TARGET:,} entries a second.")


if __name__ == "__main__":
    main()
