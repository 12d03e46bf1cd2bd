"""The live feed of a race. It only tells: every change comes in by an ordinary route, which checks it."""

import asyncio
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, WebSocket, WebSocketDisconnect
from sqlalchemy.exc import OperationalError
from starlette.concurrency import run_in_threadpool

from formulade.errors import NotFoundError
from formulade.live.audience import Audience, Viewer
from formulade.live.races import LiveRaces
from formulade.live.updates import update_for
from formulade.web.gate.admission import TRY_AGAIN_LATER
from formulade.web.gate.limits import MOST_SOCKETS, MOST_SOCKETS_A_PERSON, MOST_SOCKETS_A_RACE

router = APIRouter()

HEARTBEAT_SECONDS = 20
"""A page that hears nothing for much longer knows that its connection has dropped."""

_GONE, _NO_MESSAGES = 4404, 1003


@router.websocket("/api/races/{race_id}/live")
async def live(
    socket: WebSocket, race_id: str, seen: Annotated[int, Query(ge=0)] = 0, tv: bool = False
) -> None:
    """Anyone with the link. Each message is an update as from `GET`, with who is connected.

    A television is also told every driver's question, to show where they may go.
    """
    races: LiveRaces = socket.app.state.races
    audience: Audience = socket.app.state.audience
    person, here = socket.state.person, audience.here(race_id)
    if (
        audience.size >= MOST_SOCKETS
        or len(here) >= MOST_SOCKETS_A_RACE
        or here.count(person) >= MOST_SOCKETS_A_PERSON
    ):
        await socket.close(TRY_AGAIN_LATER)
        return
    with audience.watching(race_id, person) as viewer, suppress(WebSocketDisconnect):
        await socket.accept()
        await run_in_threadpool(races.refresh, race_id)
        telling = asyncio.create_task(_tell(socket, viewer, race_id, seen, tv))
        try:
            if (await socket.receive())["type"] == "websocket.receive":
                await socket.close(_NO_MESSAGES)
        finally:
            telling.cancel()


async def _tell(socket: WebSocket, viewer: Viewer, race_id: str, seen: int, tv: bool) -> None:
    races: LiveRaces = socket.app.state.races
    audience: Audience = socket.app.state.audience
    # Sending on a socket that has just closed raises one of these, and its reader cleans up.
    with suppress(WebSocketDisconnect, RuntimeError):
        while True:
            viewer.woken.clear()
            try:
                race = races.in_memory(race_id) or await run_in_threadpool(races.get, race_id)
            except NotFoundError:
                await socket.close(_GONE)
                return
            except OperationalError:
                await socket.close(TRY_AGAIN_LATER)
                return
            people = audience.people(race_id)
            connected = [seat for seat, holder in enumerate(race.holders) if holder in people]
            watching = len(people.difference(race.holders))
            more = {"prompts": race.prompts} if tv else {}
            await socket.send_text(
                update_for(race, viewer.person, seen, connected=connected, watching=watching, **more)
            )
            seen = len(race.frames)
            heartbeat = viewer.loop.call_later(HEARTBEAT_SECONDS, viewer.woken.set)
            await viewer.woken.wait()
            heartbeat.cancel()
