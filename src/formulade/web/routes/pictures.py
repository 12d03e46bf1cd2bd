"""Pictures for other sites to show, and a race's rounds to copy to a forum."""

from contextlib import suppress

from fastapi import APIRouter, Request, Response

from formulade.errors import FormuladeError, NotFoundError
from formulade.language import LANGUAGES, Language, language
from formulade.library.posters import poster_png
from formulade.live.notices import snapshots
from formulade.web.context import Circuits, Races, Words
from formulade.web.gate.limits import PICTURES, limited
from formulade.web.links import address_of
from formulade.web.previews import Preview, circuit_poster, season_poster
from formulade.web.render import page
from formulade.web.routes.seasons.context import Seasons

router = APIRouter(include_in_schema=False)

_PLAIN_BRACKETS = str.maketrans("[]", "()")
"""BBCode has no way to escape one that all forums know."""


def _nothing() -> NotFoundError:
    return NotFoundError("There is nothing at this address.")


def _language(code: str) -> Language:
    """It is in the address, as whoever fetches a picture is seldom the one who shared it."""
    if code not in LANGUAGES:
        raise _nothing()
    return language(code)


@router.get("/pictures/races/{race_id}/{moment}-{code}.png")
@limited(PICTURES)
def race_picture(races: Races, race_id: str, moment: int, code: str) -> Response:
    race = races.fresh(race_id)
    if not 0 < moment <= len(race.frames):
        raise _nothing()
    bulletin = snapshots.bulletin(race, snapshots.snapshot(race, moment), _language(code))
    return Response(snapshots.picture(race, bulletin), media_type="image/png")


@router.get("/pictures/seasons/{season_id}/{code}.png")
@limited(PICTURES)
def season_picture(seasons: Seasons, season_id: str, code: str) -> Response:
    """With the circuit of the round to come, or else of the last."""
    season, board = seasons.get(season_id).season, None
    # A round that was raced at a table may have none.
    with suppress(FormuladeError):
        board = seasons.circuits(season_id).board(season, season.coming or len(season.rounds))
    return Response(poster_png(board, season_poster(season, _language(code))), media_type="image/png")


@router.get("/pictures/circuits/{name}/{code}.png")
@limited(PICTURES)
def circuit_picture(circuits: Circuits, name: str, code: str) -> Response:
    poster = circuit_poster(circuits.card(name), _language(code))
    return Response(poster_png(circuits.board(name), poster), media_type="image/png")


@router.get("/races/{race_id}/rounds")
def rounds_page(
    request: Request, races: Races, words: Words, race_id: str, round: int | None = None
) -> Response:
    """By default the last that has ended. Round 0 is the race as it stands."""
    race = races.get(race_id)
    ends = snapshots.round_ends(race)
    chosen = max(ends, default=0) if round is None else round if round in ends else 0
    moment = ends.get(chosen) or snapshots.snapshot(race, len(race.frames))
    bulletin, path = (
        snapshots.bulletin(race, moment, words),
        snapshots.picture_path(race_id, moment.frames, words),
    )
    picture, link = address_of(request, path), address_of(request, f"/races/{race_id}")
    heading, *order = (line.translate(_PLAIN_BRACKETS) for line in (bulletin.heading, *bulletin.order))
    bbcode = [f"[b][url={link}]{heading}[/url][/b]", f"[img]{picture}[/img]", "[list=1]"]
    return page(
        words,
        "rounds.html",
        id=race_id,
        rounds=list(ends),
        chosen=chosen,
        bulletin=bulletin,
        path=path,
        picture=picture,
        text=f"{bulletin.text}\n{link}",
        bbcode="\n".join([*bbcode, *(f"[*]{line}" for line in order), "[/list]"]),
        preview=Preview(bulletin.heading, ", ".join(bulletin.text.splitlines()[1:]), picture),
    )
