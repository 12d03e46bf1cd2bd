"""The dice, and what the black one says about the start, the grid and the weather."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from formulade.engine.board import Board
from formulade.engine.car import FREE, Points
from formulade.engine.rulebook import DEFAULT_RULES, Rules

Weather = Literal["sun", "changeable", "rain"]

STALL = 1
CLEAN_START = 10
"""A roll that is neither a stall nor a flying start, in any rulebook."""
FLYING_START_CELLS = 4


class Face(NamedTuple):
    """One face of a die. A number that is on two faces is listed twice."""

    value: int

    @property
    def cost(self) -> Points:
        return FREE

    @property
    def answer(self) -> dict[str, object]:
        return {"die": self.value}


def _die(*values: int) -> tuple[Face, ...]:
    return tuple(Face(value) for value in sorted(values))


BLACK_DIE = _die(*range(1, 21))
GEAR_DICE = {
    1: _die(1, 1, 2, 2),
    2: _die(2, 3, 3, 4, 4, 4),
    3: _die(4, 5, 6, 6, 7, 7, 8, 8),
    4: _die(*[*range(7, 13)] * 2),
    5: _die(*[*range(11, 21)] * 2),
    6: _die(*[*range(21, 31)] * 3),
}


def weather_for(board: Board, roll: int) -> Weather:
    if roll <= board.rain_up_to:
        return "rain"
    return "changeable" if roll <= board.changeable_up_to else "sun"


def rain_after(board: Board, roll: int, raining: bool, rules: Rules) -> bool:
    """Whether the track is wet once the weather has been rolled again in a changeable race."""
    sky = weather_for(board, roll)
    return raining if rules.edition.weather_settles and sky == "changeable" else sky == "rain"


def start_result(roll: int, rules: Rules) -> Literal["stall", "clean", "flying"]:
    return "stall" if roll == STALL else "flying" if roll >= rules.edition.great_start else "clean"


def next_to_roll_for_grid(rolls: Sequence[Sequence[int]]) -> int | None:
    """Given each seat's rolls so far, who must roll now: those who are tied roll again."""
    unsettled = [
        seat
        for seat, own in enumerate(rolls)
        if not own or any(n != seat and other[: len(own)] == own for n, other in enumerate(rolls))
    ]
    return min(unsettled, key=lambda seat: len(rolls[seat]), default=None)


def grid_order(rolls: Sequence[Sequence[int]], rules: Rules = DEFAULT_RULES) -> list[int]:
    """The seats from pole back."""
    return sorted(
        range(len(rolls)), key=lambda seat: tuple(rolls[seat]), reverse=rules.pole_roll == "highest"
    )
