"""Being away: until when, and which bot stands in. Each function gives the race after it, or refuses."""

from dataclasses import replace
from datetime import datetime

from pydantic import AwareDatetime, BaseModel, field_validator

from formulade.errors import BadFileError, IllegalAnswerError
from formulade.live.race import LiveRace, now
from formulade.live.seats import require_online
from formulade.play.actions import Away, Remark
from formulade.play.setup import Level

LONGEST_ABSENCE_DAYS = 90
_DAY_MS = 86_400_000


class Absence(BaseModel, use_attribute_docstrings=True):
    """What is left out stays as it is."""

    until: AwareDatetime | None = None
    """With null, the driver is back."""
    stand_in: Level | None = None

    @field_validator("until")
    @classmethod
    def _is_soon(cls, until: datetime | None) -> datetime | None:
        if until and not 0 < 1000 * until.timestamp() - now() <= LONGEST_ABSENCE_DAYS * _DAY_MS:
            raise BadFileError("must be within the next {days} days", days=LONGEST_ABSENCE_DAYS)
        return until


def _with_return(race: LiveRace, seat: int, until: int | None) -> LiveRace:
    if race.away.get(seat) == until:
        return race
    away = {n: at for n, at in {**race.away, seat: until}.items() if at}
    race = race.seated(ahead=replace(race.seating.ahead, away=away))
    return race.after(Away(seat, until) if until else Remark("back", seat))


def arrange(race: LiveRace, person: str, absence: Absence) -> LiveRace:
    """For each car that this person is driving."""
    require_online(race).require_holder(person)
    if not (seats := race.driven_by(person)):
        raise IllegalAnswerError("You are not driving in this race now.")
    if absence.stand_in:
        ahead = race.seating.ahead
        race = race.seated(
            ahead=replace(ahead, levels={**ahead.levels, **dict.fromkeys(seats, absence.stand_in)})
        )
    for seat in seats if "until" in absence.model_fields_set else ():
        race = _with_return(race, seat, int(1000 * absence.until.timestamp()) if absence.until else None)
    return race


def with_returns(race: LiveRace) -> LiveRace:
    """Those whose absence has run out are back."""
    for seat, until in race.away.items():
        race = _with_return(race, seat, None) if until <= now() else race
    return race
