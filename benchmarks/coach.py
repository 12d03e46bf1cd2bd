"""How far the coach's differences can be trusted, and how long it and the review take.

Each close decision is played on both ways by `champion`, with the same dice, and judged again later.
"""

import argparse
import random
import time
from collections.abc import Iterator
from math import sqrt
from statistics import fmean

import numpy as np

from formulade import new_race, record_of
from formulade.bots.aim import WIN
from formulade.bots.coaching.coach import advise
from formulade.bots.coaching.judges import RaceJudge, asked, ranked
from formulade.bots.evaluator.evaluation import evaluate
from formulade.bots.roster import LEVELS, make_bot
from formulade.engine.race import Race
from formulade.engine.table import Option
from formulade.play.rivals import field_round
from formulade.web.jobs.review_jobs import review_figures

RIVALS = [rival.name for rival in field_round("champion")]
CHAMPION, JUDGE = make_bot("champion"), RaceJudge(WIN)
ROUNDS_ON, TRIES = 2, 12
CLOSE = 0.3
"""In places. Only in a close decision could the error change the verdict."""


def moments(board: str, laps: int, levels: list[str], seed: int) -> Iterator[Race]:
    rng, bots, race = random.Random(seed), [*map(make_bot, levels)], new_race(board, RIVALS, laps=laps)
    while question := race.question:
        yield race
        die = question.kind == "die"
        race = race.answer(
            rng.choice(question.options).answer if die else bots[question.car.seat].answer(race)
        )
    yield race


def played_on(race: Race, option: Option, first_roll: float, seed: str) -> tuple[float, float]:
    """The car's chance of winning and its place, some rounds later."""
    seat, start, race = asked(race).car.seat, race.round, race.answer(option.answer)
    while (question := race.question) and race.round <= start + ROUNDS_ON:
        if question.kind != "die":
            race = race.answer(CHAMPION.answer(race))
            continue
        occasion = race.round, question.car.seat, question.purpose, race.table.playing
        is_first = occasion == (start, seat, "gear", seat)
        share = first_roll if is_first else random.Random(f"{seed} {occasion}").random()
        race = race.answer(question.options[int(share * len(question.options))].answer)
    chances = evaluate(race)
    return float(chances.win[seat]), float(chances.place[seat])


def lead_in_play(race: Race, best: Option, second: Option, seed: str) -> np.ndarray:
    offset = random.Random(seed).random()
    ends = [
        [played_on(race, option, (n + offset) / TRIES, f"{seed} {n}") for n in range(TRIES)]
        for option in (best, second)
    ]
    lead: np.ndarray = np.subtract(*np.mean(ends, axis=1)) * (1, -1)
    return lead


def errors(boards: list[str], races: int) -> None:
    squares, evens = [], []
    leads: dict[str, list[tuple[float, float]]] = {"good": [], "mistake": []}
    for seed in range(races):
        for n, race in enumerate(moments(boards[seed % len(boards)], 1, ["champion"] * len(RIVALS), seed)):
            if (
                n % 5
                or not race.question
                or race.question.kind == "die"
                or any(car.place for car in race.cars)
            ):
                continue
            if len(contenders := JUDGE.contenders(race)) < 2:
                continue
            ranking = ranked(JUDGE, race, contenders)
            (best, hoped), (other, feared) = ranking[0], ranking[-1]
            said = np.array([hoped.gain(feared, "win"), hoped.gain(feared, "places")])
            if abs(said[1]) > CLOSE or JUDGE.grade(feared, hoped) == "blunder":
                continue
            # The dice of the two halves are independent, so their noise drops out of the product.
            halves = [lead_in_play(race, best, other, f"{seed} {n} {half}") for half in "ab"]
            squares.append((halves[0] - said) * (halves[1] - said))
            evens.append(4 * hoped.win * (1 - hoped.win))
            leads[JUDGE.grade(feared, hoped)].append((said[1], fmean(half[1] for half in halves)))
    mean, spread = np.mean(squares, axis=0), 1.96 * np.std(squares, axis=0) / sqrt(len(squares))
    for name, square in (("Error", mean), ("At most", mean + spread)):
        win, place = square.clip(0)
        print(f"{name}: {sqrt(place):.2f} places, and {sqrt(win / fmean(evens)):.1%} to win at even chances.")
    for grade, pairs in leads.items():
        if pairs:
            said, found = np.array(pairs).T
            margin = 1.96 * found.std() / sqrt(len(found))
            print(f"{grade}: {len(pairs)}, said to lose {said.mean():.2f} places,", end=" ")
            print(f"and lost {found.mean():.2f} ± {margin:.2f}.")


def timings(board: str) -> None:
    *before, played = moments(board, 2, [*LEVELS[:5]] * 2, 3)
    began = time.process_time()
    review_figures(record_of(played), WIN)
    print(f"A review of ten cars over two laps: {time.process_time() - began:.1f} s of processor time.")
    questions = [race for race in before if asked(race).kind != "die"][::7]
    began = time.process_time()
    for race in questions:
        advise(race)
    print(f"A hint: {1000 * (time.process_time() - began) / len(questions):.0f} ms.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--boards", nargs="+", default=["spa", "suzuka", "interlagos", "montreal"])
    parser.add_argument("--races", type=int, default=4)
    options = parser.parse_args()
    timings(options.boards[0])
    if options.races:
        errors(options.boards, options.races)
