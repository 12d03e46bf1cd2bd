"""The dated rounds as an iCalendar feed (RFC 5545 and 7986). It tells no more than the season's page."""

from datetime import UTC, date, datetime, timedelta
from uuid import NAMESPACE_URL, uuid5

from icalendar import Calendar, Event, Timezone, vDuration, vText

from formulade.championship.model import Championship

ROUND_LENGTH = timedelta(hours=2)
_REFRESH = timedelta(hours=1)


def feed_of(season: Championship, season_id: str, page: str, revision: int, updated: float) -> bytes:
    """A calendar that subscribes to it drops a round that is no longer there."""
    calendar = Calendar(version="2.0", prodid="-//Formulade//Championship//EN")
    for name in ("name", "x-wr-calname"):
        calendar.add(name, vText(season.name))
    calendar.add("refresh-interval", vDuration(_REFRESH), parameters={"VALUE": "DURATION"})
    for round_ in season.rounds:
        if start := season.start_of(round_):
            event = Event()
            event.add("uid", str(uuid5(NAMESPACE_URL, f"/seasons/{season_id}/{round_.key}")))
            event.add("sequence", revision)
            event.add("dtstamp", datetime.fromtimestamp(updated, UTC))
            begins = start.moment or date.fromisoformat(start.date)
            event.add("dtstart", begins)
            event.add("dtend", begins + (ROUND_LENGTH if start.moment else timedelta(days=1)))
            event.add("summary", f"{season.name}: {round_.name}")
            # Not every calendar shows an event's URL.
            event.add("description", page)
            event.add("url", page)
            calendar.add_component(event)
    if not calendar.subcomponents:
        # The format wants a component, and after a refusal people would keep the old rounds.
        calendar.add_component(Timezone.from_tzid("UTC"))
    return bytes(calendar.to_ical())
