"""Everyone's chance of winning, turn by turn: for the review, the replay and those who watch."""

import asyncio
from concurrent.futures import Future
from typing import Annotated

from fastapi import APIRouter, Query
from starlette.concurrency import run_in_threadpool

from formulade.errors import FormuladeError
from formulade.live.chances import RaceChances
from formulade.live.race import LiveRace
from formulade.web.context import Races
from formulade.web.gate.limits import CHANCES, limited

router = APIRouter(prefix="/api/races/{race_id}", tags=["races"])


def _worked_out(live: LiveRace) -> Future[RaceChances] | None:
    game, race = live.game, live.game.weekend.race
    if not (game.weekend.setup.coach or game.over):
        raise FormuladeError(
            "This race is driven without the coach, so its chances are shown when it is over."
        )
    return live.chances.up_to(race, live.frames) if race and not game.in_lobby else None


@router.get("/chances")
@limited(CHANCES)
async def chances(races: Races, race_id: str, seen: Annotated[int, Query(ge=0)] = 0) -> RaceChances:
    """Anyone, if the race allows the coach or is over: the turns that ended after the first `seen` frames."""
    job = await run_in_threadpool(lambda: _worked_out(races.get(race_id)))
    if job is None:
        return {"seen": 0, "turns": []}
    # Many may wait for one job, so none holds a thread, and one who leaves does not call it off.
    known = await asyncio.shield(asyncio.wrap_future(job))
    return {"seen": known["seen"], "turns": [turn for turn in known["turns"] if turn["frame"] >= seen]}
