"""Splits each driver's result into luck, choices and the others' doing. A gain is positive."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean

from formulade.bots.aim import WIN, Aim
from formulade.bots.coaching.choices import JudgedChoice, judged
from formulade.bots.coaching.judges import Expectation, Judge, Measure, asked, judge_for
from formulade.engine.answers import Answer, chosen, retires
from formulade.engine.race import Race


@dataclass(frozen=True)
class Balance:
    """The sums so far in one measure, at the end of a round."""

    round: int
    luck: float
    choices: float
    traffic: float
    """What the other two leave unexplained: the other cars' doing, and differences too small to trust."""


@dataclass
class Account:
    """One driver's race."""

    par: Expectation
    """At the start."""
    balances: dict[Measure, list[Balance]]
    """The main measure is first."""
    luck: dict[Measure, float]
    choices: list[JudgedChoice] = field(default_factory=list)
    """Every decision that had more than one answer, in order."""
    fate: str = "racing"
    """Or finished, out or retired."""

    @property
    def mistakes(self) -> list[JudgedChoice]:
        """Worst first."""
        return sorted((each for each in self.choices if each.grade != "good"), key=lambda each: -each.loss)

    def strike_balance(self, round: int, now: Expectation) -> None:
        """In place of any that the round already has."""
        mistakes = self.mistakes
        for measure, balances in self.balances.items():
            luck, choices = self.luck[measure], -sum(each.cost[measure] for each in mistakes)
            if balances and balances[-1].round == round:
                balances.pop()
            balances.append(Balance(round, luck, choices, now.gain(self.par, measure) - luck - choices))


def luck_of(judge: Judge, race: Race) -> Iterator[tuple[int, Measure, dict[int, float]]]:
    """For each seat that the coming roll is for, the luck of each number. Over the faces it sums to zero."""
    die = asked(race)
    # The weather falls on everyone.
    seats = [car.seat for car in (race.cars if die.purpose == "weather" else (die.car,)) if car.racing]
    for seat, faces in zip(seats, judge.faces(race, seats), strict=True):
        any_face = faces[die.options[0].value]
        for measure in judge.measures:
            gains = {number: expects.gain(any_face, measure) for number, expects in faces.items()}
            mean = fmean([gains[face.value] for face in die.options])
            yield seat, measure, {number: gain - mean for number, gain in gains.items()}


def review(played: Race, aim: Aim = WIN) -> list[Account]:
    """By seat, as far as the race has gone."""
    race = Race(played.start)
    judge = judge_for(race, aim)
    measures = judge.measures
    accounts = [
        Account(
            par, {each: [Balance(race.round - 1, 0, 0, 0)] for each in measures}, dict.fromkeys(measures, 0)
        )
        for par in judge.moment(race)
    ]
    last_rounds = {}
    for entry, answer in enumerate(played.log):
        before, race = race, race.answer(answer)
        if retires(answer):
            # Retiring is no mistake of driving: the account closes as it stood.
            seat = asked(before).car.seat
            accounts[seat].strike_balance(before.round, judge.moment(before)[seat])
            accounts[seat].fate = "retired"
        else:
            _book(judge, accounts, before, entry, answer)
        last_rounds.update({car.seat: before.round for car in before.cars if car.racing})
        if race.round != before.round:
            for seat, now in enumerate(judge.moment(race)):
                if last_rounds.get(seat) == before.round and accounts[seat].fate != "retired":
                    accounts[seat].strike_balance(before.round, now)
    # The place of a car that is out depends on how far the others get.
    for car, account, now in zip(race.cars, accounts, judge.moment(race), strict=True):
        if account.fate != "retired":
            account.strike_balance(race.round if car.racing else last_rounds.get(car.seat, race.round), now)
            account.fate = car.status
    return accounts


def _book(judge: Judge, accounts: list[Account], race: Race, entry: int, answer: Answer) -> None:
    question = asked(race)
    if question.kind == "die":
        for seat, measure, luck in luck_of(judge, race):
            accounts[seat].luck[measure] += luck[answer["die"]]
    elif len(question.options) > 1:
        accounts[question.car.seat].choices.append(judged(judge, race, entry, chosen(question, answer)))
