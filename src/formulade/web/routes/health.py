"""For a monitor or a load balancer."""

import logging

from fastapi import APIRouter, Response
from sqlalchemy import select
from sqlalchemy.exc import SQLAlchemyError

from formulade.store.database import reading, reason_for
from formulade.store.tables import races
from formulade.web.context import Database

router = APIRouter(tags=["health"])

log = logging.getLogger(__name__)


@router.get("/health", responses={503: {"description": "The database can't be read."}})
@router.head("/health", include_in_schema=False)
def health(database: Database, response: Response) -> dict[str, str]:
    """Anyone: whether this process can read its races."""
    try:
        with reading(database) as db:
            db.execute(select(races.c.version).limit(1)).all()
    except SQLAlchemyError as error:
        # The reason names the database's host, so it goes to the log only.
        log.warning("The health check failed: %s", reason_for(error))
        response.status_code = 503
        return {"status": "no database"}
    return {"status": "ok"}
