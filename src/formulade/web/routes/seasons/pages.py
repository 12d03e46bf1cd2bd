"""The pages that show championships."""

from contextlib import suppress

from fastapi import APIRouter, BackgroundTasks, Request, Response
from fastapi.responses import RedirectResponse

from formulade.championship.all_time import all_time_table
from formulade.championship.guests import driven_by
from formulade.championship.model import Championship
from formulade.championship.rounds import needs_line_up, race_setup, usual_line_up
from formulade.championship.tables import Tables
from formulade.errors import FormuladeError
from formulade.library.invitations import Invitations
from formulade.library.season_circuits import SeasonCircuits
from formulade.live.warm_up import NEXT_RACE
from formulade.web.context import Database, Person, Words
from formulade.web.gate.membership import is_outsider
from formulade.web.links import address_of
from formulade.web.previews import season_preview
from formulade.web.routes.seasons import forms
from formulade.web.routes.seasons.context import PageNumber, Seasons, season_template, window

router = APIRouter(include_in_schema=False)
# First, or "new" would be taken for a championship's id.
router.include_router(forms.router)

_SEASONS_A_PAGE, _ROUNDS_A_PAGE, _LINES_CHARTED = 12, 30, 10


def _chart(tables: Tables) -> dict[str, object]:
    totals = tables.running_totals(tables.drivers[:_LINES_CHARTED])
    return {
        "rounds": [n for n, round_ in enumerate(tables.season.rounds, 1) if round_.placings],
        "series": [
            {
                "name": name,
                "colour": tables.entrants[name].colour,
                "second": tables.entrants[name].second,
                "values": values,
            }
            for name, values in totals.items()
        ],
    }


def prepare_round(circuits: SeasonCircuits, season: Championship, number: int) -> None:
    waiting = next((table for table in season.round(number).tables if not table.begun), None)
    if waiting is None:
        return
    # A round that can't be raced as it stands says why when someone tries to start it.
    with suppress(FormuladeError):
        setup = race_setup(season, "", number, waiting.line_up or usual_line_up(season))
        NEXT_RACE.prepare(circuits.board(season, number), setup)


@router.get("/seasons")
def all_seasons(
    seasons: Seasons, person: Person, words: Words, page: PageNumber = None, rows: PageNumber = None
) -> Response:
    """`page` is of the seasons, and `rows` of the all-time table."""
    listed = [(stored, Tables(stored.season)) for stored in (*seasons.all(), *seasons.joined())]
    # A name means one driver only among one organiser's seasons.
    by_organiser: dict[str, list[Tables]] = {}
    for stored, tables in listed:
        if not stored.season.career:
            by_organiser.setdefault(stored.owner, []).append(tables)
    leagues = [
        ([each.season.name for each in league], figures, window(rows, len(figures)))
        for league in by_organiser.values()
        if (figures := all_time_table(each.for_all_time() for each in league))
    ]
    shown = window(page, len(listed), _SEASONS_A_PAGE)
    return season_template(words, "list", listed=listed, shown=shown, leagues=leagues, person=person)


@router.get("/seasons/{season_id}")
def season_page(
    request: Request,
    database: Database,
    seasons: Seasons,
    words: Words,
    person: Person,
    season_id: str,
    afterwards: BackgroundTasks,
    rows: PageNumber = None,
    rounds: PageNumber = None,
    deleted: bool = False,
) -> Response:
    """`deleted` is for someone who was led here from the address of a deleted race."""
    _, revision, season, owner = stored = seasons.get(season_id)
    organiser = person in stored.organisers and not is_outsider()
    tables, circuits = Tables(season), seasons.circuits(season_id)
    if (coming := season.coming) and organiser:
        afterwards.add_task(prepare_round, circuits, season, coming)
    online = bool(set(season.holders.values()) - {owner})
    latest = ((coming or len(season.rounds)) - 1) // _ROUNDS_A_PAGE
    shown = window(latest if rounds is None else rounds, len(season.rounds), _ROUNDS_A_PAGE)
    calendar = [
        (n, round_, {result.driver: result for result in round_.results()})
        for n, round_ in enumerate(season.rounds[shown.start : shown.stop], shown.start + 1)
    ]
    return season_template(
        words,
        "season",
        id=season_id,
        organiser=organiser,
        owner=owner == person,
        listed=Invitations(database).needless(season_id, person),
        yours=driven_by(season, person),
        online=online,
        season=season,
        tables=tables,
        coming=coming,
        needs_line_up=needs_line_up(season),
        circuit=circuits.card(season, season.round(coming).circuit) if coming else None,
        edited=circuits.edited(season) if organiser else {},
        deleted=deleted,
        feed=address_of(request, f"/seasons/{season_id}/calendar.ics"),
        calendar=calendar,
        rounds=shown,
        rows=window(rows, max(len(tables.drivers), len(tables.teams))),
        preview=season_preview(request, words, season_id, revision, season),
        data={**_chart(tables), "id": season_id, "revision": revision},
    )


@router.get("/seasons/{season_id}/champion")
def champion_page(
    request: Request, seasons: Seasons, person: Person, words: Words, season_id: str
) -> Response:
    stored = seasons.get(season_id)
    tables = Tables(stored.season)
    if tables.left:
        return RedirectResponse(f"/seasons/{season_id}", 303)
    return season_template(
        words,
        "champion",
        id=season_id,
        organiser=person in stored.organisers and not is_outsider(),
        owner=stored.owner == person,
        season=tables.season,
        tables=tables,
        preview=season_preview(request, words, season_id, stored.revision, tables.season),
        data=_chart(tables),
    )
