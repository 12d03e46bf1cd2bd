"""Ranks the answers to a race's question. It sees the position only, never the dice to come."""

from dataclasses import dataclass

from formulade.bots.coaching.appraisal import Appraiser
from formulade.bots.coaching.facts import Facts, facts_of
from formulade.engine.race import Race
from formulade.errors import FormuladeError

BIG_MISTAKE = 0.75
"""In rounds. The tutor speaks up from here."""
_DEARER = 1
"""Raising the cost of going out by this much raises a value by about the chance of it."""


@dataclass(frozen=True)
class Advice:
    answer: dict[str, object]
    rounds: float
    """Still to drive, this one included, with going out counted at its cost."""
    loss: float
    """Rounds more than the best answer."""
    risk: float
    """The chance of going out before the flag, for a car that drives on alone and perfectly."""
    big_mistake: bool
    facts: Facts


def advise(race: Race) -> list[Advice]:
    """Every legal answer, best first."""
    question = race.question
    if question is None or question.kind == "die":
        raise FormuladeError("There is no choice to advise on now.")
    appraiser = Appraiser(race)
    wary = None if race.rules.forgiving else Appraiser(race, appraiser.guide.out_cost + _DEARER)
    # Of answers that are worth the same, such as two ways over the line, the one with less wear comes first.
    ranked = sorted(
        ((appraiser.choice(race, option), option) for option in question.options),
        key=lambda pair: (round(pair[0], 4), sum(pair[1].cost.values())),
    )
    advice = []
    for value, option in ranked:
        loss = max(value - ranked[0][0], 0)
        risk = min(max((wary.choice(race, option) - value) / _DEARER, 0), 1) if wary else 0
        facts = facts_of(appraiser, race, option)
        advice.append(Advice(option.answer, value - race.round + 1, loss, risk, loss >= BIG_MISTAKE, facts))
    return advice
