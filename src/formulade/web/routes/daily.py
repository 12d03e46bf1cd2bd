"""The daily challenge: its page, its start, and a person's result."""

from datetime import date
from typing import NamedTuple

from babel.dates import format_skeleton
from fastapi import APIRouter, Request, Response
from sqlalchemy import Engine
from typing_extensions import TypedDict

from formulade.circuits.lookup import built_in
from formulade.engine.tyres import LONGEST_SLIDE
from formulade.errors import NotFoundError
from formulade.language import Language
from formulade.library import boards
from formulade.live import daily
from formulade.live.daily import ChallengeDay, challenge_day
from formulade.play.challenge import CHAMPION
from formulade.reading import Json
from formulade.store.daily_laps import BOT, DailyLap, DailyLaps
from formulade.store.profiles import Profile, Profiles
from formulade.web.context import Database, Person, Races, Words, You
from formulade.web.gate.limits import MAKING, limited
from formulade.web.links import address_of
from formulade.web.render import made, page
from formulade.web.routes.schemas import Made

router = APIRouter(include_in_schema=False)

TABLE_ROWS, EARLIER_DAYS = 50, 14


class DailyCard(NamedTuple):
    """What the home page and a person's own show."""

    today: ChallengeDay
    circuit: Json


class DailyVerdict(TypedDict):
    lines: list[str]


class EarlierDay(NamedTuple):
    champion: DailyLap
    circuit: str
    own: DailyLap | None

    @property
    def shown(self) -> bool:
        """Yesterday's laps may still be under way."""
        return bool(self.own) or not daily.is_open(self.champion.day)


def home_card(database: Engine, person: str) -> DailyCard:
    today = challenge_day(database, person, daily.today())
    return DailyCard(today, boards.card(built_in(today.conditions.circuit)))


def _against_champion(known: ChallengeDay, words: Language) -> str:
    own, its = known.result, known.champion.result if known.champion else None
    if own is None or its is None:
        return ""
    if own.score is None:
        return (
            words.gettext("You went out, and so did Champion.")
            if its.score is None
            else words.gettext("You went out. Champion scored {score} on the same dice.", score=its.score)
        )
    if its.score is None:
        return words.gettext("You beat Champion, who went out on the same dice.")
    if own.score < its.score:
        return words.gettext("You beat Champion by {n} on the same dice.", n=its.score - own.score)
    if own.score > its.score:
        return words.gettext("Champion beat you by {n} on the same dice.", n=own.score - its.score)
    return words.gettext("You matched Champion’s score on the same dice.")


def _streak(known: ChallengeDay, words: Language) -> str:
    """It is the present one, so it is not told of a day that is over."""
    worth_telling = known.streak > 1 and daily.is_open(known.day)
    return words.ngettext("{n} day in a row", "{n} days in a row", known.streak) if worth_telling else ""


def _line_to_share(known: ChallengeDay, words: Language, address: str) -> str:
    """Only totals, which give away no roll."""
    if not (known.result and known.champion and known.champion.result):
        return ""
    own, its, out = known.result.score, known.champion.result.score, words.gettext("Out")
    circuit, weather = known.conditions
    parts = [
        words.gettext(
            "Formulade daily challenge, {day}", day=format_skeleton("MMMd", known.day, locale=words.code)
        ),
        f"{built_in(circuit).name} {'🌧️' if weather == 'rain' else '☀️'}",
        words.gettext("Me: {own}, Champion: {champion}", own=own or out, champion=its or out),
        (streak := _streak(known, words)) and f"🔥 {streak}",
    ]
    return f"🏁 {' · '.join(filter(None, parts))} {address}"


def _table(
    database: Engine, known: ChallengeDay, person: str, words: Language
) -> list[tuple[DailyLap, Profile]]:
    """Champion has its line, and takes nobody's place."""
    if known.champion is None:
        return []
    laps = [*DailyLaps(database).ranked([known.day], TABLE_ROWS, person), known.champion]
    named = Profiles(database).among([lap.person for lap in laps])
    named[BOT] = Profile(BOT, words.gettext("Champion"), None, CHAMPION.colour)
    laps.sort(key=lambda lap: lap.result.rank if lap.result else 0)
    return [
        (lap, named.get(lap.person) or Profile(lap.person, words.gettext("Player"), None)) for lap in laps
    ]


def _earlier(laps: DailyLaps, day: date, person: str) -> list[EarlierDay]:
    firsts = laps.of(BOT, EARLIER_DAYS, before=day)
    own = {lap.day: lap for lap in laps.ranked([first.day for first in firsts], 0, person)}
    return [EarlierDay(first, built_in(first.circuit).name, own.get(first.day)) for first in firsts]


def _known(database: Engine, person: str, day: date) -> ChallengeDay:
    if day != daily.today() and DailyLaps(database).find(day, BOT) is None:
        raise NotFoundError("There was no daily challenge on that day.")
    return challenge_day(database, person, day)


@router.get("/daily")
def daily_page(
    request: Request, database: Database, person: Person, words: Words, day: date | None = None
) -> Response:
    known, laps = _known(database, person, day or daily.today()), DailyLaps(database)
    return page(
        words,
        "daily/page.html",
        known=known,
        is_today=known.day == daily.today(),
        slide=LONGEST_SLIDE,
        circuit=boards.card(built_in(known.conditions.circuit)),
        verdict=_against_champion(known, words),
        line=_line_to_share(known, words, address_of(request, "/daily")),
        table=_table(database, known, person, words),
        drivers=laps.drivers(known.day),
        earlier=_earlier(laps, known.day, person),
        person=person,
    )


@router.post("/api/daily", status_code=201, response_model=Made)
@limited(MAKING)
def begin_lap(races: Races, database: Database, you: You) -> dict[str, str]:
    """Today's one try. Asked again, it gives the same lap."""
    return made(*daily.own_lap(races, database, you))


@router.get("/api/daily")
def verdict(database: Database, person: Person, words: Words, day: date | None = None) -> DailyVerdict:
    """What the race screen says at the end of the caller's lap."""
    known = _known(database, person, day or daily.today())
    if known.result is None:
        late = words.gettext("This lap ended after its day was over, so it does not count.")
        return {"lines": [late] if known.own and known.revealed else []}
    (own,) = DailyLaps(database).ranked([known.day], 0, person)
    lines = [_against_champion(known, words)]
    if own.drivers > 1:
        lines.append(words.gettext("Place {place} of {n}", place=own.place, n=own.drivers))
    if streak := _streak(known, words):
        lines.append(streak)
    return {"lines": lines}
