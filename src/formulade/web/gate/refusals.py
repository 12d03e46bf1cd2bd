"""Turns an error into a reply in the asker's language."""

import logging
import sqlite3

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from sqlalchemy.exc import DBAPIError, InternalError, OperationalError, ProgrammingError

from formulade import errors
from formulade.errors import FormuladeError
from formulade.language import language_of
from formulade.web.render import page

_STATUSES = {
    errors.NotYoursError: 403,
    errors.NotFoundError: 404,
    errors.TooSlowError: 408,
    errors.StaleError: 409,
    errors.TooLargeError: 413,
    errors.TooOftenError: 429,
    errors.BusyError: 503,
}
_PASSING = (408, 429, 503)

DATABASE_REFUSALS = (OperationalError, InternalError, ProgrammingError)
"""What SQLite calls operational, PostgreSQL spreads over three: a read-only standby, say, or a lost grant."""

log = logging.getLogger(__name__)


def _in_plain_words(error: Exception) -> tuple[int, FormuladeError]:
    if isinstance(error, FormuladeError):
        return _STATUSES.get(type(error), 422), error
    if isinstance(error, DATABASE_REFUSALS):
        return 503, _about_the_database(error)
    return getattr(error, "status_code", 422), FormuladeError("There is nothing at this address.")


def _about_the_database(error: DBAPIError) -> FormuladeError:
    log.warning("The database refused a request: %s", error.orig)
    if isinstance(error, OperationalError) and not isinstance(error.orig, sqlite3.Error):
        # PostgreSQL's reasons name its host and user, and a commit that was cut off may have been stored.
        return FormuladeError("The database is not answering. Try again in a moment.")
    reason = str(error.orig).partition("\n")[0]
    return FormuladeError("The database did not take that, so nothing changed: {reason}.", reason=reason)


def refuse(request: Request, error: Exception) -> Response:
    words = language_of(request)
    status, reason = _in_plain_words(error)
    reply: Response
    if request.url.path.startswith("/api/"):
        body = {"error": words.explain(reason)}
        # A page shows the error beside the field, which it names in its own words.
        if "field" in reason.values:
            body["field"] = str(reason.values["field"])
        if isinstance(complaint := reason.values.get("complaint"), FormuladeError):
            body["complaint"] = words.explain(complaint)
        reply = JSONResponse(body, status)
    else:
        reply = page(words, "error.html", status, message=words.explain(reason), passing=status in _PASSING)
    if isinstance(error, errors.TooOftenError | errors.BusyError):
        reply.headers["Retry-After"] = str(error.values["seconds"])
    return reply
