"""Puts the server together."""

import mimetypes
import threading
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from fastapi import Depends, FastAPI
from fastapi.exceptions import RequestValidationError
from sqlalchemy import Engine
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.staticfiles import StaticFiles

from formulade.errors import FormuladeError
from formulade.live.audience import Audience
from formulade.live.races import LiveRaces
from formulade.live.relay import Relay
from formulade.live.timekeeper import keep_time
from formulade.live.webhooks import Webhooks
from formulade.store.keys import Keys
from formulade.store.races import RaceStore
from formulade.web.gate.admission import Admission, Admit
from formulade.web.gate.guard import Guard
from formulade.web.gate.identity import Identity
from formulade.web.gate.refusals import DATABASE_REFUSALS, refuse
from formulade.web.routes import (
    bots,
    circuits,
    circuits_editor,
    coach,
    first_lap,
    health,
    keys,
    lobby,
    openapi,
    pages,
    playing,
    presets,
    printing,
    races,
    reasons,
    review,
    rulebooks,
    seasons,
    sockets,
    trials,
    webhooks,
)
from formulade.web.scrutineering import check_new_race
from formulade.web.settings import Settings

# Windows takes file types from its registry, where scripts are often listed as plain text.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("image/svg+xml", ".svg")


@asynccontextmanager
async def _with_chores(app: FastAPI) -> AsyncIterator[None]:
    stop = threading.Event()
    chores = [partial(keep_time, app.state.races), app.state.webhooks.keep_delivering]
    chores.append(Relay(app.state.database, app.state.races, app.state.audience).keep_in_step)
    threads = [threading.Thread(target=chore, args=[stop], daemon=True) for chore in chores]
    for thread in threads:
        thread.start()
    yield
    stop.set()
    for thread in threads:
        thread.join()


def make_app(database: Engine, settings: Settings = Settings()) -> FastAPI:  # noqa: B008
    app = FastAPI(title="Formulade", openapi_url=None, lifespan=_with_chores, dependencies=[Depends(Admit())])
    app.state.database, app.state.settings = database, settings
    app.state.races, app.state.audience = LiveRaces(RaceStore(database)), Audience()
    app.state.webhooks = Webhooks(database, settings.webhook_hosts)
    app.state.races.before_creating.append(partial(check_new_race, database))
    app.state.races.when_written.append(app.state.webhooks.note)
    app.state.races.when_changed.append(app.state.audience.wake)
    for routes in (
        # Routes are tried in order, and most requests are answers.
        playing,
        sockets,
        bots,
        health,
        keys,
        lobby,
        openapi,
        webhooks,
        circuits,
        circuits_editor,
        pages,
        presets,
        printing,
        rulebooks,
        races,
        coach,
        reasons,
        first_lap,
        review,
        trials,
        seasons,
    ):
        app.include_router(routes.router)
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    for kind in (FormuladeError, HTTPException, RequestValidationError, *DATABASE_REFUSALS):
        app.add_exception_handler(kind, refuse)
    app.add_middleware(GZipMiddleware, minimum_size=30_000, compresslevel=4)
    app.add_middleware(Admission)
    app.add_middleware(Identity, keys=Keys(database))
    app.add_middleware(Guard, hosts=settings.host_names)
    return app
