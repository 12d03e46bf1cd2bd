"""Everyone's chance of winning after each turn of a race. A worker adds the new turns when someone asks.

It is given the record and the frames, which anyone may see, so it can't know an order or a die to come.
"""

import json
from collections.abc import Sequence
from concurrent.futures import Future
from threading import Lock

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from formulade.bots.coaching.turning_points import Swing, ends_a_turn, swing_of, whole_turns
from formulade.bots.evaluator.evaluation import evaluate
from formulade.bots.workload import check_workload
from formulade.engine.race import Race
from formulade.reading import Json
from formulade.records.reader import read_record
from formulade.records.writer import record_of
from formulade.workers.pool import Lane

# Its own, so that those who watch keep no bot and no review waiting.
CHANCE_JOBS = Lane(size=2, queue=10, seconds=180)


@with_config(ConfigDict(use_attribute_docstrings=True))
class TurnChances(TypedDict):
    frame: int
    """The frame that ended the turn. A `take_back` or `rewind` to an earlier frame undoes it."""
    entry: int
    """How many entries of the record's log lead here."""
    round: int
    seat: int | None
    """Whose turn it was. None for the start of the race."""
    win: list[float]
    """By seat."""
    swing: Swing | None
    """Why a chance moved, if one moved much."""


@with_config(ConfigDict(use_attribute_docstrings=True))
class RaceChances(TypedDict):
    seen: int
    """How many frames it covers. Send this next time, to get only later turns."""
    turns: list[TurnChances]


class ChanceKeeper:
    """One race's, shared by all who look."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._known: RaceChances = {"seen": 0, "turns": []}
        self._job: Future[RaceChances] | None = None

    def up_to(self, race: Race, frames: Sequence[str]) -> Future[RaceChances]:
        """Whoever asks while a job is under way shares it, though it may stop short of these frames."""
        with self._lock:
            if job := self._job:
                if not job.done():
                    return job
                if not job.exception():
                    self._known = job.result()
                    if self._known["seen"] >= len(frames):
                        return job
            self._job = CHANCE_JOBS.submit(
                extended, self._known, record_of(race), frames[self._known["seen"] :]
            )
            return self._job


def extended(known: RaceChances, record: Json, frames: Sequence[str]) -> RaceChances:
    """With the turns in the frames that follow those known, and without any that they undo."""
    ends = _turn_ends(known, frames)
    turns = [turn for turn, end in zip(known["turns"], ends, strict=False) if turn["frame"] == end]
    entry = turns[-1]["entry"] if turns else 0
    race = read_record({**record, "log": record["log"][:entry]})
    check_workload(race.board, race.laps, race.rules)
    if not turns:
        turns.append(
            {
                "frame": ends[0],
                "entry": 0,
                "round": race.round,
                "seat": None,
                "win": _win(race),
                "swing": None,
            }
        )
    for end, played in zip(ends[len(turns) :], whole_turns(race, record["log"][entry:]), strict=True):
        last, win = turns[-1], _win(played.after)
        turns.append(
            {
                "frame": end,
                "entry": last["entry"] + played.entries,
                "round": played.before.round,
                "seat": played.seat,
                "win": win,
                "swing": swing_of(played, last["win"], win),
            }
        )
    return {"seen": known["seen"] + len(frames), "turns": turns}


def _win(race: Race) -> list[float]:
    """Short to send, but only what is settled is rounded to 0 or 1."""
    settled = any(car.place for car in race.cars)
    return [
        round(float(min(max(chance, 0.001), 0.999) if car.racing and not settled else chance), 3)
        for car, chance in zip(race.cars, evaluate(race).win, strict=True)
    ]


def _turn_ends(known: RaceChances, frames: Sequence[str]) -> list[int]:
    """The frames that began the race or ended a turn of it, and that still stand."""
    ends = [turn["frame"] for turn in known["turns"]]
    for number, frame in enumerate(map(json.loads, frames), known["seen"]):
        for event in frame["events"]:
            if event["type"] in ("take_back", "rewind"):
                ends = [end for end in ends if end <= event["to"]]
        # Qualifying has turns too.
        if (ends or frame["changes"].get("stage") == "race") and ends_a_turn(frame["events"]):
            ends.append(number)
    return ends
