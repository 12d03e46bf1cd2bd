"""How a route changes a race, and replies with an update."""

import asyncio

from fastapi import Response
from starlette.concurrency import run_in_threadpool

from formulade.live.race import LiveRace
from formulade.live.races import Decision, LiveRaces
from formulade.live.views import update_for
from formulade.web.routes.schemas import Seen


class UpdateReply(Response):
    """A route that returns one is listed in the API with an `Update` as its reply."""

    media_type = "application/json"

    def __init__(self, race: LiveRace, person: str, seen: int, tv: bool = False) -> None:
        super().__init__(update_for(race, person, seen, tv=tv))


async def changed(races: LiveRaces, race_id: str, person: str, sent: Seen, decide: Decision) -> UpdateReply:
    race = await run_in_threadpool(races.change, race_id, decide)
    if sent.wait and race.unattended:
        if run := races.runner.under_way(race_id):
            # The change is stored, so whatever stops the runner is no reason to refuse it.
            await asyncio.wrap_future(run)
        race = races.memory.race(race_id) or race
    return UpdateReply(race, person, sent.seen)
