"""Work that the tests' processes and their servers are spared. None of it changes an answer."""

import gc
import os
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI
from jinja2 import FileSystemBytecodeCache
from starlette.requests import HTTPConnection

from formulade.language import LANGUAGES, language
from formulade.live import warm_up
from formulade.web import render
from formulade.web.gate.admission import Admit
from formulade.web.startup import app as startup
from formulade.workers.pool import busy

if_there_is_room = warm_up._if_there_is_room


def _no_room(problem):
    raise busy()


def economise():
    gc.set_threshold(100_000)
    # What is solved ahead of need is mostly for races that no test goes on to drive.
    warm_up._if_there_is_room = _no_room
    (folder := Path(os.environ["FORMULADE_CACHE"], "templates")).mkdir(parents=True, exist_ok=True)
    for code in LANGUAGES:
        render._environment(language(code)).bytecode_cache = FileSystemBytecodeCache(folder)


class _AdmitForEachApp:
    """Routes are shared between apps, but what each app has counted is its own."""

    async def __call__(self, connection: HTTPConnection):
        if not hasattr(state := connection.app.state, "admit"):
            state.admit = asynccontextmanager(Admit())
        async with state.admit(connection):
            yield


def share_routes():
    """FastAPI would otherwise work out the schemas of each route again for each test's app."""
    include, included = FastAPI.include_router, {}

    def include_once(app, router):
        if id(router) in included:
            app.router.routes += included[id(router)]
        else:
            before = len(app.router.routes)
            include(app, router)
            included[id(router)] = app.router.routes[before:]

    FastAPI.include_router, startup.Admit = include_once, _AdmitForEachApp
