"""What a championship is counted from: one result for each driver in each race."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from math import fsum
from typing import Literal, NamedTuple

from formulade.championship.dates import RoundStart
from formulade.errors import BadFileError

MOST_POINTS = 1_000_000
MOST_SCORING_PLACES = 1_000
MOST_DRIVERS, MOST_ROUNDS = 200, 100
"""In a championship that is made or imported."""
COMMON_POINTS = (
    (10, 6, 4, 3, 2, 1),
    (9, 6, 4, 3, 2, 1),
    (10, 8, 6, 5, 4, 3, 2, 1),
    (25, 18, 15, 12, 10, 8, 6, 4, 2, 1),
)

_LOOKALIKES = str.maketrans("’\u2018\u02bc\u2010\u2011–", "'''---", "\u00ad\u200c\u200d")
_POINTS = re.compile(r"[0-9]+(\.[0-9]*)?|\.[0-9]+")

Unplaced = Literal["DNF", "NC", "DSQ", "DNS", "DNQ"]
"""Out, not classified, disqualified, did not start, did not qualify. An absent driver has no result."""


class Result(NamedTuple):
    race: str
    driver: str
    position: int | Unplaced
    team: str = ""
    """The team that the points were won for."""
    adjustment: float = 0
    """Points added or taken."""
    note: str = ""
    points: float | None = None
    """What was awarded for the position, where that is not what the points table gives."""
    table: str = ""
    """Empty where the round was raced at one table."""
    pole: bool = False
    sprint: bool = False
    points_table: tuple[float, ...] | None = None
    """The round's own, if it has one."""


class Scoring(NamedTuple):
    points: tuple[float, ...] = COMMON_POINTS[0]
    out_points: float = 0
    """For each car that starts and goes out."""
    pole_points: float = 0
    best: int | None = None
    """How many of a driver's rounds count. None for all."""


class SheetRound(NamedTuple):
    race: str
    start: RoundStart | None
    points_table: tuple[float, ...] | None = None
    sprint: bool = False


class Sheet(NamedTuple):
    """What a results sheet holds of a season."""

    results: list[Result]
    scoring: Scoring
    yet_to_race: dict[str, str]
    """The team of each driver who is entered and has no result."""
    calendar: Sequence[SheetRound] = ()
    """If any round has a date: those that have one or have been raced, in order."""
    second_cars: Mapping[str, str] = {}
    """The first car of each, by name."""
    build_points: Mapping[str, int] = {}
    """Of the drivers who have their own."""
    set_up: str = ""
    """As JSON: the house rules, the grid and the handicap, where they are not the usual ones."""


def total(points: Iterable[float]) -> float:
    """A sum with no float dust, so that equal totals tie. It is an `int` when whole."""
    rounded = round(fsum(points), 6)
    return int(rounded) if rounded.is_integer() else rounded


def name_key(name: str) -> str:
    """The same for one name in any letter case, spacing or Unicode form, or with a closing full stop."""
    plain = name if name.isascii() else unicodedata.normalize("NFKC", name).translate(_LOOKALIKES)
    return " ".join(plain.casefold().split()).rstrip(".") or name


def faults_in(results: Sequence[Result]) -> Iterator[tuple[int, BadFileError]]:
    """Each result that can't stand with the others, by its index."""
    entered: set[tuple[str, str]] = set()
    placed: dict[tuple[str, str, int], list[int]] = {}
    for n, result in enumerate(results):
        race, driver, position = result[:3]
        if (race, driver) in entered:
            yield n, BadFileError("{driver} appears twice in “{race}”.", driver=driver, race=race)
        entered.add((race, driver))
        if isinstance(position, str):
            continue
        if position < 1:
            yield (
                n,
                BadFileError("The position of {driver} in “{race}” is below 1.", driver=driver, race=race),
            )
        placed.setdefault((race, result.table, position), []).append(n)
    for (race, table, position), rows in placed.items():
        if all((race, table, position + n) not in placed for n in range(1, len(rows))):
            continue
        # That is no dead heat. They may have shared a car, or have been awarded their points.
        level = [results[n] for n in rows]
        one_car = level[0].team and all(result.team == level[0].team for result in level)
        if not one_car and any(result.points is None for result in level):
            fault = BadFileError(
                "{first} and {second} both have position {position} in “{race}”. "
                "After that dead heat, the next position must be {next}.",
                first=level[0].driver,
                second=level[1].driver,
                position=position,
                race=race,
                next=position + len(level),
            )
            yield rows[1], fault


def check_results(results: Sequence[Result]) -> None:
    for _, fault in faults_in(results):
        raise fault


def points_text(points: Iterable[float]) -> str:
    """A points table as `parse_points` reads it."""
    return ", ".join(f"{n:f}".rstrip("0").rstrip(".") for n in points)


def parse_points(text: str) -> tuple[float, ...]:
    """A points table, the winner's first: "25,18,15", "10-6-4", "9 6 4.5" or "9; 6; 4,5"."""
    text = text.strip().rstrip(",;")
    # Where something else parts the places, a comma is a decimal one.
    parted = re.search(r";|[0-9][-–][0-9]", text) or (" " in text and not re.search(r",\s|\s,", text))
    if parted and not re.search(r",\s|,[0-9.]+,", text):
        text = text.replace(",", ".")
    words = re.split(r"\s*[,;]\s*|(?<=[0-9])[-–]|\s[-–]\s|\s", " ".join(text.split()))
    if len(words) > MOST_SCORING_PLACES:
        raise BadFileError("A points table has at most {limit} places.", limit=MOST_SCORING_PLACES)
    for word in words:
        if not word:
            raise BadFileError("The points table lacks a number. Write it like 25,18,15.")
        if not _POINTS.fullmatch(word) or float(word) > MOST_POINTS:
            raise BadFileError(
                "“{value}” is not a number of points from 0 to {limit}. Write the table like 25,18,15.",
                value=word[:40],
                limit=MOST_POINTS,
            )
    return tuple(total([float(word)]) for word in words)
