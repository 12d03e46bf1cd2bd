"""What the set-up page asks of the computer drivers before a race."""

from typing import Annotated

from fastapi import APIRouter, BackgroundTasks
from pydantic import Field

from formulade.live.warm_up import NEXT_RACE
from formulade.play.setup import MOST_LAPS, Setup
from formulade.reading import Whole
from formulade.records.reader import check_grid
from formulade.web.context import Circuits, Sent
from formulade.web.gate.limits import PREVIEWS, limited

router = APIRouter(prefix="/api/bots", include_in_schema=False)


class _Plan(Setup, frozen=True):
    circuit: str
    laps: Annotated[Whole, Field(ge=1, le=MOST_LAPS)] = 2
    position: None = None


@router.post("/prepare", status_code=202)
@limited(PREVIEWS)
def prepare(circuits: Circuits, plan: Sent[_Plan], afterwards: BackgroundTasks) -> None:
    board = circuits.board(plan.circuit)
    check_grid(board, len(plan.seats))
    afterwards.add_task(NEXT_RACE.prepare, board, plan)
