"""The results ratings as people see them: after a race, on their own page, and in the club's table.

Nobody sees a stranger's. Those of a race are for its own people, and the table is the members'.
"""

from collections.abc import Mapping
from typing import NamedTuple

from fastapi import APIRouter
from sqlalchemy import Engine
from typing_extensions import TypedDict

from formulade.library.driving_ratings import DrivingRating, driving_ratings
from formulade.library.results_ratings import SETTLED_AFTER, is_provisional, shown
from formulade.store.profiles import Profiles
from formulade.store.results_ratings import RatedResult, RatedResults
from formulade.web.context import Database, Person, Races

router = APIRouter(include_in_schema=False)

_LATEST_SHOWN = 5


class RatingChange(TypedDict):
    seat: int
    place: int
    """Among the people."""
    rating: int
    change: int
    provisional: bool


class RatedRow(NamedTuple):
    person: str
    name: str
    results: RatingChange | None
    races: int
    driving: DrivingRating | None


def _change(result: RatedResult) -> RatingChange:
    return {
        "seat": result.seat,
        "place": result.place,
        "rating": shown(result),
        "change": result.change,
        "provisional": is_provisional(result),
    }


@router.get("/api/races/{race_id}/results-ratings")
def changes_in_race(database: Database, races: Races, person: Person, race_id: str) -> list[RatingChange]:
    """Its drivers and hosts: what the race did to each results rating. A member also sees other members'."""
    race, results = races.get(race_id), RatedResults(database).of_race(race_id)
    took_part = person in race.people or any(each.person == person for each in results)
    members = {} if took_part else Profiles(database).members_seen_by(person)
    return [_change(each) for each in results if took_part or each.person in members]


def results_section(database: Engine, person: str) -> dict[str, object]:
    """For results_rating/section.html."""
    latest = RatedResults(database).of_person(person, _LATEST_SHOWN)
    return {
        "latest": [(each, _change(each)) for each in latest],
        "settled_after": SETTLED_AFTER,
        "in_club": Profiles(database).standing(person) == "member",
    }


def club_table(database: Engine, members: Mapping[str, str]) -> list[RatedRow]:
    """The members who have either rating, by results and then by driving."""
    results, drives, rows = RatedResults(database).latest(members), driving_ratings(database, members), []
    for person, name in members.items():
        last, driving = results.get(person), drives.get(person)
        if last or driving:
            rows.append(RatedRow(person, name, last and _change(last), last.number if last else 0, driving))
    rows.sort(key=lambda row: -row.driving.rating if row.driving else 0)
    return sorted(rows, key=lambda row: (not row.results, -row.results["rating"] if row.results else 0))
