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

from formulade.errors import FormuladeError, NotFoundError
from formulade.live.cardboard import CardboardTables
from formulade.live.judging import keep_judging
from formulade.live.notices.courier import Courier
from formulade.live.races import LiveRaces
from formulade.live.relay import Relay
from formulade.store.failures import DATABASE_REFUSALS
from formulade.store.keys import Keys
from formulade.store.profiles import Profiles
from formulade.web.gate.admission import Admit
from formulade.web.gate.guard import Guard
from formulade.web.gate.identity import Identity
from formulade.web.gate.refusals import refuse
from formulade.web.gate.sealed_laps import seal_daily_laps
from formulade.web.routes import (
    away,
    board_pictures,
    bots,
    cardboard,
    cardboard_pages,
    career,
    cell_editor,
    chances,
    circuits,
    circuits_editor,
    club,
    coach,
    daily,
    driving_rating,
    first_lap,
    health,
    home,
    keys,
    lobby,
    notices,
    openapi,
    outlines,
    own_boards,
    pages,
    pictures,
    playing,
    presets,
    printing,
    puzzles,
    quick_race,
    races,
    reasons,
    results_rating,
    review,
    rulebooks,
    seasons,
    seat_links,
    sockets,
    tracing,
    trials,
    webhooks,
    you,
)
from formulade.web.routes.seasons.deleted import refuse_or_lead_to_season
from formulade.web.startup.settings import Settings

# Windows takes file types from its registry, where scripts are often listed as plain text.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("image/svg+xml", ".svg")


@asynccontextmanager
async def _with_chores(app: FastAPI) -> AsyncIterator[None]:
    stop = threading.Event()
    live: LiveRaces = app.state.races
    chores = (
        live.runner.keep_time,
        app.state.courier.keep_delivering,
        partial(keep_judging, app.state.database),
        Relay(app.state.database, live).keep_in_step,
    )
    threads = [threading.Thread(target=chore, args=[stop], daemon=True) for chore in chores]
    for thread in threads:
        thread.start()
    yield
    stop.set()
    for thread in threads:
        thread.join()


def make_app(database: Engine, settings: Settings = Settings()) -> FastAPI:  # noqa: B008
    gates = [Depends(Admit()), Depends(seal_daily_laps)]
    app = FastAPI(title="Formulade", openapi_url=None, lifespan=_with_chores, dependencies=gates)
    app.state.database, app.state.settings = database, settings
    app.state.races = LiveRaces(database, settings.webhook_hosts)
    app.state.cardboard = CardboardTables(database, app.state.races.audience)
    app.state.courier = Courier(database, app.state.races)
    for routes in (
        # Routes are tried in order, and most requests are answers.
        playing,
        sockets,
        cardboard,
        cardboard_pages,
        away,
        bots,
        health,
        keys,
        lobby,
        openapi,
        webhooks,
        notices,
        pictures,
        circuits,
        circuits_editor,
        outlines,
        own_boards,
        cell_editor,
        tracing,
        board_pictures,
        home,
        pages,
        presets,
        puzzles,
        printing,
        quick_race,
        rulebooks,
        races,
        coach,
        reasons,
        first_lap,
        review,
        results_rating,
        career,
        chances,
        driving_rating,
        trials,
        daily,
        seasons,
        seat_links,
        club,
        you,
    ):
        app.include_router(routes.router)
    app.mount("/static/fonts", StaticFiles(packages=[("fontpkg_titillium_web", "files")]))
    static = StaticFiles(directory=Path(__file__).parents[1] / "static")
    app.mount("/static", GZipMiddleware(static, minimum_size=1_000, compresslevel=4))
    for kind in (FormuladeError, HTTPException, RequestValidationError, *DATABASE_REFUSALS):
        app.add_exception_handler(kind, refuse)
    app.add_exception_handler(NotFoundError, refuse_or_lead_to_season)
    app.add_middleware(GZipMiddleware, minimum_size=30_000, compresslevel=4)
    app.add_middleware(
        Identity, keys=Keys(database), profiles=Profiles(database), members_only=settings.members_only
    )
    app.add_middleware(Guard, hosts=settings.host_names)
    return app
