"""Turns an error into a reply in the asker's language."""

import sqlite3

from fastapi import Request, Response
from fastapi.responses import JSONResponse
from sqlalchemy.exc import InternalError, ProgrammingError

from formulade import errors
from formulade.errors import FormuladeError
from formulade.language import language_of
from formulade.store.failures import DATABASE_REFUSALS as DATABASE_REFUSALS
from formulade.store.failures import complain, reason_for
from formulade.web.render import page

_STATUSES = {
    errors.NotYoursError: 403,
    errors.MembersOnlyError: 403,
    errors.NotFoundError: 404,
    errors.TooSlowError: 408,
    errors.StaleError: 409,
    errors.TooLargeError: 413,
    errors.TooOftenError: 429,
    errors.BusyError: 503,
}
_PASSING = (408, 429, 503)


def _in_plain_words(error: Exception) -> tuple[int, FormuladeError]:
    if isinstance(error, FormuladeError):
        return _STATUSES.get(type(error), 422), error
    if isinstance(error, DATABASE_REFUSALS):
        return 503, _about_the_database(error)
    return getattr(error, "status_code", 422), FormuladeError("There is nothing at this address.")


def _about_the_database(error: Exception) -> FormuladeError:
    complain("The database refused a request", error)
    if isinstance(error, InternalError | ProgrammingError) or isinstance(error.__cause__, sqlite3.Error):
        return FormuladeError(
            "The database did not take that, so nothing changed: {reason}.", reason=reason_for(error)
        )
    # PostgreSQL's reasons name its host and user, and a commit that was cut off may have been stored.
    return FormuladeError("The database is not answering. Try again in a moment.")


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
    elif isinstance(error, errors.MembersOnlyError):
        reply = page(words, "club/door.html", status)
    else:
        reply = page(words, "error.html", status, message=words.explain(reason), passing=status in _PASSING)
    if status in (429, 503):
        reply.headers["Retry-After"] = str(reason.values.get("seconds", 5))
    return reply
