"""The home page: what to do next, and one's own races. It reads what is stored, and replays nothing."""

from collections.abc import Collection
from datetime import date
from typing import Annotated, NamedTuple

from fastapi import APIRouter, BackgroundTasks, Query, Response
from sqlalchemy import Engine

from formulade.library.championships import Championships, Stored
from formulade.library.driving_ratings import driving_rating
from formulade.library.own_seats import own_place
from formulade.live.race import now
from formulade.play.challenge import is_open
from formulade.store.keys import OPERATOR
from formulade.store.listings import Listings
from formulade.store.profiles import Profiles
from formulade.store.races import Listing
from formulade.store.summary import PersonsPart, RaceSummary
from formulade.web.context import Cardboard, Database, Person, Races, Words
from formulade.web.gate.membership import PROFILE, VIEWER, only_watches
from formulade.web.render import page
from formulade.web.routes import daily, puzzles
from formulade.web.routes.career import CareerCard, career_card
from formulade.web.routes.quick_race import quick_card

router = APIRouter(include_in_schema=False)

_RACES_A_PAGE = 12
_MOST_CALLS = 5
_MOST_SEASONS = 2
_NIGHT_SECONDS = 6 * 3600
_WEEK_SECONDS = 7 * 24 * 3600
"""What has stood still for longer no longer leads the page: a night on cardboard, a week at one screen."""
_SEASON_SECONDS = 6 * _WEEK_SECONDS


class HomeRace(NamedTuple):
    id: str
    updated: float
    summary: RaceSummary
    own: bool
    your_turn: bool
    your_vote: bool
    place: int | None
    """Of this person's own car."""
    part: PersonsPart | None
    """Theirs, if they are driving online."""
    sealed: bool
    """A lap of a challenge that is still open."""


def _listed(race: Listing, person: str) -> HomeRace:
    profile, part = PROFILE.get(), race.summary.get("parts", {}).get(person)
    place = own_place(race, person, profile.name if profile else None)
    own, day = race.owner == person, race.summary.get("daily")
    sealed = is_open(date.fromisoformat(day) if day else None, now())
    vote = person in race.summary.get("voters", ())
    return HomeRace(race.id, race.updated, race.summary, own, race.your_turn, vote, place, part, sealed)


def _calls(running: list[HomeRace], rounds: Collection[str], since: float) -> list[HomeRace]:
    """Those where others wait, the most urgent first. Then the one race that was last left at this screen."""
    online = [race for race in running if race.summary.get("online")]
    joined = [race for race in online if not race.own or race.id in rounds]
    waited_for = [race for race in online if race.your_turn or race.your_vote] or joined[:1]
    waited_for.sort(key=lambda race: (race.part and race.part["by"]) or float("inf"))
    alone = (race for race in running if not (race.summary.get("online") or race.summary.get("daily")))
    return [*waited_for[:_MOST_CALLS], *[race for race in alone if race.updated > since][:1]]


def _season_names(seasons: list[Stored]) -> dict[str, str]:
    """By the ids of their races."""
    return {
        table.race: stored.season.name
        for stored in seasons
        for round_ in stored.season.rounds
        for table in round_.tables
        if table.race
    }


def _season_to_join(database: Engine, person: str) -> Stored | None:
    """The latest on the club page, until its first round is over."""
    if VIEWER.get() != "member":
        return None
    for stored in Championships(database, person).among(Listings(database).ids_of("season")[:_MOST_SEASONS]):
        season, taking_part = stored.season, (*stored.organisers, *stored.season.holders.values())
        if season.races_left == len(season.rounds) and person not in taking_part:
            return stored
    return None


def _seasons_to_race(seasons: list[Stored], calls: list[HomeRace]) -> list[Stored]:
    """A career has its own card, and so has a round whose race is called for."""
    called, found = {race.id for race in calls}, []
    for stored in seasons:
        coming = None if stored.season.career else stored.season.coming
        if coming and called.isdisjoint(table.race for table in stored.season.round(coming).tables):
            found.append(stored)
    return found[:_MOST_SEASONS]


def _race_of(career: CareerCard) -> str | None:
    season = career.tables.season if career.tables else None
    return season.round(season.coming).table().race if season and season.coming else None


@router.get("/")
def home(
    database: Database,
    races: Races,
    cardboard: Cardboard,
    person: Person,
    words: Words,
    afterwards: BackgroundTasks,
    skip: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> Response:
    if only_watches():
        return page(words, "club/door.html")
    running, finished = (
        [_listed(race, person) for race in races.store.latest(person, over, _RACES_A_PAGE + 1, skip)]
        for over in (False, True)
    )
    lists = {
        "running": running[:_RACES_A_PAGE],
        "finished": finished[:_RACES_A_PAGE],
        "newer": max(skip - _RACES_A_PAGE, 0) if skip else None,
        "older": skip + _RACES_A_PAGE if max(len(running), len(finished)) > _RACES_A_PAGE else None,
    }
    if skip:
        return page(words, "home/older.html", **lists, on_cardboard=[])
    seconds, on_cardboard = now() / 1000, cardboard.listed(person)
    career, quick = career_card(database, person, words), quick_card(database, person, afterwards)
    in_career = _race_of(career)
    recent = Championships(database, person).changed_since(seconds - _SEASON_SECONDS)
    season_names = _season_names(recent)
    calls = _calls([race for race in running if race.id != in_career], season_names, seconds - _WEEK_SECONDS)
    seasons = _seasons_to_race(recent, calls)
    club_is_empty = person == OPERATOR and VIEWER.get() and Profiles(database).members().keys() <= {OPERATOR}
    return page(
        words,
        "home.html",
        **lists,
        on_cardboard=on_cardboard,
        tonight=[t for t in on_cardboard if t["stage"] != "over" and t["updated"] > seconds - _NIGHT_SECONDS],
        calls=calls,
        person=person,
        seasons=seasons,
        season_names=season_names,
        to_join=_season_to_join(database, person),
        club_is_empty=club_is_empty,
        daily=daily.home_card(database, person),
        puzzles=puzzles.home_card(database, person),
        career=career,
        quick=quick,
        rating=driving_rating(database, person),
        in_career=in_career,
        newcomer=not (running or finished or on_cardboard or seasons or quick.race.number),
    )
