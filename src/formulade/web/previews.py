"""What a chat or a forum shows of a link: no more than the link's own page shows to anyone."""

from typing import NamedTuple

from babel.numbers import format_decimal
from fastapi import Request

from formulade.championship.model import Championship
from formulade.championship.tables import Tables
from formulade.circuits.drawing.poster import Poster, PosterRow
from formulade.language import Language
from formulade.live.notices.snapshots import picture_path
from formulade.live.race import LiveRace
from formulade.reading import Json
from formulade.web.links import address_of

_ROWS, _NAMED = 10, 3


class Preview(NamedTuple):
    title: str
    description: str
    picture: str


def race_preview(request: Request, words: Language, race_id: str, race: LiveRace) -> Preview:
    weekend, free = race.game.weekend, len(race.seats_of(None))
    title, seats = weekend.board.name, weekend.setup.seats
    facts = [words.ngettext("{n} lap", "{n} laps", weekend.setup.laps)]
    if race.game.in_lobby:
        title = words.gettext("A race at {circuit}", circuit=title)
        facts.append(words.ngettext("{n} free seat", "{n} free seats", free))
        facts.append(", ".join(seat.name for seat, holder in zip(seats, race.holders, strict=True) if holder))
    elif weekend.race:
        over = race.game.over
        facts.append(
            words.gettext("Result") if over else words.gettext("Round {round}", round=weekend.race.round)
        )
        facts.append(
            ", ".join(f"{n}. {seats[seat].name}" for n, seat in enumerate(weekend.order[:_NAMED], 1))
        )
    else:
        facts.append(", ".join(seat.name for seat in seats))
    picture = address_of(request, picture_path(race_id, len(race.frames), words))
    return Preview(title, " · ".join(filter(None, facts)), picture)


def season_poster(season: Championship, words: Language) -> Poster:
    tables, total = Tables(season), len(season.rounds)
    rows = tuple(
        PosterRow(
            row.name,
            tables.entrants[row.name].colour,
            "",
            format_decimal(row.points, locale=words.code),
            row.place,
            tables.entrants[row.name].second,
        )
        for row in tables.drivers[:_ROWS]
    )
    if tables.champions:
        stage = f"{words.gettext('Champion')}{words.gettext(':')} {', '.join(tables.champions)}"
    else:
        stage = words.gettext("Round {n} of {total}", n=season.coming or total, total=total)
    return Poster(season.name, stage, rows if tables.results else tuple(r._replace(place=None) for r in rows))


def season_preview(
    request: Request, words: Language, season_id: str, revision: int, season: Championship
) -> Preview:
    poster = season_poster(season, words)
    leaders = (f"{r.place}. {r.name} ({r.note})" if r.place else r.name for r in poster.rows[:_NAMED])
    facts = words.gettext("Championship"), poster.subtitle, ", ".join(leaders)
    picture = address_of(request, f"/pictures/seasons/{season_id}/{words.code}.png?revision={revision}")
    return Preview(season.name, " · ".join(filter(None, facts)), picture)


def circuit_poster(card: Json, words: Language) -> Poster:
    return Poster(
        card["title"],
        words.gettext("{cells} cells · {corners} corners · {stops} stops · rain {rain}%", **card),
    )


def circuit_preview(request: Request, words: Language, card: Json) -> Preview:
    poster = circuit_poster(card, words)
    return Preview(
        poster.title,
        poster.subtitle,
        address_of(request, f"/pictures/circuits/{card['name']}/{words.code}.png"),
    )
