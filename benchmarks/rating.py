"""Whether the driving rating puts the levels in order after five races, and how far luck moves it.

`order` is the benchmark. On other dice, `places` measures each level's place on the scale, and
`fields` rates `club` in other company and conditions. All print Markdown.
"""

import argparse
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.bots import share, table
from formulade import load_board
from formulade.bots.aim import WIN
from formulade.bots.coaching.judges import asked, judge_for
from formulade.bots.coaching.rating import PLACES, Drive, judge_drive, on_the_scale, ratings_after
from formulade.bots.coaching.review import luck_of
from formulade.bots.roster import LEVELS, make_bot
from formulade.bots.simulation import BotSeat, Simulation
from formulade.engine.dice import Weather
from formulade.engine.race import Race

CIRCUITS = ("monza", "spa", "suzuka", "interlagos", "montreal")
"""A group is one race on each."""
SEEDS = {"order": 1, "places": 2, "fields": 3}


class RatedField(NamedTuple):
    levels: Sequence[str] = LEVELS
    rated: int = len(LEVELS)
    """How many of them, from the first."""
    laps: int = 2
    weather: Weather = "sun"


FIELDS = {
    "Alone": RatedField(["club"], 1),
    "Against one `rookie`": RatedField(["club", "rookie"], 1),
    "Among nine `rookie`": RatedField(["club", *["rookie"] * 9], 1),
    "Among nine `champion`": RatedField(["club", *["champion"] * 9], 1),
    "One lap": RatedField(["club"] * 4, 4, laps=1),
    "Rain": RatedField(["club"] * 4, 4, weather="rain"),
}


class BotDrive(NamedTuple):
    drive: Drive
    place: int
    luck: float
    """In places gained, as the review counts it."""


def drives(number: int, field: RatedField, seed: int, with_luck: bool) -> list[BotDrive]:
    """One race's, in the order of the field's levels."""
    # Each seat has its own box, and some boxes are better than others.
    order = Random(f"{seed} {number}").sample(range(len(field.levels)), len(field.levels))
    seats = [BotSeat(str(n), make_bot(field.levels[n])) for n in order]
    board = load_board(CIRCUITS[number % len(CIRCUITS)])
    played = Simulation(board, seats, field.laps, seed, field.weather).race(number).race
    race = Race(played.start)
    judge, luck, entries = judge_for(race, WIN), [0.0] * len(seats), [list[int]() for _ in seats]
    for entry, answer in enumerate(played.log):
        entries[asked(race).car.seat].append(entry)
        for seat, measure, faces in luck_of(judge, race) if with_luck and "die" in answer else ():
            luck[seat] += faces[answer["die"]] * (measure == "places")
        race = race.answer(answer)
    places = [car.seat for car in played.standings]
    return [
        BotDrive(judge_drive(judge, played, entries[seat])[0], places.index(seat) + 1, luck[seat])
        for seat in map(order.index, range(field.rated))
    ]


def races(field: RatedField, groups: int, seed: int, with_luck: bool = False) -> list[list[BotDrive]]:
    with ProcessPoolExecutor() as pool:
        run = partial(drives, field=field, seed=seed, with_luck=with_luck)
        return list(pool.map(run, range(groups * len(CIRCUITS))))


def with_interval(figure: Callable[[NDArray[np.int64]], float], count: int, form: str) -> str:
    """Of 95%, by drawing the races again."""
    draws = np.random.default_rng(0).integers(count, size=(1000, count))
    low, high = np.percentile([figure(draw) for draw in draws], (2.5, 97.5))
    return f"{figure(np.arange(count)):{form}} ({low:{form}} to {high:{form}})"


def pooled(by_race: Iterable[Iterable[BotDrive]]) -> str:
    sums = np.array([np.sum([(each.drive.loss, each.drive.par) for each in race], 0) for race in by_race])
    return with_interval(lambda draw: on_the_scale(*sums[draw].sum(0)), len(sums), ".0f")


def against_luck(values: Sequence[Sequence[float]], luck: Sequence[Sequence[float]], form: str) -> list[str]:
    """Both are by race and level. Each level is held against its own mean."""
    x, y = (np.array(each) - np.mean(each, axis=0) for each in (luck, values))
    return [
        with_interval(lambda draw: np.corrcoef(x[draw].ravel(), y[draw].ravel())[0, 1], len(x), "+.2f"),
        with_interval(
            lambda draw: np.polyfit(x[draw].ravel(), y[draw].ravel(), 1)[0] * x.std(), len(x), form
        ),
    ]


def order(groups: int, seed: int) -> None:
    found, size = races(RatedField(), groups, seed, with_luck=True), len(CIRCUITS)
    by_group = [list(zip(*found[n : n + size], strict=True)) for n in range(0, len(found), size)]
    ratings = [[ratings_after([each.drive for each in own])[-1] for own in group] for group in by_group]
    places = [[-fmean(each.place for each in own) for own in group] for group in by_group]
    rows = [
        [f"`{level}`", str(PLACES[level]), f"{fmean(own):.0f}", f"{stdev(own):.0f}"]
        for level, own in zip(LEVELS, zip(*ratings, strict=True), strict=True)
    ]
    table(["Level", "Its place", "Mean after five races", "Standard deviation"], rows)

    def ordered(first: int, last: int) -> list[str]:
        return [
            share(sum(all(a < b for a, b in pairwise(group[first : last + 1])) for group in by), groups)
            for by in (ratings, places)
        ]

    rows = [[f"`{a}` below `{b}`", *ordered(n, n + 1)] for n, (a, b) in enumerate(pairwise(LEVELS))]
    table(["In order", "By rating", "By mean place"], [*rows, ["All six", *ordered(0, len(LEVELS))]])
    luck = [[each.luck for each in race] for race in found]
    shown = [[on_the_scale(each.drive.loss, each.drive.par) for each in race] for race in found]
    gained = [[-each.place for each in race] for race in found]
    table(
        ["In one race", "Correlation with luck", "Gain from one standard deviation of luck"],
        [["Rating", *against_luck(shown, luck, "+.0f")], ["Place", *against_luck(gained, luck, "+.2f")]],
    )


def places(groups: int, seed: int) -> None:
    by_level = zip(LEVELS, zip(*races(RatedField(), groups, seed), strict=True), strict=True)
    table(["Level", "Rating"], [[f"`{level}`", pooled([each] for each in own)] for level, own in by_level])


def fields(groups: int, seed: int) -> None:
    rows = [[name, pooled(races(field, groups, seed))] for name, field in FIELDS.items()]
    table(["`club`", "Rating"], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", nargs="?", choices=SEEDS, default="order")
    parser.add_argument("--groups", type=int, default=20, help="of five races")
    parser.add_argument("--seed", type=int, help="by default, each has its own")
    what, groups, seed = vars(parser.parse_args()).values()
    {"order": order, "places": places, "fields": fields}[what](groups, SEEDS[what] if seed is None else seed)


if __name__ == "__main__":
    main()
