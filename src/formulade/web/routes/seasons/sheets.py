"""Championships from results sheets, and back."""

from contextlib import suppress
from typing import Annotated

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol
from fastapi import APIRouter, Depends, Header, Query, Response

from formulade.championship.model import Championship
from formulade.championship.results import MOST_ROUNDS, parse_points, points_text
from formulade.championship.sheets import SheetOptions, SheetReading, read_sheet, write_csv, write_xlsx
from formulade.championship.sheets.convert import from_sheet, is_same_season, sheet_of
from formulade.championship.sheets.workbook import MOST_MEGABYTES
from formulade.championship.tables import Tables
from formulade.errors import BadFileError, StaleError
from formulade.library.championships import Championships, Stored
from formulade.reading import MAX_FILE_BYTES, Json
from formulade.web.context import Upload, Words
from formulade.web.gate.limits import HEAVY, MAKING, limited
from formulade.web.render import download
from formulade.web.routes.seasons.context import Seasons, at, season_template
from formulade.workers.pool import SHORT_JOBS

router = APIRouter(
    prefix="/api/seasons",
)

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


async def _choices(
    points: str | None = None,
    year: str | None = None,
    best: Annotated[int | None, Query(ge=1, le=MOST_ROUNDS)] = None,
    pole_points: Annotated[float | None, Query(ge=0, le=1000)] = None,
    sprint_points: str | None = None,
) -> SheetOptions:
    return SheetOptions(
        points=None if points is None else parse_points(points),
        year=year,
        to_keep=True,
        pole_points=pole_points,
        best=best,
        sprint_points=parse_points(sprint_points) if sprint_points else None,
    )


Chosen = Annotated[SheetOptions, Depends(_choices)]


def _read(upload: bytes, choices: SheetOptions, name: str) -> tuple[Championship, SheetReading]:
    sheet, account = SHORT_JOBS.run(read_sheet, upload, choices, megabytes=MOST_MEGABYTES)
    return from_sheet(name, sheet), account


def _kept_already(seasons: Championships, season: Championship) -> Stored | None:
    return next((stored for stored in seasons.all() if is_same_season(stored.season, season)), None)


@router.post("/sheet/preview")
@limited(HEAVY, body=MAX_FILE_BYTES)
def preview_sheet(seasons: Seasons, words: Words, upload: Upload, choices: Chosen) -> Json:
    """What would be saved. A file with several seasons gives only its `years`, until one is chosen."""
    try:
        season, account = _read(upload, choices, "Preview")
    except BadFileError as error:
        if "years" not in error.values:
            raise
        return {"years": str(error.values["years"]).split(", ")}
    twin = _kept_already(seasons, season)
    shown = season_template(words, "sheet_preview", tables=Tables(season), account=account, twin=twin)
    return {
        "years": account.years,
        "own_points": account.own_points,
        "points": points_text(season.scoring.points),
        "again": twin is not None,
        "html": bytes(shown.body).decode(),
    }


@router.post("/sheet", status_code=201)
@limited(MAKING, HEAVY, body=MAX_FILE_BYTES)
def import_sheet(
    seasons: Seasons, words: Words, upload: Upload, choices: Chosen, name: str = "", again: bool = False
) -> dict[str, str]:
    season, _ = _read(upload, choices, name.strip() or words.gettext("Championship"))
    if not again and (twin := _kept_already(seasons, season)):
        raise StaleError(
            "You already have these results in “{name}”. The all-time table would count them twice.",
            name=twin.season.name,
        )
    return at(seasons.add(season))


def _has_decimal_comma(tag: str) -> bool:
    with suppress(ValueError, UnknownLocaleError):
        return get_decimal_symbol(Locale.parse(tag, sep="-")) == ","
    return False


@router.get("/{season_id}/results.csv")
def csv_sheet(
    seasons: Seasons, words: Words, season_id: str, accept_language: Annotated[str, Header()] = ""
) -> Response:
    """The page's language and the browser's are all that tells how the visitor's spreadsheet is set."""
    season = seasons.get(season_id).season
    browsers = accept_language[:20].replace(";", ",").split(",")[0]
    data = write_csv(sheet_of(season), decimal_comma=any(map(_has_decimal_comma, (words.code, browsers))))
    return download(data, "text/csv", season.name, "csv")


@router.get("/{season_id}/results.xlsx")
@limited(HEAVY)
def xlsx_sheet(seasons: Seasons, season_id: str) -> Response:
    season = seasons.get(season_id).season
    return download(SHORT_JOBS.run(write_xlsx, sheet_of(season)), _XLSX, season.name, "xlsx")
