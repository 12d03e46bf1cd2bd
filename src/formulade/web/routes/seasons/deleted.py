"""Where the address of a round's race leads once that race is gone."""

from fastapi import Request, Response
from fastapi.responses import RedirectResponse

from formulade.library.championships import season_of_deleted_race
from formulade.web.gate.refusals import refuse


def refuse_or_lead_to_season(request: Request, error: Exception) -> Response:
    is_page, named = request.url.path.startswith(("/races/", "/cardboard/")), request.path_params
    race_id = is_page and named.get("race_id", named.get("companion_id"))
    if race_id and (season_id := season_of_deleted_race(request.app.state.database, race_id)):
        return RedirectResponse(f"/seasons/{season_id}?deleted=1", 303)
    return refuse(request, error)
