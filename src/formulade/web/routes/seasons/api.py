"""Making and changing championships."""

from fastapi import APIRouter

from formulade.championship.merging import merged
from formulade.championship.model import for_both_cars
from formulade.championship.plan import Plan, planned
from formulade.play.setup import PERSON
from formulade.web.context import Person, Sent
from formulade.web.gate.limits import DOCUMENT_BYTES, MAKING, limited
from formulade.web.routes.seasons import sheets
from formulade.web.routes.seasons.context import Seasons, at

router = APIRouter(prefix="/api/seasons")
router.include_router(sheets.router)


class EditedPlan(Plan, frozen=True):
    opened: Plan | None = None
    """The plan as it was read. With it, whatever has been changed since is kept."""


@router.post("", status_code=201)
@limited(MAKING, body=DOCUMENT_BYTES)
def new_season(
    seasons: Seasons, person: Person, plan: Sent[Plan], after: str | None = None
) -> dict[str, str]:
    """Anyone. `after` is a championship of their own, whose guests carry over."""
    last = seasons.own(after) if after else None
    people = [driver.name for driver in plan.drivers if driver.driver == PERSON and not driver.second]
    # The only person among bots can be taken to be the organiser.
    holders = (
        plan.holders_from(last.season.holders)
        if last
        else for_both_cars(plan.drivers, dict.fromkeys(people if len(people) == 1 else (), person))
    )
    return at(seasons.add(planned(plan).model_copy(update={"holders": holders}), last))


@router.put("/{season_id}")
@limited(body=DOCUMENT_BYTES)
def edit_season(
    seasons: Seasons, season_id: str, plan: Sent[EditedPlan], insist: bool = False
) -> dict[str, str]:
    """The organiser. With `insist`, this plan stands where it clashes with a change made meanwhile."""
    seasons.change(
        season_id, lambda old: planned(merged(plan.opened, plan, old, insist) if plan.opened else plan, old)
    )
    return at(season_id)


@router.delete("/{season_id}", status_code=204)
def delete_season(seasons: Seasons, season_id: str) -> None:
    seasons.delete(season_id)


@router.post("/{season_id}/circuits/{name}")
def choose_circuit(seasons: Seasons, season_id: str, name: str, latest: bool = True) -> dict[str, str]:
    """The organiser: whether the rounds to come race an edited circuit's latest version."""
    seasons.choose_circuit(season_id, name, latest)
    return at(season_id)
