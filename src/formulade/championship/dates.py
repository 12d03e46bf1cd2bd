"""When a round starts: a date and perhaps a time, on the clocks of the championship's time zone."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel

from formulade.errors import BadFileError
from formulade.play.clocks import TimeZone
from formulade.reading import validated

_START = re.compile(r"(?P<date>\S+)(?: (?P<time>\S+))? (?P<zone>\S+)")


def _day(text: str) -> str:
    with suppress(ValueError):
        if not text or (re.fullmatch("(19|2[0-9])[0-9-]{8}", text) and date.fromisoformat(text)):
            return text
    raise BadFileError("must be a date such as 2027-03-04")


def _time_of_day(text: str) -> str:
    if text and not re.fullmatch("([01][0-9]|2[0-3]):[0-5][0-9]", text):
        raise BadFileError("must be a time such as 20:30")
    return text


Day = Annotated[str, AfterValidator(_day)]
TimeOfDay = Annotated[str, AfterValidator(_time_of_day)]


class RoundStart(BaseModel, frozen=True):
    date: Day
    time: TimeOfDay = ""
    zone: TimeZone

    @property
    def moment(self) -> datetime | None:
        """In UTC. With no time, the round has the whole day wherever one is."""
        if not self.time:
            return None
        return (
            datetime.fromisoformat(f"{self.date}T{self.time}")
            .replace(tzinfo=ZoneInfo(self.zone))
            .astimezone(UTC)
        )

    def __str__(self) -> str:
        """With the zone in it, a spreadsheet takes this for text, and leaves it as it is."""
        return " ".join(filter(None, (self.date, self.time, self.zone)))


def read_start(text: str) -> RoundStart:
    if parts := _START.fullmatch(text):
        with suppress(BadFileError):
            return validated(RoundStart, parts.groupdict(""))
    raise BadFileError("“{text}” is not a start such as 2027-03-04 20:30 Europe/Rome.", text=text[:80])
