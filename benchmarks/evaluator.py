"""Judges the evaluator on boards that it was not trained on, in races between `champion`. Prints Markdown.

Usage: python benchmarks/evaluator.py [OUTLINE, BOARD OR FOLDER ...]

Those are raced as well as the built-in circuits that training leaves out. Intervals are 95%, and count a race
as one observation, since its positions share a result.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from formulade.bots.evaluator.evaluation import evaluate, evaluate_all
from formulade.bots.evaluator.net import Net, read_net, shipped_net
from formulade.bots.evaluator.position import evaluator_guide, position_of
from formulade.bots.roster import make_bot
from formulade.bots.simulation import BotSeat, Simulation
from formulade.circuits.board_file import read_board
from formulade.circuits.builder import build_board
from formulade.circuits.importing.fitting import fit_lap
from formulade.circuits.importing.outline import read_outline
from formulade.circuits.lookup import built_in, load_board
from formulade.engine.board import Board
from formulade.engine.car import MAX_CARS
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules
from formulade.study.training.boards import HELD_OUT

Floats = NDArray[np.float64]

FIELDS = (10, 2, 10, 4, 10, 6, 3, 10)
"""The cars in each race, in turn."""
TURNS_APART = 11
TENTHS = np.linspace(0, 1, 11)
RISKS = np.array([0, 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 1])


class Guesses(NamedTuple):
    """By position and seat, for the cars that were racing. The rest are NaN."""

    race: Floats
    win: Floats
    """NaN too once the race has a winner."""
    out: Floats
    podium: Floats
    place: Floats
    lone_rounds: Floats
    waits: Floats
    placed: Floats
    """In the end."""
    went_out: Floats


def boards(paths: list[Path]) -> Iterator[Board]:
    yield from map(built_in, HELD_OUT)
    for path in paths:
        for file in sorted(path.iterdir()) if path.is_dir() else [path]:
            if file.suffix == ".dat":
                yield load_board(file)
            elif file.suffix in (".geojson", ".csv", ".gpx", ".svg"):
                yield read_board(
                    build_board(fit_lap(read_outline(file.read_bytes()).laps[0].loop, file.stem))
                )


def turns_of(board: Board, laps: int, rules: Rules, cars: int, dice: Random) -> list[Race]:
    """Each as it begins, then the race's end."""
    seats = [BotSeat(f"Car {n}", make_bot("champion")) for n in range(min(cars, len(board.grid)))]
    simulation = Simulation(board, seats, laps, 0, rules=rules)
    race, turns = simulation.on_the_grid(dice), []
    while race.question:
        if race.question.kind == "gear":
            turns.append(race)
        race = simulation.step(race, dice)
    return [*turns, race]


def guesses_in(turns: list[Race], end: Race, number: int, net: Net) -> Floats:
    positions, guide = [position_of(turn) for turn in turns], evaluator_guide(end)
    chances = evaluate_all(end, positions, net)
    places = {car.seat: place for place, car in enumerate(end.standings, 1)}
    table = np.full((len(positions), MAX_CARS, len(Guesses._fields)), np.nan)
    for n, position in enumerate(positions):
        won = any(car.place for car in position.cars)
        for car in position.cars:
            if car.racing:
                table[n, car.seat] = (
                    number,
                    np.nan if won else chances.win[n, car.seat],
                    chances.out[n, car.seat],
                    chances.places[n, car.seat, :3].sum() if len(places) > 3 else np.nan,
                    chances.place[n, car.seat],
                    guide.waiting(car, position.raining),
                    car.seat not in position.to_play,
                    places[car.seat],
                    end.cars[car.seat].status == "out",
                )
    return table


def mean_and_margin(values: Floats, races: Floats) -> tuple[float, float]:
    by_race = np.bincount(races.astype(int), values - values.mean())
    return values.mean(), 1.96 * np.sqrt((by_race**2).sum()) / len(values)


def calibration(
    title: str, said: Floats, happened: Floats, races: Floats, edges: Floats, unit: int = 100
) -> None:
    print(f"\n| {title} | Cases | Predicted | Happened | Difference |\n" + "|---" * 5 + "|")
    band = np.where(np.isnan(said), -1, np.digitize(said, edges[1:-1]))
    for n in range(len(edges) - 1):
        if (these := band == n).any():
            gap, margin = mean_and_margin(unit * (happened - said)[these], races[these])
            means = " | ".join(f"{unit * each[these].mean():.2f}" for each in (said, happened))
            span = f"{unit * edges[n]:g} to {unit * edges[n + 1]:g}"
            print(f"| {span} | {these.sum()} | {means} | {gap:+.2f} ± {margin:.2f} |")


def by_rounds_alone(guesses: Guesses, won: Floats) -> Floats:
    """Chances from the lone car's rounds to go. Its four numbers are fitted to these very races."""
    left = np.nanmin(guesses.lone_rounds, axis=1, keepdims=True)

    def chances(numbers: Floats) -> Floats:
        sharpness, power, waiting, floor = numbers
        time = guesses.lone_rounds + waiting * guesses.waits
        behind = time - np.nanmin(time, axis=1, keepdims=True)
        odds = np.exp(-np.exp(sharpness) * behind / left**power) + np.exp(4 * floor)
        shares: Floats = odds / np.nansum(odds, axis=1, keepdims=True)
        return shares

    best = np.array([1.3, 0.5, 1, -2])
    for step in 0.3 * 0.85 ** np.arange(30):
        for way in step * np.eye(len(best)):
            best = min(best, best + way, best - way, key=lambda each: log_loss(chances(each), won).mean())
    return chances(best)


def log_loss(said: Floats, won: Floats) -> Floats:
    loss: Floats = -np.nansum(won * np.log(np.maximum(said, 1e-6)), axis=1)
    return loss


def brier(said: Floats, won: Floats) -> Floats:
    loss: Floats = np.nansum((said - won) ** 2, axis=1)
    return loss


def report(guesses: Guesses) -> None:
    won = (guesses.placed == 1) * (1 - guesses.went_out)
    calibration("Chance of winning, %", guesses.win, won, guesses.race, TENTHS)
    calibration(
        "Chance of the first three, %",
        guesses.podium,
        (guesses.placed <= 3).astype(float),
        guesses.race,
        TENTHS,
    )
    calibration("Risk of going out, %", guesses.out, guesses.went_out, guesses.race, RISKS)
    calibration("Place", guesses.place, guesses.placed, guesses.race, np.arange(1.0, 11), unit=1)
    open_ = ~np.isnan(guesses.win).all(axis=1)
    guesses, won = Guesses(*(each[open_] for each in guesses)), won[open_]
    baseline, races = by_rounds_alone(guesses, won), np.nanmax(guesses.race, axis=1)
    print(
        "\n| Score for the win (lower is better) | Evaluator | Rounds to go alone | Difference |\n"
        + "|---" * 4
        + "|"
    )
    for name, score in (("Log loss", log_loss), ("Brier", brier)):
        ours, theirs = score(guesses.win, won), score(baseline, won)
        gap, margin = mean_and_margin(ours - theirs, races)
        print(f"| {name} | {ours.mean():.4f} | {theirs.mean():.4f} | {gap:+.4f} ± {margin:.4f} |")


def timings(turns: list[Race], net: Net) -> Floats:
    """Milliseconds for each position: alone, then all together."""
    began = process_time()
    for turn in turns:
        evaluate(turn, net)
    between = process_time()
    evaluate_all(turns[0], [position_of(turn) for turn in turns], net)
    return np.array([1000 * seconds / len(turns) for seconds in (between - began, process_time() - between)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path)
    parser.add_argument("--races", type=int, default=300, help="on each board")
    parser.add_argument("--laps", type=int, default=2)
    parser.add_argument("--book", default="formula-de")
    parser.add_argument("--net", type=Path, help="a file from `formulade train`, in place of the shipped one")
    options = parser.parse_args()
    net = read_net(options.net) if options.net else shipped_net()
    tables, times, names = list[Floats](), [], []
    for board in boards(options.paths):
        names.append(board.name)
        for n in range(options.races):
            dice = Random(f"{board.name}/{n}")
            *turns, end = turns_of(board, options.laps, Rules(options.book), FIELDS[n % len(FIELDS)], dice)
            if n == 0:
                first = timings(turns, net)
            if n == range(0, options.races, len(FIELDS))[-1]:
                times.append([first[0], *timings(turns, net)])
            some = turns[dice.randrange(min(TURNS_APART, len(turns))) :: TURNS_APART]
            tables.append(guesses_in(some, end, len(tables), net))
    print(f"{len(tables)} races on {', '.join(names)}.")
    report(Guesses(*np.concatenate(tables).transpose(2, 0, 1)))
    print(
        "\nA position of ten cars takes {:.2f} ms in the first race on a board, {:.2f} ms in a later one,"
        " and {:.2f} ms in a batch of a race already seen.".format(*np.median(times, axis=0))
    )


if __name__ == "__main__":
    main()
