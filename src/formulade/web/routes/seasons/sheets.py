"""Championships from results sheets, and back."""

from fastapi import APIRouter, Response

from formulade.championship.results import Scoring, parse_points
from formulade.championship.sheet import from_results, sheet_rows
from formulade.championship.sheets import read_sheet, write_csv, write_xlsx
from formulade.reading import MAX_FILE_BYTES
from formulade.web.context import Upload, Words
from formulade.web.gate.limits import HEAVY, MAKING, limited
from formulade.web.render import download
from formulade.web.routes.seasons.context import Seasons, at
from formulade.workers.pool import SHORT_JOBS

router = APIRouter()

_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@router.post("/sheet", status_code=201)
@limited(MAKING, HEAVY, body=MAX_FILE_BYTES)
def import_sheet(
    seasons: Seasons, words: Words, upload: Upload, name: str = "", points: str | None = None
) -> dict[str, str]:
    scoring = Scoring() if points is None else Scoring(parse_points(points))
    name = name.strip() or words.gettext("Championship")
    return at(seasons.add(from_results(name, SHORT_JOBS.run(read_sheet, upload), scoring)))


@router.get("/{season_id}/results.csv")
def csv_sheet(seasons: Seasons, season_id: str) -> Response:
    season = seasons.get(season_id).season
    return download(write_csv(sheet_rows(season)), "text/csv", season.name, "csv")


@router.get("/{season_id}/results.xlsx")
@limited(HEAVY)
def xlsx_sheet(seasons: Seasons, season_id: str) -> Response:
    season = seasons.get(season_id).season
    return download(SHORT_JOBS.run(write_xlsx, list(sheet_rows(season))), _XLSX, season.name, "xlsx")
