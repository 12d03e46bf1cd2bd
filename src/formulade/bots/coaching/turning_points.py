"""Why a turn changed who is likely to win: whose chance it moved, and what happened. The page words it."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import mean
from typing import Any, Literal, NamedTuple, NotRequired

from typing_extensions import TypedDict

from formulade.engine.answers import Answer
from formulade.engine.dice import GEAR_DICE
from formulade.engine.distance import distance
from formulade.engine.events import Event, OutEvent
from formulade.engine.gears import Shift
from formulade.engine.odds import HIGHEST_ROLL, Outcome, corner_ahead, outcome, prospects
from formulade.engine.race import Race

LEAST_SWING = 0.05
"""A smaller change of chance is not worth a name."""

Setback = Literal[
    "out", "spin", "stall", "blocked", "overshoot", "brakes", "slow_stop", "pits", "skips_gears",
    "short_of_corner", "short_of_flag", "damage", "low_roll", "loses_ground", "obstructed",
]  # fmt: skip
Advance = Literal[
    "finishes", "leads", "flying_start", "quick_stop", "tow", "makes_corner", "high_roll", "gains_ground",
    "clear_road",
]  # fmt: skip


class Swing(TypedDict):
    seat: int
    """The car whose chance it explains, which need not be the one that drove."""
    cause: Literal[Setback, Advance, "rain", "dry"]
    corner: NotRequired[str | None]
    other: NotRequired[int]
    gear: NotRequired[int]
    roll: NotRequired[int]
    accident: NotRequired[OutEvent]


class PlayedTurn(NamedTuple):
    before: Race
    after: Race
    events: list[Event]
    entries: int
    """How many entries of the log it took."""

    @property
    def seat(self) -> int:
        return self.before.table.playing

    def of(self, seat: int, kind: str) -> list[Any]:
        return [event for event in self.events if event["type"] == kind and event.get("car") == seat]


def ends_a_turn(events: Iterable[Event]) -> bool:
    return any(event["type"] in ("turn", "flag") for event in events)


def whole_turns(race: Race, log: Iterable[Answer]) -> Iterator[PlayedTurn]:
    """Those that the log plays, from a race at the start of one."""
    before, events, entries = race, list[Event](), 0
    for answer in log:
        race, entries = race.answer(answer), entries + 1
        events += race.events
        if ends_a_turn(race.events):
            yield PlayedTurn(before, race, events, entries)
            before, events, entries = race, [], 0


def swing_of(turn: PlayedTurn, before: Sequence[float], after: Sequence[float]) -> Swing | None:
    """Given each seat's chance of winning on either side of the turn. None if there is little to tell."""
    change = [new - old for old, new in zip(before, after, strict=True)]
    most = max(range(len(change)), key=lambda seat: abs(change[seat]))
    # One car's loss is another's gain, so the story is that of the car to which something happened.
    touched = [seat for seat, by in enumerate(change) if abs(by) >= max(LEAST_SWING, abs(change[most]) / 2)]
    if not touched:
        return None
    for event in turn.events:
        if event["type"] == "out" and event["car"] in touched:
            return {"seat": event["car"], "cause": "out", "accident": event}
    if turn.after.raining != turn.before.raining:
        return {"seat": most, "cause": "rain" if turn.after.raining else "dry"}
    if turn.seat in touched:
        return next((_advances if change[turn.seat] > 0 else _setbacks)(turn))
    return _of_bystander(turn, most, change[most] > 0)


def _setbacks(turn: PlayedTurn) -> Iterator[Swing]:
    """The weightiest first."""
    seat, moves = turn.seat, turn.of(turn.seat, "move")
    overshot = next((move["corner"] for move in moves if move["overshoot"]), None)
    if turn.of(seat, "spin"):
        yield {"seat": seat, "cause": "spin", "corner": overshot}
    if any(start["result"] == "stall" for start in turn.of(seat, "start")):
        yield {"seat": seat, "cause": "stall"}
    if any(move["blocked"] and move["short"] for move in moves):
        yield {"seat": seat, "cause": "blocked"}
    if overshot:
        yield {"seat": seat, "cause": "overshoot", "corner": overshot}
    if any(move["short"] for move in moves):
        yield {"seat": seat, "cause": "brakes"}
    if any(not roll["cells"] for roll in turn.of(seat, "pit_roll")):
        yield {"seat": seat, "cause": "slow_stop"}
    if turn.after.cars[seat].cell.in_pits and not turn.before.cars[seat].cell.in_pits:
        yield {"seat": seat, "cause": "pits"}
    came, possible = _outcomes(turn)
    if came == "short" and "finish" in possible:
        yield {"seat": seat, "cause": "short_of_flag"}
    if came == "short" and "corner" in possible:
        yield {"seat": seat, "cause": "short_of_corner", "corner": _corner_ahead(turn)}
    for shift in turn.of(seat, "gear"):
        if shift["cost"]:
            yield {"seat": seat, "cause": "skips_gears", "gear": shift["gear"]}
    if _is_damaged(turn, seat):
        yield {"seat": seat, "cause": "damage"}
    for roll in turn.of(seat, "roll"):
        cause: Setback = "low_roll" if roll["roll"] < _average(roll["gear"]) else "loses_ground"
        yield {"seat": seat, "cause": cause, "gear": roll["gear"], "roll": roll["roll"]}
    yield {"seat": seat, "cause": "loses_ground"}


def _advances(turn: PlayedTurn) -> Iterator[Swing]:
    """The weightiest first."""
    seat, leader = turn.seat, turn.before.standings[0].seat
    if turn.of(seat, "finish"):
        yield {"seat": seat, "cause": "finishes"}
    if any(start["result"] == "flying" for start in turn.of(seat, "start")):
        yield {"seat": seat, "cause": "flying_start"}
    if any(roll["cells"] for roll in turn.of(seat, "pit_roll")):
        yield {"seat": seat, "cause": "quick_stop"}
    if turn.after.standings[0].seat == seat != leader:
        yield {"seat": seat, "cause": "leads", "other": leader}
    if any(move["cause"] == "tow" for move in turn.of(seat, "move")):
        yield {"seat": seat, "cause": "tow", "other": turn.of(seat, "tow")[0]["other"]}
    came, possible = _outcomes(turn)
    if came == "corner" and len(possible) > 1 and turn.of(seat, "stop"):
        yield {"seat": seat, "cause": "makes_corner", "corner": _corner_ahead(turn)}
    for roll in turn.of(seat, "roll"):
        cause: Advance = "high_roll" if roll["roll"] > _average(roll["gear"]) else "gains_ground"
        yield {"seat": seat, "cause": cause, "gear": roll["gear"], "roll": roll["roll"]}
    yield {"seat": seat, "cause": "gains_ground"}


def _of_bystander(turn: PlayedTurn, seat: int, gains: bool) -> Swing | None:
    if not gains and _is_damaged(turn, seat):
        return {"seat": seat, "cause": "damage"}
    race = turn.before if gains else turn.after
    mover, car = race.cars[turn.seat], race.cars[seat]
    if mover.racing and 0 <= distance(race.board, mover) - distance(race.board, car) <= HIGHEST_ROLL:
        return {"seat": seat, "cause": "clear_road" if gains else "obstructed", "other": turn.seat}
    return None


def _is_damaged(turn: PlayedTurn, seat: int) -> bool:
    return any(test["cost"] for test in turn.of(seat, "test"))


def _average(gear: int) -> float:
    return mean(face.value for face in GEAR_DICE[gear])


def _corner_ahead(turn: PlayedTurn) -> str | None:
    corner = corner_ahead(turn.before.cars[turn.seat])
    return corner.name if corner else None


def _outcomes(turn: PlayedTurn) -> tuple[Outcome | None, set[Outcome]]:
    """What the gear's roll brought, and all that its die might have."""
    car = turn.before.cars[turn.seat]
    for gear, roll in zip(turn.of(car.seat, "gear"), turn.of(car.seat, "roll"), strict=False):
        (rolls,) = prospects(turn.before, car, (Shift(gear["gear"], gear["cost"]),)).values()
        outcomes = {each.roll: outcome(car, each.moves) for each in rolls}
        return outcomes[roll["roll"]], set(outcomes.values())
    return None, set()
