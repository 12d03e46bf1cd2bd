"""Opening and reviewing records, as jobs for a worker."""

from collections.abc import Mapping
from typing import Any

from typing_extensions import TypedDict

from formulade.bots.coaching.appraisal import Appraiser
from formulade.bots.coaching.facts import Facts, facts_of
from formulade.bots.coaching.review import Balance, JudgedChoice, review
from formulade.play.actions import Action
from formulade.play.game_record import open_record
from formulade.play.setup import Setup
from formulade.reading import Json, parse_json
from formulade.records.reader import read_record


class Mistake(TypedDict):
    entry: int
    round: int
    loss: float
    gear: int
    roll: int | None
    wear: dict[str, int]
    cars: dict[int, str]
    """The cell of each car that was racing, by seat."""
    debris: list[str]
    made: Facts
    better: Facts


class DriverReview(TypedDict):
    seat: int
    place: int | None
    fate: str
    par: float
    balances: list[Balance]
    mistakes: list[Mistake]


class Review(TypedDict):
    out_cost: float
    drivers: list[DriverReview]


def opened_record(file: bytes) -> tuple[Mapping[str, Any], Setup, list[Action]]:
    board, setup, actions = open_record(parse_json(file))
    return board.document, setup, actions


def review_figures(record: Json) -> Review:
    race = read_record(record)
    accounts, appraiser = review(race), Appraiser(race)
    drivers: list[DriverReview] = [
        {
            "seat": car.seat,
            "place": car.place,
            "fate": account.fate,
            "par": account.par,
            "balances": account.balances,
            "mistakes": [_mistake(appraiser, decision) for decision in account.mistakes],
        }
        for car in race.standings
        for account in [accounts[car.seat]]
    ]
    return {"out_cost": appraiser.guide.out_cost, "drivers": drivers}


def _mistake(appraiser: Appraiser, decision: JudgedChoice) -> Mistake:
    race = decision.race
    assert race.question is not None
    car = race.question.car
    return {
        "entry": decision.entry,
        "round": race.round,
        "loss": decision.loss,
        "gear": car.gear,
        "roll": next((event["roll"] for event in race.events if event["type"] == "roll"), None),
        "wear": dict(car.wear),
        "cars": {other.seat: other.cell.id for other in race.cars if other.racing},
        "debris": [cell.id for cell in race.debris],
        "made": facts_of(appraiser, race, decision.made),
        "better": facts_of(appraiser, race, decision.better),
    }
