"""How a route changes a race, and replies with an update."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import Response
from starlette.background import BackgroundTask
from starlette.concurrency import run_in_threadpool

from formulade.live.race import LiveRace
from formulade.live.races import Decision, LiveRaces
from formulade.live.seating import Waiver
from formulade.live.unrating import with_help
from formulade.live.views import update_for
from formulade.web.routes.schemas import Seen


class UpdateReply(Response):
    """A route that returns one is listed in the API with an `Update` as its reply."""

    media_type = "application/json"

    def __init__(self, race: LiveRace, person: str, seen: int, tv: bool = False) -> None:
        super().__init__(update_for(race, person, seen, tv=tv))


async def changed(races: LiveRaces, race_id: str, person: str, sent: Seen, decide: Decision) -> UpdateReply:
    race = await run_in_threadpool(races.commit, race_id, decide)
    if race.unattended and sent.wait:
        # The change is stored, so whatever stops the runner is no reason to refuse it.
        await asyncio.wrap_future(races.runner.wake(race_id))
        race = races.memory.race(race_id) or race
    reply = UpdateReply(race, person, sent.seen)
    if race.unattended and not sent.wait:
        # Only once the reply has gone, since thinking bots would slow it.
        reply.background = BackgroundTask(_wake, races, race_id)
    return reply


@contextmanager
def helping(races: LiveRaces, race_id: str, person: str, kind: Waiver) -> Iterator[None]:
    """Round the working out of some help: it is refused before, and unrates the race only if it came."""
    with_help(races.get(race_id), person, kind)
    yield
    races.commit(race_id, lambda race: with_help(race, person, kind))


async def _wake(races: LiveRaces, race_id: str) -> None:
    races.runner.wake(race_id)
