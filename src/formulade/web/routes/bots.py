"""What the set-up page asks of the computer drivers before a race."""

from typing import Annotated

from fastapi import APIRouter, BackgroundTasks
from pydantic import Field

from formulade.reading import Whole, validated
from formulade.records.reader import check_grid
from formulade.season.bot_cars import with_bot_builds
from formulade.season.setup import MOST_LAPS, Seat, Setup
from formulade.web.catalogue import Circuits
from formulade.web.context import Body
from formulade.web.warm_up import PITWALL

router = APIRouter(prefix="/api/bots")


class _Plan(Setup, frozen=True):
    circuit: str
    laps: Annotated[Whole, Field(ge=1, le=MOST_LAPS)] = 2
    position: None = None


@router.post("/prepare", status_code=202)
def prepare(circuits: Circuits, body: Body, afterwards: BackgroundTasks) -> None:
    plan = validated(_Plan, body)
    board = circuits.board(plan.circuit)
    check_grid(board, len(plan.seats))
    afterwards.add_task(PITWALL.prepare, board, plan)


@router.post("/builds")
def seats_with_builds(circuits: Circuits, body: Body) -> list[Seat]:
    plan = validated(_Plan, body)
    return with_bot_builds(circuits.board(plan.circuit), plan).seats
