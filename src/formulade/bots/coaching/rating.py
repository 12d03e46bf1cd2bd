"""The driving rating: the rounds that a driver's choices lose, against what bots would lose in their place.

A loss is in rounds, because a chance of winning hardly moves for a car that the dice have left far behind.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from formulade.bots.coaching.choices import JudgedChoice, MistakeKind, judged, mistake_kind
from formulade.bots.coaching.judges import Expectation, Judge, asked, ranked
from formulade.bots.roster import LEVELS, make_bot
from formulade.engine.answers import chosen, retires
from formulade.engine.race import Race
from formulade.engine.table import Option

FAULTLESS = 2400
PLACES = {"rookie": 1120, "amateur": 1310, "club": 1450, "pro": 1600, "champion": 2280, "legend": 2330}
"""Each level's rating to the nearest ten, from `python -m benchmarks.rating places --groups 12`."""
_LAP = 2.3
"""The par of a usual lap. Par is also a drive's weight: a run down the first straight proves little."""
SETTLED_PAR = 6 * _LAP
"""A rating from less is provisional."""

_OUT_ROUNDS = 10
"""What going out counts as."""
_MOST_LOSS = 1
"""For one choice, so that a slip of the finger does not undo a whole race."""
_TELLING_LOSS = 0.1
"""A choice that loses so much is a mistake, even if the race was as good as won or lost."""
_PAR_OF_A_TURN = 0.03
"""On top of the bots' loss: a person can go wrong where they would not."""
_HALF_LIFE = 15 * _LAP
_FIRST_PAR = 1.5 * _LAP
"""Until a driver has done this much, the rest counts as driven by `rookie`."""
_YARDSTICKS = [make_bot(level) for level in LEVELS[: LEVELS.index("champion")]]


class Drive(NamedTuple):
    """One driver's choices in one race."""

    loss: float
    """In rounds."""
    par: float
    """What the four lower levels would have lost on average in the same positions."""
    mistakes: dict[MistakeKind, int]
    """Among the choices that made up the loss."""


def judge_drive(judge: Judge, played: Race, entries: Collection[int]) -> tuple[Drive, list[JudgedChoice]]:
    """Of those entries of the log, and those among them that harmed the result, for puzzles."""
    loss, par, mistakes, kinds = 0.0, 0.0, [], Counter[MistakeKind]()
    for entry, race, made in _decisions(played, set(entries)):
        par += _PAR_OF_A_TURN * (asked(race).kind == "gear")
        usual = [chosen(asked(race), bot.answer(race)) for bot in _YARDSTICKS]
        weighed = {id(option): option for option in (made, *judge.contenders(race))}
        options = weighed | {id(option): option for option in usual}
        if len(options) == 1:
            continue
        expects = {id(option): each for option, each in ranked(judge, race, [*options.values()])}
        # The coach's answer, so that a gamble or a block that plays for the result costs nothing.
        better, best = next((weighed[key], each) for key, each in expects.items() if key in weighed)
        loss += (lost := _loss(expects[id(made)], best))
        par += fmean(_loss(expects[id(option)], best) for option in usual)
        reason = None
        if judge.grade(expects[id(made)], best) != "good":
            mistakes.append(judged(judge, race, entry, made))
            reason = mistakes[-1].why_not
        if lost >= _TELLING_LOSS:
            kinds[mistake_kind(race, made, better, reason)] += 1
    return Drive(loss, par, dict(kinds)), mistakes


def _decisions(played: Race, entries: set[int]) -> Iterator[tuple[int, Race, Option]]:
    """Retiring is no mistake of driving."""
    race = Race(played.start)
    for entry, answer in enumerate(played.log[: max(entries, default=-1) + 1]):
        question = asked(race)
        if entry in entries and question.kind != "die" and len(question.options) > 1 and not retires(answer):
            yield entry, race, chosen(question, answer)
        race = race.answer(answer)


def _loss(made: Expectation, best: Expectation) -> float:
    if made.out > max(best.out, 0.999):
        # A car that is out has no rounds left to compare.
        return _MOST_LOSS
    return min(max(made.rounds - best.rounds + _OUT_ROUNDS * (made.out - best.out), 0), _MOST_LOSS)


def on_the_scale(loss: float, par: float) -> float:
    return FAULTLESS * par / (par + loss)


def ratings_after(drives: Sequence[Drive]) -> list[int]:
    """After each drive, the oldest first. Each fades as more driving follows."""
    ratings, done, loss, par = [], 0.0, 0.0, 0.0
    for drive in drives:
        kept = 0.5 ** (drive.par / _HALF_LIFE)
        done, loss, par = done + drive.par, kept * loss + drive.loss, kept * par + drive.par
        proved = min(done / _FIRST_PAR, 1)
        ratings.append(round(proved * on_the_scale(loss, par) + (1 - proved) * PLACES["rookie"]))
    return ratings


def level_at(rating: int) -> str:
    """The level whose place is nearest."""
    return min(PLACES, key=lambda level: abs(PLACES[level] - rating))
