"""The review of a record, as a job for a worker."""

from collections import Counter

from typing_extensions import TypedDict

from formulade.bots.aim import Aim
from formulade.bots.coaching.choices import JudgedChoice, MistakeKind
from formulade.bots.coaching.facts import Facts, facts_of
from formulade.bots.coaching.judges import Grade, Judge, Measure, asked, judge_for
from formulade.bots.coaching.reasons import RaceReason
from formulade.bots.coaching.review import Account, Balance, review
from formulade.bots.guide import careful_guide
from formulade.engine.car import Car
from formulade.engine.race import Race
from formulade.reading import Json
from formulade.records.reader import read_record

COSTLIEST = 3


class Mistake(TypedDict):
    entry: int
    round: int
    loss: float
    """The cost in the main measure."""
    cost: dict[Measure, float]
    grade: Grade
    kind: MistakeKind | None
    gear: int
    roll: int | None
    wear: dict[str, int]
    cars: dict[int, str]
    """The cell of each car that was racing, by seat."""
    debris: list[str]
    made: Facts
    better: Facts
    why_not: RaceReason | None
    why_better: RaceReason | None


class Ledger(TypedDict):
    par: float
    """What the driver could expect at the start."""
    balances: list[Balance]


class DriverReview(Ledger):
    """Its own ledger is in the main measure."""

    seat: int
    place: int | None
    fate: str
    also: dict[Measure, Ledger]
    grades: dict[Grade, int]
    """How many decisions had each."""
    mistakes: list[Mistake]


class Review(TypedDict):
    measures: list[Measure]
    """The main one is first."""
    out_cost: float
    """In rounds."""
    drivers: list[DriverReview]


def review_figures(record: Json, aim: Aim) -> Review:
    race = read_record(record)
    accounts, judge = review(race, aim), judge_for(Race(race.start), aim)
    return {
        "measures": list(judge.measures),
        "out_cost": careful_guide(race.board, race.rules, race.laps).out_cost,
        "drivers": [_driver(judge, car, accounts[car.seat]) for car in race.standings],
    }


def _driver(judge: Judge, car: Car, account: Account) -> DriverReview:
    ledgers: dict[Measure, Ledger] = {
        measure: {"par": getattr(account.par, measure), "balances": balances}
        for measure, balances in account.balances.items()
    }
    return {
        **ledgers.pop(judge.measures[0]),
        "seat": car.seat,
        "place": car.place,
        "fate": account.fate,
        "also": ledgers,
        "grades": Counter(choice.grade for choice in account.choices),
        "mistakes": [_mistake(judge, choice) for choice in account.mistakes[:COSTLIEST]],
    }


def _mistake(judge: Judge, choice: JudgedChoice) -> Mistake:
    race = choice.race
    car = asked(race).car
    return {
        "entry": choice.entry,
        "round": race.round,
        "loss": max(choice.cost[judge.measures[0]], 0),
        "cost": choice.cost,
        "grade": choice.grade,
        "kind": choice.kind,
        "gear": car.gear,
        "roll": next((event["roll"] for event in race.events if event["type"] == "roll"), None),
        "wear": dict(car.wear),
        "cars": {other.seat: other.cell.id for other in race.cars if other.racing},
        "debris": [cell.id for cell in race.debris],
        "made": facts_of(judge, race, choice.made),
        "better": facts_of(judge, race, choice.better),
        "why_not": choice.why_not,
        "why_better": choice.why_better,
    }
