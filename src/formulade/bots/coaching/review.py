"""Splits each driver's race into luck, choices and traffic. All are in rounds, and a gain is positive."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from formulade.bots.coaching.appraisal import Appraiser, alone, mean_of
from formulade.engine.answers import Answer, chosen, retires
from formulade.engine.race import Race
from formulade.engine.table import Option

COSTLIEST = 3
_WORTH_A_MENTION = 0.05


class JudgedChoice(NamedTuple):
    entry: int
    """How many entries of the log came before it."""
    race: Race
    made: Option
    better: Option
    loss: float


@dataclass(frozen=True)
class Balance:
    """The sums so far, at the end of a round."""

    round: int
    luck: float
    choices: float
    traffic: float
    """What the other two leave unexplained."""


@dataclass
class Account:
    """One driver's race."""

    par: float
    """What perfect driving could expect from the same start, alone."""
    balances: list[Balance]
    luck: float = 0
    choices: float = 0
    fate: str = "racing"
    """Or finished, out or retired."""
    mistakes: list[JudgedChoice] = field(default_factory=list)
    """The costliest, worst first."""

    def strike_balance(self, round: int, value: float) -> None:
        traffic = self.par - value - self.luck - self.choices
        self.balances.append(Balance(round, self.luck, self.choices, traffic))

    def charge(self, decision: JudgedChoice) -> None:
        self.choices -= decision.loss
        if decision.loss >= _WORTH_A_MENTION:
            self.mistakes = sorted([*self.mistakes, decision], key=lambda each: -each.loss)[:COSTLIEST]


def luck_of(appraiser: Appraiser, race: Race) -> Iterator[tuple[int, dict[int, float]]]:
    """For each seat that the coming roll is for, the luck of each number. Over the faces it sums to zero."""
    die = race.question
    assert die is not None
    # The weather falls on everyone.
    for car in race.cars if die.purpose == "weather" else (die.car,):
        if car.racing:
            values = appraiser.faces(race, car.seat)
            mean = mean_of(die, values)
            yield car.seat, {number: mean - value for number, value in values.items()}


def review(played: Race) -> list[Account]:
    """By seat, as far as the race has gone."""
    race, appraiser = Race(played.start), Appraiser(played)
    accounts = [
        Account(appraiser.value(alone(race, car, race.round), car.seat), [Balance(race.round - 1, 0, 0, 0)])
        for car in race.cars
    ]
    for entry, answer in enumerate(played.log):
        before, race = race, race.answer(answer)
        if not retires(answer):
            _book(appraiser, accounts, before, entry, answer)
        for was, car, account in zip(before.cars, race.cars, accounts, strict=True):
            if not was.racing or (car.racing and race.round == before.round):
                continue
            # Retiring is no mistake of driving: the account closes as it stood.
            retired = retires(answer) and not car.racing
            value = appraiser.value(before, car.seat) if retired else appraiser.after(before, race, car.seat)
            account.strike_balance(before.round, value)
            account.fate = "retired" if retired else car.status
    for car, account in zip(race.cars, accounts, strict=True):
        if car.racing:
            account.strike_balance(race.round, appraiser.value(race, car.seat))
    return accounts


def _book(appraiser: Appraiser, accounts: list[Account], race: Race, entry: int, answer: Answer) -> None:
    question = race.question
    assert question is not None
    if question.kind == "die":
        for seat, luck in luck_of(appraiser, race):
            accounts[seat].luck += luck[answer["die"]]
    elif len(question.options) > 1:
        made = chosen(question, answer)
        if question.kind in ("gear", "pit"):
            values = [(option, appraiser.choice(race, option)) for option in question.options]
            better, least = min(values, key=lambda pair: pair[1])
            value = next(value for option, value in values if option is made)
        else:
            (better, least), value = appraiser.best(race), appraiser.choice(race, made)
        accounts[question.car.seat].charge(JudgedChoice(entry, race, made, better, max(value - least, 0)))
