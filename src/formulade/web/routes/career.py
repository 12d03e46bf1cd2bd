"""The career: its page, its card on the home page, racing on, and starting over."""

from functools import partial
from typing import NamedTuple

from fastapi import APIRouter, BackgroundTasks, Response
from sqlalchemy import Engine

from formulade.championship.ladder import LADDER, Cup
from formulade.championship.model import Championship, ListedDriver
from formulade.championship.standings import Standing
from formulade.championship.tables import Tables
from formulade.language import Language
from formulade.library.careers import Career, Careers, own_standing
from formulade.library.championships import Championships
from formulade.live.career import delete_seasons, next_race
from formulade.store.profiles import Profile
from formulade.web.context import Database, Person, Races, Words, You
from formulade.web.gate.limits import MAKING, limited
from formulade.web.render import made, page
from formulade.web.routes.seasons.context import Seasons
from formulade.web.routes.seasons.pages import prepare_round

router = APIRouter(include_in_schema=False)


def _cup_names(words: Language) -> dict[str, str]:
    return {
        "rookie": words.gettext("Rookie Cup"),
        "amateur": words.gettext("Amateur Cup"),
        "club": words.gettext("Club Cup"),
        "pro": words.gettext("Pro Cup"),
        "champion": words.gettext("Champions’ Cup"),
        "legend": words.gettext("Legends’ Cup"),
    }


class CareerCard(NamedTuple):
    """All that the templates in `career/` need."""

    career: Career
    names: dict[str, str]
    """Of the cups, by level."""
    tables: Tables | None
    """Of the season under way."""
    ladder: tuple[Cup, ...] = LADDER

    @property
    def own(self) -> Standing | None:
        """Once a round has been raced."""
        return own_standing(self.tables) if self.tables and self.tables.results else None


def _tables(database: Engine, season_id: str | None) -> Tables | None:
    return next((Tables(s.season) for s in Championships(database).among(filter(None, [season_id]))), None)


def career_card(database: Engine, person: str, words: Language) -> CareerCard:
    career = Careers(database, person).get()
    return CareerCard(career, _cup_names(words), _tables(database, career.current))


def _next_season(you: Profile, words: Language, career: Career) -> Championship:
    name = words.gettext("{cup}, season {n}", cup=_cup_names(words)[career.cup.level], n=len(career.past) + 1)
    return career.cup.season(name, ListedDriver(name=you.name, colour=you.colour))


@router.get("/career")
def career_page(
    database: Database, seasons: Seasons, you: You, words: Words, afterwards: BackgroundTasks
) -> Response:
    card = career_card(database, you.person, words)
    career, circuits = card.career, seasons.circuits("")
    season = card.tables.season if card.tables else _next_season(you, words, career)
    number = season.coming or len(season.rounds)
    ended = career.past[-1] if career.past and not career.current else None
    afterwards.add_task(prepare_round, circuits, season, number)
    return page(
        words,
        "career/page.html",
        card=card,
        season=season,
        number=number,
        circuit=circuits.card(season, season.round(number).circuit),
        ended=ended,
        tables=(ended and _tables(database, ended.id)) or card.tables or Tables(season),
        colour=you.colour,
    )


@router.post("/api/career/race", status_code=201)
@limited(MAKING)
def race_on(
    database: Database, seasons: Seasons, races: Races, you: You, words: Words, season: str | None = None
) -> dict[str, str]:
    """The next race, in a new season if need be. A page that names its `season` begins no other."""
    careers = Careers(database, you.person)
    season_id = careers.get().current if season else careers.under_way(partial(_next_season, you, words))
    race = season_id and season in (None, season_id) and next_race(races, seasons, season_id)
    return made(*race) if race else {"url": "/career"}


@router.delete("/api/career", status_code=204)
def start_over(seasons: Seasons, races: Races, person: Person) -> None:
    own = [stored for stored in seasons.all() if stored.season.career]
    delete_seasons(races, person, own, start_over=True)
