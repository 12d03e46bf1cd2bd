"""When a round's deadline falls."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from formulade.play.actions import SetClock, read_actions, written
from formulade.play.clocks import RoundClock

ROME = {"hour": 20, "zone": "Europe/Rome"}
WEEKDAYS = {**ROME, "skip_weekends": True}


def deadline(clock, begun):
    at = clock.deadline(int(1000 * begun.timestamp()))
    return datetime.fromtimestamp(at / 1000, ZoneInfo(clock.zone))


# 1 March 2027 is a Monday. Rome's clocks go forward on the 28th, and back on 31 October.
@pytest.mark.parametrize(
    ("clock", "begun", "due"),
    [
        (ROME, "2027-03-01T20:00:01+01:00", "2027-03-02T20:00+01:00"),
        (ROME, "2027-03-02T00:00+01:00", "2027-03-02T20:00+01:00"),
        (ROME, "2027-03-02T00:01+01:00", "2027-03-03T20:00+01:00"),
        (ROME, "2027-03-02T19:59+01:00", "2027-03-03T20:00+01:00"),
        (ROME, "2027-03-05T20:00:01+01:00", "2027-03-06T20:00+01:00"),
        (ROME, "2027-03-27T20:00:01+01:00", "2027-03-28T20:00+02:00"),
        (ROME, "2027-10-30T20:00:01+02:00", "2027-10-31T20:00+01:00"),
        ({**ROME, "hour": 2, "minute": 30}, "2027-03-27T02:31+01:00", "2027-03-28T03:30+02:00"),
        ({**ROME, "hour": 2, "minute": 30}, "2027-03-28T03:31+02:00", "2027-03-29T02:30+02:00"),
        ({**ROME, "hour": 2, "minute": 30}, "2027-10-30T02:31+02:00", "2027-10-31T02:30+02:00"),
        ({**ROME, "hour": 2, "minute": 30}, "2027-10-31T02:10+01:00", "2027-11-01T02:30+01:00"),
        (WEEKDAYS, "2027-03-04T20:00:01+01:00", "2027-03-05T20:00+01:00"),
        (WEEKDAYS, "2027-03-05T09:00+01:00", "2027-03-08T20:00+01:00"),
        (WEEKDAYS, "2027-03-07T23:00+01:00", "2027-03-08T20:00+01:00"),
        (WEEKDAYS, "2027-03-26T20:00:01+01:00", "2027-03-29T20:00+02:00"),
        ({**WEEKDAYS, "hour": 9}, "2027-03-05T09:00:01+01:00", "2027-03-08T09:00+01:00"),
        ({**WEEKDAYS, "hour": 9}, "2027-03-06T12:00+01:00", "2027-03-09T09:00+01:00"),
        # It is Saturday there, and still Friday in Greenwich.
        (
            {**WEEKDAYS, "hour": 8, "zone": "Pacific/Auckland"},
            "2027-03-05T08:01+13:00",
            "2027-03-08T08:00+13:00",
        ),
        # Chromium reports this old name.
        ({**ROME, "zone": "Asia/Calcutta"}, "2027-03-01T15:00Z", "2027-03-02T20:00+05:30"),
    ],
)
def test_the_deadline(clock, begun, due):
    at = deadline(RoundClock(**clock), datetime.fromisoformat(begun))
    assert at.isoformat(timespec="minutes") == due


@pytest.mark.parametrize("skip_weekends", [False, True])
@pytest.mark.parametrize("zone", ["Europe/Rome", "America/Santiago", "Australia/Lord_Howe"])
@pytest.mark.parametrize("hour", [0, 9, 23])
def test_a_year_of_rounds_that_all_go_to_their_deadline_has_one_each_day(zone, hour, skip_weekends):
    clock, days = RoundClock(hour=hour, zone=zone, skip_weekends=skip_weekends), []
    at = deadline(clock, datetime(2027, 1, 1, tzinfo=UTC))
    while at.year == 2027:
        days.append(at.date())
        at = deadline(clock, at.astimezone(UTC) + timedelta(seconds=1))
    year = (days[0] + timedelta(days=n) for n in range((days[-1] - days[0]).days + 1))
    assert days == [day for day in year if day.weekday() < 5 or not skip_weekends]


def test_a_change_of_clock_is_stored_whole():
    changes = [
        SetClock(None),
        SetClock(60, RoundClock(**WEEKDAYS)),
        SetClock(None, RoundClock(hour=0, zone="UTC")),
    ]
    assert read_actions(written(changes)) == changes
