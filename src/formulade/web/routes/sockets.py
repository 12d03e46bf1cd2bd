"""The live feed of a race. It only tells: every change comes in by an ordinary route, which checks it."""

import asyncio
from collections.abc import Awaitable, Callable, Container
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from starlette.concurrency import run_in_threadpool
from starlette.status import WS_1003_UNSUPPORTED_DATA, WS_1013_TRY_AGAIN_LATER

from formulade.errors import NotFoundError
from formulade.live.audience import Audience, Viewer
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
    taking_part: Container[str] = ()
    # Such a fault is met again once the socket is open, and can then be told by a closing code.
    with suppress(NotFoundError, *DATABASE_REFUSALS):
        taking_part = (await run_in_threadpool(races.fresh, race_id)).people

    async def tell(viewer: Viewer) -> None:
        sent = seen
        while True:
            viewer.woken.clear()
            race = races.memory.race(race_id) or await run_in_threadpool(races.get, race_id)
            await socket.send_text(update_for(race, viewer.person, sent, races.audience.people(race_id), tv))
            sent = len(race.frames)
            await woken_within(viewer, HEARTBEAT_SECONDS)
            if (moving := races.memory.race(race_id)) and moving.unattended and not moving.parked:
                viewer.woken.clear()
                await woken_within(viewer, _MOMENT_SECONDS)

    await attend(socket, races.audience, race_id, taking_part, tell)


async def attend(
    socket: WebSocket,
    audience: Audience,
    race_id: str,
    taking_part: Container[str],
    tell: Callable[[Viewer], Awaitable[None]],
) -> None:
    """Finds the socket a place in the audience, and runs `tell` for as long as it stays open."""

    async def tell_or_close(viewer: Viewer) -> None:
        # Sending on a socket that has just closed raises one of these, and its reader cleans up.
        with suppress(WebSocketDisconnect, RuntimeError):
            try:
                await tell(viewer)
            except (NotFoundError, *DATABASE_REFUSALS) as error:
                await socket.close(_GONE if isinstance(error, NotFoundError) else WS_1013_TRY_AGAIN_LATER)

    if not audience.has_room(race_id, socket.state.person, taking_part):
        await socket.close(WS_1013_TRY_AGAIN_LATER)
        return
    with audience.watching(race_id, socket.state.person) as viewer, suppress(WebSocketDisconnect):
        await socket.accept()
        telling = asyncio.create_task(tell_or_close(viewer))
        try:
            if (await socket.receive())["type"] == "websocket.receive":
                await socket.close(WS_1003_UNSUPPORTED_DATA)
        finally:
            telling.cancel()


async def woken_within(viewer: Viewer, seconds: float) -> None:
    alarm = viewer.loop.call_later(seconds, viewer.woken.set)
    await viewer.woken.wait()
    alarm.cancel()
