"""One decision of a race, judged: what it lost, and what kind of mistake it was."""

from typing import Literal, NamedTuple

from formulade.bots.coaching.facts import earns_tow, is_tested
from formulade.bots.coaching.judges import Expectation, Grade, Judge, Measure, asked, ranked
from formulade.bots.coaching.reasons import RaceReason, Reasons
from formulade.engine.gears import Shift
from formulade.engine.moves import Move
from formulade.engine.race import Race
from formulade.engine.table import Option

MistakeKind = Literal[
    "reckless",
    "timid",
    "missed_block",
    "boxed_in",
    "high_gear",
    "low_gear",
    "pits",
    "tow",
    "contact",
    "wear",
    "line",
]


class JudgedChoice(NamedTuple):
    entry: int
    """How many entries of the log came before it."""
    race: Race
    """The position, with its question."""
    made: Option
    better: Option
    """The best answer, which may be the one made."""
    loss: float
    """Of worth: in wins, or in rounds for a car alone. It is given even where it is too small to trust."""
    cost: dict[Measure, float]
    grade: Grade
    kind: MistakeKind | None = None
    """None for a good answer. So are the two reasons."""
    why_not: RaceReason | None = None
    why_better: RaceReason | None = None


def cost_of(judge: Judge, made: Expectation, best: Expectation) -> dict[Measure, float]:
    return {measure: best.gain(made, measure) for measure in judge.measures}


def judged(judge: Judge, race: Race, entry: int, made: Option) -> JudgedChoice:
    others = [option for option in judge.contenders(race) if option is not made]
    if not others:
        return JudgedChoice(entry, race, made, made, 0, dict.fromkeys(judge.measures, 0), "good")
    ranking = ranked(judge, race, [made, *others])
    better, best = ranking[0]
    expects = next(expects for option, expects in ranking if option is made)
    grade = judge.grade(expects, best)
    kind = why_not = why_better = None
    if grade != "good":
        reasons = Reasons(judge, race, ranking)
        why_not, why_better = reasons.of(made, expects), reasons.of(better, best)
        kind = mistake_kind(race, made, better, why_not)
    loss, cost = max(best.worth - expects.worth, 0), cost_of(judge, expects, best)
    return JudgedChoice(entry, race, made, better, loss, cost, grade, kind, why_not, why_better)


def mistake_kind(race: Race, made: Option, better: Option, reason: RaceReason | None = None) -> MistakeKind:
    match reason and reason["kind"]:
        case "reckless" | "lead_at_risk":
            return "reckless"
        case "timid" | "missed_block" | "boxed_in" as kind:
            return kind
    if isinstance(made, Shift) and isinstance(better, Shift):
        return "high_gear" if made.gear > better.gear else "low_gear"
    if not (isinstance(made, Move) and isinstance(better, Move)) or made.cell.in_pits != better.cell.in_pits:
        return "pits"
    declined = asked(race).kind == "slipstream" and asked(race).car.cell in (made.cell, better.cell)
    if declined or earns_tow(race, better) > earns_tow(race, made):
        return "tow"
    if sum(made.cost.values()) > sum(better.cost.values()):
        return "wear"
    return "contact" if is_tested(race, made) > is_tested(race, better) else "line"
