"""Whether a race is rated, and for whom. The driving rating and the results rating both go by this."""

from typing import Literal

from formulade.live.race import LiveRace
from formulade.live.seating import Waiver

Unrated = Waiver | Literal["trial", "record", "typed_dice", "take_back"]


def why_unrated(race: LiveRace) -> Unrated | None:
    """None while the race counts. Allowing the coach does not unrate it, but asking the coach does."""
    game, setup = race.game, race.game.weekend.setup
    causes: dict[Unrated, object] = {
        "trial": setup.trial,
        "typed_dice": setup.own_dice,
        "record": setup.position or game.unverified or any(by == "record" for _, by in game.sources[:1]),
        "take_back": any(note.kind != "timeout" for note in game.notes),
    }
    return race.seating.waiver or next((cause for cause, holds in causes.items() if holds), None)


def own_entries(race: LiveRace, seat: int) -> list[int]:
    """The log's entries, from 0, that the car's starter chose. None, if another person has had the car."""
    mine = seat in race.seating.starters and seat not in race.seating.taken_over
    return race.game.own_entries(seat) if mine else []
