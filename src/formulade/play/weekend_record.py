"""The weekend inside a record: its set-up, the steps before the start, and each qualifying lap."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any

from pydantic import BaseModel, Field

from formulade.engine.board import Board
from formulade.engine.car import MAX_CARS
from formulade.errors import BadFileError, IllegalAnswerError
from formulade.play.actions import Answered
from formulade.play.lap import Lap
from formulade.play.setup import Setup
from formulade.play.weekend import Weekend
from formulade.reading import Whole, validated
from formulade.records.upgrade import upgraded
from formulade.records.writer import record_of

_Log = Annotated[list[dict[str, Any]], Field(max_length=2000)]
_ELSEWHERE = {
    "position": None,
    "season": None,
    "ghost": None,
    "trial": False,
    "daily": None,
    "quick": False,
    "turn_seconds": None,
    "round_clock": None,
}


class _LapFile(BaseModel):
    log: _Log = []
    clock: list[Annotated[Whole, Field(ge=0, le=10**13)]] = []


class _WeekendFile(BaseModel):
    setup: Setup
    steps: _Log
    qualifying: Annotated[list[_LapFile], Field(max_length=MAX_CARS)] = []


class _Record(BaseModel):
    weekend: _WeekendFile


def lap_record(lap: Lap) -> dict[str, Any]:
    return {**record_of(lap.race), "clock": list(lap.clock)}


def weekend_fields(weekend: Weekend) -> dict[str, Any]:
    # The laps share the race's board, which is most of a record's size.
    laps = [{key: value for key, value in lap_record(lap).items() if key != "board"} for lap in weekend.laps]
    return {
        "setup": weekend.setup.model_dump(exclude=set(_ELSEWHERE)),
        "steps": weekend.steps,
        "qualifying": laps,
    }


def replay_weekend(record: object, board: Board) -> tuple[Weekend, list[Answered]]:
    """The weekend in a record, played up to the start of the race, and the actions that it took."""
    file = validated(_Record, upgraded(record)).weekend
    weekend, steps = Weekend.begin(board, file.setup.model_copy(update=_ELSEWHERE)), iter(file.steps)
    actions: list[Answered] = []
    while weekend.race is None:
        lap = weekend.lap
        driving = lap if lap and lap.started and not lap.over else None
        action = (
            _next_in_lap(file.qualifying[weekend.laps.index(driving) :], driving)
            if driving
            else _next_step(steps)
        )
        try:
            seat = driving.seat if driving else action.answer.get("lap", action.answer.get("seat"))
            if type(seat) is int:
                weekend, action = replace(weekend, focus=seat), replace(action, lap=seat)
            weekend = weekend.answer(action.answer, action.ms)
        except IllegalAnswerError as reason:
            if not driving:
                raise BadFileError("Before the start: {reason}", reason=reason) from reason
            raise BadFileError(
                "In {name}’s qualifying lap, entry {number}: {reason}",
                name=driving.race.cars[0].name,
                number=len(driving.clock) + 1,
                reason=reason,
            ) from reason
        actions.append(action)
    return weekend, actions


def replay_trial(record: object, board: Board, setup: Setup) -> tuple[Weekend, list[Answered]]:
    """The time trial in a lap's record as it stands before the first move, and all of the lap's actions."""
    file, weekend = validated(_LapFile, record), Weekend.begin(board, setup)
    steps: list[dict[str, Any]] = [{"tyres": "hard"}, {"ready": True}]
    for step in steps:
        weekend = weekend.answer(step)
    lap = [Answered(entry, "record", ms=sum(file.clock[n : n + 1])) for n, entry in enumerate(file.log)]
    return weekend, [replace(each, lap=0) for each in (*(Answered(step, "record") for step in steps), *lap)]


def _next_in_lap(remaining: list[_LapFile], lap: Lap) -> Answered:
    entry = len(lap.clock)
    if not remaining or entry >= len(remaining[0].log):
        raise BadFileError("{name}’s qualifying lap is not finished.", name=lap.race.cars[0].name)
    return Answered(remaining[0].log[entry], "record", ms=sum(remaining[0].clock[entry : entry + 1]))


def _next_step(steps: Iterator[dict[str, Any]]) -> Answered:
    if (answer := next(steps, None)) is None:
        raise BadFileError("The record’s weekend stops before the start of the race.")
    return Answered(answer, "record")
