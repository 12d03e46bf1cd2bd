"""The plainest way in which one answer falls short of a better one. The pages make the sentences."""

from typing import Literal

from formulade.bots.coaching.facts import Facts, GearFacts, MoveFacts
from formulade.engine.board import Board

Shortcoming = Literal[
    "too_slow",
    "too_fast",
    "dear_shift",
    "spin",
    "no_stop",
    "needless_stop",
    "other_stop",
    "no_tow",
    "wear",
    "next_turn",
    "ground",
    "contact",
]

_HARM = {"out": 4, "spin": 3, "overshoot": 1, "brake": 0.5, "blocked": 0.5, "pay": 0.5}
_TELLING = 0.1
"""A difference in harm that shows in the odds."""


def shortcoming(board: Board, worse: Facts, best: Facts, cells_behind: float) -> Shortcoming | None:
    """None if nothing that the page shows would tell a player why."""
    if worse["kind"] == "gear" and best["kind"] == "gear":
        return _of_gear(worse, best)
    if worse["kind"] == "move" and best["kind"] == "move":
        return _of_move(board, worse, best, cells_behind)
    return "other_stop"


def _of_gear(worse: GearFacts, best: GearFacts) -> Shortcoming | None:
    if worse["gear"] > best["gear"]:
        return "too_fast" if _harm(worse) >= _harm(best) + _TELLING else None
    return "dear_shift" if _points(worse) > _points(best) else "too_slow"


def _of_move(board: Board, worse: MoveFacts, best: MoveFacts, cells_behind: float) -> Shortcoming | None:
    stops, best_stops = (board.cells[move["path"][-1]].in_pits for move in (worse, best))
    from_the_track = not board.cells[best["path"][0]].in_pits
    signs: dict[Shortcoming, bool] = {
        "spin": worse["outcome"] == "spin" != best["outcome"],
        "no_stop": from_the_track and best_stops > stops,
        "needless_stop": from_the_track and stops > best_stops,
        "no_tow": best["tow"] > worse["tow"],
        "wear": _points(worse) > _points(best),
        "next_turn": _sets_up_worse(worse["next"], best["next"]),
        "ground": cells_behind >= 1,
        "contact": worse["tested"] > best["tested"],
    }
    return next((kind for kind, seen in signs.items() if seen), None)


def _sets_up_worse(worse: GearFacts | None, best: GearFacts | None) -> bool:
    if not (worse and best):
        return False
    more_harm = _harm(worse) - _harm(best)
    return more_harm >= _TELLING or (more_harm >= 0 and worse["gear"] < best["gear"])


def _harm(gear: GearFacts) -> float:
    return sum(_HARM.get(outcome, 0) * faces / of for outcome, faces, of in gear["chances"])


def _points(facts: GearFacts | MoveFacts) -> int:
    return sum(facts["cost"].values())
