"""The live feed of a race. It only tells: every change comes in by an ordinary route, which checks it."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from starlette.concurrency import run_in_threadpool
from starlette.status import WS_1003_UNSUPPORTED_DATA, WS_1013_TRY_AGAIN_LATER

from formulade.errors import NotFoundError
from formulade.live.audience import Viewer
from formulade.live.races import LiveRaces
from formulade.live.views import update_for
from formulade.store.failures import DATABASE_REFUSALS

router = APIRouter()

HEARTBEAT_SECONDS = 20
"""A page that hears nothing for much longer knows that its connection has dropped."""

_MOMENT_SECONDS = 0.04
"""The runner is usually done by then, and an answer and what follows it go in one message."""
_GONE = 4404


@router.websocket("/api/races/{race_id}/live")
async def live(
    socket: WebSocket, race_id: str, seen: Annotated[int, Query(ge=0)] = 0, tv: bool = False
) -> None:
    """Anyone with the link. Each message is an update as from `GET`, with who is connected.

    A television is also told every driver's question, to show where they may go.
    """
    races: LiveRaces = socket.app.state.races
    person, taking_part = socket.state.person, {}
    # Such a fault is met again once the socket is open, and can then be told by a closing code.
    with suppress(NotFoundError, *DATABASE_REFUSALS):
        taking_part = (await run_in_threadpool(races.fresh, race_id)).people
    if not races.audience.has_room(race_id, person, taking_part):
        await socket.close(WS_1013_TRY_AGAIN_LATER)
        return
    with races.audience.watching(race_id, person) as viewer, suppress(WebSocketDisconnect):
        await socket.accept()
        telling = asyncio.create_task(_tell(socket, races, viewer, race_id, seen, tv))
        try:
            if (await socket.receive())["type"] == "websocket.receive":
                await socket.close(WS_1003_UNSUPPORTED_DATA)
        finally:
            telling.cancel()


async def _tell(
    socket: WebSocket, races: LiveRaces, viewer: Viewer, race_id: str, seen: int, tv: bool
) -> None:
    # Sending on a socket that has just closed raises one of these, and its reader cleans up.
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            viewer.woken.clear()
            try:
                race = races.memory.race(race_id) or await run_in_threadpool(races.get, race_id)
            except (NotFoundError, *DATABASE_REFUSALS) as error:
                await socket.close(_GONE if isinstance(error, NotFoundError) else WS_1013_TRY_AGAIN_LATER)
                return
            await socket.send_text(update_for(race, viewer.person, seen, races.audience.people(race_id), tv))
            seen = len(race.frames)
            heartbeat = viewer.loop.call_later(HEARTBEAT_SECONDS, viewer.woken.set)
            await viewer.woken.wait()
            heartbeat.cancel()
            if (moving := races.memory.race(race_id)) and moving.unattended and not moving.parked:
                viewer.woken.clear()
                moment = viewer.loop.call_later(_MOMENT_SECONDS, viewer.woken.set)
                await viewer.woken.wait()
                moment.cancel()
