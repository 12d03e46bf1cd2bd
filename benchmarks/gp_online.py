"""Imports every GP Online board in a folder, checks it, and has ten `pro` bots race it. Prints Markdown."""

import argparse
from pathlib import Path
from time import process_time

from formulade.bots.roster import make_bot
from formulade.bots.simulation import BotSeat, Simulation
from formulade.circuits.board_file import read_board
from formulade.circuits.graph.complete import complete
from formulade.circuits.graph.gp_online import read_gp_online
from formulade.engine.board import Board
from formulade.errors import BadFileError


def share_out(board: Board, laps: int, races: int) -> float:
    seats = [BotSeat(f"Pro {n}", make_bot("pro")) for n in range(min(len(board.grid), 10))]
    simulation = Simulation(board, seats, laps, 1)
    simulation.prepare()
    cars = [car for number in range(races) for car in simulation.race(number).race.cars]
    return sum(car.status == "out" for car in cars) / len(cars)


def row(file: Path, laps: int, races: int) -> list[object]:
    graph = read_gp_online(file.read_bytes(), file.stem)
    began = process_time()
    done = complete(graph)
    took = f"{1000 * (process_time() - began):.0f}"
    lanes = len({cell["lane"] for cell in done.cells.values()} - {"pit"})
    out = f"{share_out(read_board(done.board), laps, races):.0%}" if done.board and races else ""
    sound = done.problems[0].reason if done.problems else "yes"
    return [len(done.cells), lanes, len(done.corners), len(done.doubts), sound, took, out]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--races", type=int, default=10)
    parser.add_argument("--laps", type=int, default=2)
    options = parser.parse_args()
    print("| Board | Cells | Lanes | Corners | Doubts | Sound | ms to work out | Out |\n" + "|---" * 8 + "|")
    for file in sorted(options.folder.glob("*.dat")):
        try:
            figures = row(file, options.laps, options.races)
        except BadFileError as reason:
            figures = [reason]
        print("|", " | ".join(map(str, [file.stem, *figures])), "|", flush=True)


if __name__ == "__main__":
    main()
