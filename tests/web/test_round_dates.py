"""The dates of a championship's rounds, and its calendar feed."""

from datetime import UTC, date, datetime

import pytest
from icalendar import Calendar

from formulade.championship.plan import following
from tests.web.test_seasons import Organiser, plan
from tests.web.test_two_cars import pairs

ROUNDS = [
    {"name": "Monza", "date": "2027-03-25", "time": "20:30"},
    {"name": "Spa", "date": "2027-04-01", "time": "20:30"},
    {"name": "Imola", "date": "2027-04-10"},
    {"name": "Suzuka"},
]


@pytest.fixture
def club(client):
    return Organiser.of_plan(client, rounds=ROUNDS, zone="Europe/Rome")


def feed(club, client=None):
    reply = (client or club.client).get(f"{club.url}/calendar.ics")
    assert reply.headers["content-type"] == "text/calendar; charset=utf-8"
    return Calendar.from_ical(reply.content)


def test_the_feed_needs_no_cookie_and_keeps_the_hour_over_a_clock_change(club, stranger):
    assert [(event["summary"], event.start, event.end) for event in feed(club, stranger()).events] == [
        ("Club: Monza", datetime(2027, 3, 25, 19, 30, tzinfo=UTC), datetime(2027, 3, 25, 21, 30, tzinfo=UTC)),
        ("Club: Spa", datetime(2027, 4, 1, 18, 30, tzinfo=UTC), datetime(2027, 4, 1, 20, 30, tzinfo=UTC)),
        ("Club: Imola", date(2027, 4, 10), date(2027, 4, 11)),
    ]
    assert 'datetime="2027-04-01T18:30:00+00:00"' in club.page()
    assert 'datetime="2027-04-10"' in club.page()


def test_a_round_keeps_its_event_when_renamed_or_moved_and_loses_it_when_cancelled(club):
    _, spa, imola = feed(club).events

    def change(stored):
        _, second, third, _ = stored["rounds"]
        stored["rounds"] = [third, second | {"name": "Zolder", "date": "2027-05-06"}]

    assert club.edit(change).is_success
    first, moved = feed(club).events
    assert (first["uid"], moved["uid"]) == (imola["uid"], spa["uid"])
    assert (moved["summary"], moved.start.date()) == ("Club: Zolder", date(2027, 5, 6))
    assert moved["sequence"] > spa["sequence"]

    club.edit(lambda stored: stored.update(rounds=[{"name": "Monza"}]))
    assert [part.name for part in feed(club).subcomponents] == ["VTIMEZONE"]
    assert "calendar.ics" not in club.page()


def test_names_stay_text_and_nobody_is_named(client):
    name = "Grand Prix; à, la \\ mode " * 5 + "END:VEVENT"
    club = Organiser.of_plan(client, name="A, B; C", rounds=[{"name": name, "date": "2027-03-25"}])
    text = client.get(f"{club.url}/calendar.ics").content
    assert [event["summary"] for event in feed(club).events] == [f"A, B; C: {name}"]
    assert b"\r\nNAME:A\\, B\\; C\r\n" in text
    assert max(map(len, text.split(b"\r\n"))) <= 75
    assert b"Ada" not in text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"date": "2027-02-30"}, "a date such as"),
        ({"date": "9999-12-31"}, "a date such as"),
        ({"date": "2027-03-04", "time": "24:00"}, "a time such as"),
        ({"time": "20:30"}, "has a time, but no date"),
    ],
)
def test_a_start_that_is_none_is_refused(client, fields, reason):
    refusal = client.post("/api/seasons", json=plan(rounds=[{"name": "Monza", **fields}]))
    assert refusal.status_code == 422
    assert reason in refusal.text


def test_the_next_season_keeps_the_zone_and_has_no_dates(club):
    season = following(club.season, "Next")
    assert (season.zone, {(each.date, each.time) for each in season.rounds}) == ("Europe/Rome", {("", "")})


def exported(club, kind="csv"):
    return club.client.get(f"/api{club.url}/results.{kind}").content


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_dates_and_pairs_survive_a_sheet(client, kind):
    rounds = [ROUNDS[0] | {"sprint": True, "points": "3, 2, 1"}, *ROUNDS[1:], {"name": "Fuji"}]
    club = Organiser.of_plan(client, rounds=rounds, zone="Europe/Rome", drivers=pairs("Ada", "Bo", team=""))
    club.enter(2, "Ada II", "Bo", "Ada")
    club.enter(4, "Ada", "Bo")
    again = Organiser(client, client.post("/api/seasons/sheet?again=1", content=exported(club, kind))).season
    assert [(r.name, str(again.start_of(r)), r.points, r.sprint, len(r.placings)) for r in again.rounds] == [
        ("Monza", "2027-03-25 20:30 Europe/Rome", "3, 2, 1", True, 0),
        ("Spa", "2027-04-01 20:30 Europe/Rome", "", False, 3),
        ("Imola", "2027-04-10 Europe/Rome", "", False, 0),
        ("Suzuka", "None", "", False, 2),
    ]
    for name in ("Ada", "Bo"):
        first, second = again.cars_of(name)
        assert (first.name, second.name, second.colour) == (name, f"{name} II", first.colour)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        (b"2027-04-01 20:30 Europe/Rome", b"01/04/2027", "is not a start such as"),
        (b"2027-04-10 Europe/Rome", b"2027-04-10 Asia/Tokyo", "one time zone"),
        (b",Ada\r", b",Eva\r", "second car of “Eva”"),
    ],
)
def test_a_sheet_whose_dates_or_pairs_were_spoiled_says_where(client, old, new, reason):
    club = Organiser.of_plan(client, rounds=ROUNDS, zone="Europe/Rome", drivers=pairs("Ada"))
    club.enter(1, "Ada", "Ada II")
    refusal = client.post("/api/seasons/sheet?again=1", content=exported(club).replace(old, new))
    assert refusal.status_code == 422
    assert reason in refusal.text
