"""Ranks the answers to a race's question. It sees the position only, never the dice to come."""

from dataclasses import dataclass

from formulade.bots.aim import WIN, Aim
from formulade.bots.coaching.choices import cost_of
from formulade.bots.coaching.facts import Facts, facts_of
from formulade.bots.coaching.judges import Grade, LoneJudge, Measure, RaceJudge, judge_for, ranked
from formulade.bots.coaching.reasons import RaceReason, Reasons
from formulade.engine.race import Race
from formulade.errors import FormuladeError


@dataclass(frozen=True)
class Advice:
    answer: dict[str, object]
    expects: dict[Measure, float]
    """In each measure that the car is judged by, the main one first."""
    cost: dict[Measure, float]
    """Against the best answer. It may be negative in one measure, where the best gains more in another."""
    loss: float
    """The cost in the main measure."""
    rounds: float
    """Still to drive, this one included. For a car alone, going out is counted at its cost."""
    risk: float
    """The chance of going out before the flag."""
    grade: Grade
    big_mistake: bool
    """Whether the tutor speaks up."""
    facts: Facts
    reason: RaceReason | None


def advise(race: Race, aim: Aim = WIN) -> list[Advice]:
    """Every legal answer, best first."""
    question = race.question
    if question is None or question.kind == "die":
        raise FormuladeError("There is no choice to advise on now.")
    judge = judge_for(race, aim)
    ranking = ranked(judge, race, question.options)
    # A lone car's solution prices the risk, but can't say what it is.
    with_risks = ranked(RaceJudge(aim), race, question.options) if isinstance(judge, LoneJudge) else ranking
    best, reasons = ranking[0][1], Reasons(judge, race, ranking)
    advice = []
    for option, expects in ranking:
        cost, grade = cost_of(judge, expects, best), judge.grade(expects, best)
        advice.append(
            Advice(
                answer=option.answer,
                expects={measure: getattr(expects, measure) for measure in judge.measures},
                cost=cost,
                loss=max(cost[judge.measures[0]], 0),
                rounds=expects.rounds - race.round + 1,
                risk=next(each.out for other, each in with_risks if other is option),
                grade=grade,
                big_mistake=grade == "blunder",
                facts=facts_of(judge, race, option),
                reason=reasons.of(option, expects),
            )
        )
    return advice
