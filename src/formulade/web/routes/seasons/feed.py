"""A championship's calendar feed."""

from fastapi import APIRouter, Request, Response

from formulade.web.links import address_of
from formulade.web.routes.seasons.context import Seasons

router = APIRouter(tags=["championships"])


class CalendarResponse(Response):
    media_type = "text/calendar"


@router.get("/seasons/{season_id}/calendar.ics", response_class=CalendarResponse)
def calendar_feed(request: Request, seasons: Seasons, season_id: str) -> Response:
    """Anyone with the link, and no cookie: the rounds that have a date, for a calendar to subscribe to."""
    from formulade.championship.feed import feed_of

    stored, page = seasons.get(season_id), address_of(request, f"/seasons/{season_id}")
    return CalendarResponse(
        feed_of(stored.season, season_id, page, stored.revision, seasons.updated(season_id))
    )
