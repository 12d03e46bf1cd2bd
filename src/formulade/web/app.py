"""Puts the server together."""

import mimetypes
from pathlib import Path

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from sqlalchemy import Engine
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from formulade.errors import FormuladeError, NotFoundError, StaleError
from formulade.store.races import RaceStore
from formulade.web.bests import Bests
from formulade.web.guard import LOOPBACK, Guard
from formulade.web.language import language_of
from formulade.web.live import LiveRaces
from formulade.web.render import page
from formulade.web.routes import (
    bots,
    circuits,
    circuits_editor,
    coach,
    pages,
    presets,
    printing,
    races,
    review,
    rulebooks,
    seasons,
    seasons_pages,
    trials,
)
from formulade.web.routes.seasons_shelf import SeasonShelf

# Windows takes file types from its registry, where scripts are often listed as plain text.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("image/svg+xml", ".svg")


def make_app(database: Engine, hosts: frozenset[str] | None = LOOPBACK) -> FastAPI:
    app = FastAPI(title="Formulade", openapi_url=None)
    app.state.database = database
    app.state.races = LiveRaces(RaceStore(database))
    app.state.races.when_finished.append(Bests(database).note)
    app.state.races.when_finished.append(SeasonShelf(database, app.state.races).take_result)
    for routes in (
        bots,
        circuits,
        circuits_editor,
        pages,
        presets,
        printing,
        rulebooks,
        races,
        coach,
        review,
        trials,
        seasons,
        seasons_pages,
    ):
        app.include_router(routes.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (FormuladeError, HTTPException, RequestValidationError, OperationalError):
        app.add_exception_handler(kind, _refuse)
    app.add_middleware(GZipMiddleware, minimum_size=30_000, compresslevel=4)
    app.add_middleware(Guard, hosts=hosts)
    return app


def _in_plain_words(error: Exception) -> tuple[int, FormuladeError]:
    if isinstance(error, FormuladeError):
        return {NotFoundError: 404, StaleError: 409}.get(type(error), 422), error
    if isinstance(error, OperationalError):
        return 503, FormuladeError(
            "The database did not take that, so nothing changed: {reason}.", reason=error.orig
        )
    return getattr(error, "status_code", 422), FormuladeError("There is nothing at this address.")


def _refuse(request: Request, error: Exception) -> Response:
    words = language_of(request)
    status, reason = _in_plain_words(error)
    if request.url.path.startswith("/api/"):
        return JSONResponse({"error": words.explain(reason)}, status)
    return page(words, "error.html", status, message=words.explain(reason))
