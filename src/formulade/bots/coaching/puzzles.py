"""What makes a position a puzzle. It keeps the word on every answer, so answering needs no judge."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import islice
from typing import Any, Literal

from pydantic import BaseModel
from typing_extensions import TypedDict

from formulade.bots.aim import WIN, Aim
from formulade.bots.coaching.choices import JudgedChoice, cost_of
from formulade.bots.coaching.facts import Facts, facts_of
from formulade.bots.coaching.judges import Expectation, Grade, Measure, RaceJudge, asked, ranked
from formulade.bots.coaching.reasons import RaceReason, Reasons
from formulade.bots.coaching.round_so_far import RoundSoFar
from formulade.bots.coaching.shortcomings import Shortcoming, shortcoming
from formulade.engine.distance import distance
from formulade.engine.driving import after_move
from formulade.engine.moves import Move
from formulade.engine.race import Race
from formulade.engine.table import Kind, Option

PuzzleTheme = Literal["gear", "line", "tow", "block", "pits", "wear"]

MOST_OF_A_RACE, _MOST_TRIED = 3, 8
_MOST_RIGHT = 3
_CLEAR = 2
"""The margin, in the judge's errors."""
_TEMPTING = 0.3
"""The most that an answer can add to the risk of going out, and still tempt someone."""
_IN_THE_HUNT = 0.05
"""The chance of winning below which a driver races for a place."""


class PuzzleAnswer(TypedDict):
    answer: dict[str, Any]
    grade: Grade
    """A `good` one is right."""
    cost: dict[Measure, float]
    facts: Facts
    reason: RaceReason | None
    shortcoming: Shortcoming | None


class Puzzle(BaseModel, frozen=True):
    position: RoundSoFar
    kind: Kind
    goal: Measure
    answers: list[PuzzleAnswer]
    """Every legal one, best first."""
    mistake: dict[str, Any]
    """The wrong answer that was made here, or else the next best."""

    @property
    def right(self) -> list[dict[str, Any]]:
        return [each["answer"] for each in self.answers if each["grade"] == "good"]

    @property
    def theme(self) -> PuzzleTheme:
        """What parts the best answer from the mistake."""
        best, wrong = self.answers[0], self.word_on(self.mistake)
        facts, flaw = best["facts"], wrong["shortcoming"]
        if facts["kind"] == "gear":
            return "pits" if facts["chances"][0][0] == "box" else "gear"
        if flaw in ("no_stop", "needless_stop", "other_stop"):
            return "pits"
        if flaw == "no_tow" or self.kind == "slipstream":
            return "tow"
        if best["reason"] and best["reason"]["kind"] == "block":
            return "block"
        return "wear" if facts.get("cost") != wrong["facts"].get("cost") else "line"

    def word_on(self, answer: dict[str, Any]) -> PuzzleAnswer:
        return next(each for each in self.answers if each["answer"] == answer)


def puzzle_at(race: Race, aim: Aim = WIN, made: Option | None = None) -> Puzzle | None:
    """None unless all three hold.

    - One answer is clearly best. Any that is as good does the same thing, and is right too.
    - The choice is real: somebody `made` a wrong answer, or one is tempting.
    - For each wrong answer, there are words for why it is worse.
    """
    if sum(car.racing for car in race.cars) < 2:
        return None
    judge = RaceJudge(aim)
    ranking = ranked(judge, race, asked(race).options)
    best = ranking[0][1]
    right = sum(judge.grade(expects, best) == "good" for _, expects in ranking)
    wrong = ranking[right:]
    if right > min(len(wrong), _MOST_RIGHT) or not _is_clearly_worse(judge, wrong[0][1], best):
        return None
    if not any(option == made if made else expects.out < best.out + _TEMPTING for option, expects in wrong):
        return None
    answers = _worded(judge, race, ranking)
    if any(_deed(each["facts"]) != _deed(answers[0]["facts"]) for each in answers[1:right]):
        return None
    if not all(each["shortcoming"] or each["reason"] for each in answers[right:]):
        return None
    mistake = (made or wrong[0][0]).answer
    # Gears are set side by side by their odds, so the odds must bear the verdict out.
    if "gear" in mistake and not next(each for each in answers if each["answer"] == mistake)["shortcoming"]:
        return None
    return Puzzle(
        position=RoundSoFar.of(race),
        goal="points" if aim != WIN else "win" if best.win >= _IN_THE_HUNT else "places",
        kind=asked(race).kind,
        answers=answers,
        mistake=mistake,
    )


def own_puzzles(choices: Iterable[JudgedChoice], aim: Aim = WIN) -> list[Puzzle]:
    """From the costliest mistakes among one person's choices in a race."""
    mistakes = sorted((each for each in choices if each.grade != "good"), key=lambda each: -each.loss)
    found = (puzzle_at(each.race, aim, each.made) for each in mistakes[:_MOST_TRIED])
    return list(islice(filter(None, found), MOST_OF_A_RACE))


def _is_clearly_worse(judge: RaceJudge, other: Expectation, best: Expectation) -> bool:
    nearer = replace(other, worth=best.worth - (best.worth - other.worth) / _CLEAR)
    return judge.grade(nearer, best) != "good"


def _deed(facts: Facts) -> object:
    """What an answer does at once, whichever cell it ends on."""
    if facts["kind"] != "move":
        return facts
    return facts["outcome"], facts["corner"], facts["cost"], facts["tow"], facts["tested"]


def _worded(judge: RaceJudge, race: Race, ranking: list[tuple[Option, Expectation]]) -> list[PuzzleAnswer]:
    (first, best), reasons = ranking[0], Reasons(judge, race, ranking)
    answers: list[PuzzleAnswer] = []
    for option, expects in ranking:
        facts, grade = facts_of(judge, race, option), judge.grade(expects, best)
        behind = _reach(race, first) - _reach(race, option)
        answers.append(
            {
                "answer": option.answer,
                "grade": grade,
                "cost": {measure: round(cost, 3) for measure, cost in cost_of(judge, expects, best).items()},
                "facts": facts,
                "reason": reasons.of(option, expects),
                "shortcoming": None
                if grade == "good"
                else shortcoming(race.board, facts, answers[0]["facts"], behind),
            }
        )
    return answers


def _reach(race: Race, option: Option) -> float:
    return distance(race.board, after_move(asked(race).car, option)) if isinstance(option, Move) else 0
