"""For a monitor or a load balancer."""

import secrets
import time

from fastapi import APIRouter, Request, Response
from sqlalchemy import Engine, select
from sqlalchemy.exc import SQLAlchemyError

from formulade.store.database import reading
from formulade.store.documents import Documents
from formulade.store.failures import complain, failed_to_write_lately
from formulade.store.tables import races
from formulade.web.context import Database

router = APIRouter(tags=["health"])

WRITE_EVERY_SECONDS = 2


@router.get("/health", responses={503: {"description": "The database can't be read, or can't be written."}})
@router.head("/health", include_in_schema=False)
def health(request: Request, database: Database, response: Response) -> dict[str, str]:
    """Anyone: whether this process can read and store its races."""
    status, backups = "no database", request.app.state.settings.backups
    # The races can still be played, so this alone must not take the process out of service.
    warning = {"backup": "failed"} if backups and backups.failure else {}
    try:
        with reading(database) as db:
            db.execute(select(races.c.version).limit(1)).all()
        status = "cannot write"
        if getattr(request.app.state, "trial_write_due", 0) <= time.monotonic():
            _try_to_write(database)
            request.app.state.trial_write_due = time.monotonic() + WRITE_EVERY_SECONDS
        # A nearly full disk may take the trial and still refuse a race.
        if not failed_to_write_lately(database):
            return {"status": "ok", **warning}
    except SQLAlchemyError as error:
        # The reason names the database's host, so it goes to the log only.
        complain("The health check failed", error)
    response.status_code = 503
    return {"status": status, **warning}


def _try_to_write(database: Engine) -> None:
    trials = Documents(database, "health")
    # Several pages that don't compress, so that it can't slip into a gap in one.
    trials.put("trial", lambda _: {"filler": secrets.token_urlsafe(16_000)})
    trials.delete("trial")
