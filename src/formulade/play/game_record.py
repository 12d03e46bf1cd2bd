"""A game as a record, and back: the standard record, plus who drove and how the table was set."""

from typing import Annotated, Any

from pydantic import BaseModel, Field

from formulade.engine.board import Board
from formulade.engine.race import Race
from formulade.errors import BadFileError
from formulade.play.actions import Action, Answered, EndLobby, HandOver
from formulade.play.fairness import fairness_fields, notes_in
from formulade.play.game import Game
from formulade.play.pairs import PairNumber
from formulade.play.rivals import COLOURS
from formulade.play.setup import PERSON, Colour, Driver, Seat, Setup, trial_setup
from formulade.play.weekend_record import lap_record, replay_trial, replay_weekend, weekend_fields
from formulade.reading import validated
from formulade.records.reader import RecordFile, board_of, start_of
from formulade.records.writer import record_of

MOST_ENTRIES = 20_000


class _Livery(BaseModel):
    colour: Colour | None = None
    driver: Driver = PERSON
    pair: PairNumber | None = None
    second: bool = False


class _Extras(BaseModel):
    cars: list[_Livery]
    aids: bool = True
    coach: bool = True
    own_dice: bool = False
    weekend: object = None
    log: Annotated[list[Any], Field(max_length=MOST_ENTRIES)] = []


def record_of_game(game: Game) -> dict[str, Any]:
    weekend = game.weekend
    if weekend.setup.trial and weekend.lap:
        return {**lap_record(weekend.lap), **fairness_fields(game)}
    if weekend.race is None:
        raise BadFileError("There is no record until the race has started.")
    record = record_of(weekend.race)
    for car, seat, driver in zip(record["cars"], weekend.setup.seats, game.drivers, strict=True):
        car.update(
            seat.model_dump(include={"colour", "pair", "second"}, exclude_defaults=True), driver=driver
        )
    return {
        **record,
        "aids": weekend.setup.aids,
        "coach": weekend.setup.coach,
        "own_dice": weekend.setup.own_dice,
        **fairness_fields(game),
        **({} if weekend.setup.position else {"weekend": weekend_fields(weekend)}),
    }


def open_record(document: object) -> tuple[Board, Setup, list[Action]]:
    """What it takes to play an uploaded record again. It never follows a path."""
    record, extras = validated(RecordFile, document), validated(_Extras, document)
    board = board_of(record, folder=None)
    race = Race(start_of(record, board)).after(record.log)
    played: list[Action] = [*notes_in(document, [car.name for car in race.cars])]
    played += [Answered(entry, "record") for entry in race.log]
    if record.rules.qualifying and len(race.cars) == 1:
        trial = trial_setup(race.cars[0].name, extras.aids)
        weekend, lap = replay_trial(document, board, trial)
        if weekend.lap and weekend.lap.race.start == race.start:
            return board, trial, [*lap]
    if extras.weekend is not None:
        weekend, before = replay_weekend(document, board)
        # If the position was edited by hand, the weekend no longer leads to it, and the position stands.
        if weekend.garage == race.start:
            drivers = zip(weekend.setup.seats, extras.cars, strict=True)
            handed = [
                HandOver(n, car.driver) for n, (seat, car) in enumerate(drivers) if seat.driver != car.driver
            ]
            start = [EndLobby(list(range(len(race.cars))))] if weekend.setup.online else []
            return board, weekend.setup, [*start, *before, *handed, *played]
    seats = [
        Seat(
            name=car.name,
            colour=livery.colour or colour,
            driver=livery.driver,
            pair=livery.pair,
            second=livery.second,
            build=car.build or None,
            home=car.home,
            points=car.points,
        )
        for car, livery, colour in zip(record.cars, extras.cars, COLOURS, strict=False)
    ]
    setup = {
        **record.model_dump(include={"laps", "weather", "rules"}),
        **extras.model_dump(include={"aids", "coach", "own_dice"}),
        "seats": seats,
        "position": record.model_dump(exclude={"board", "log"}),
    }
    return board, validated(Setup, setup), played
