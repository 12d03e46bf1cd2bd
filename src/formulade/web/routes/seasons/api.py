"""Making and changing championships."""

from fastapi import APIRouter

from formulade.championship.guests import driven_by
from formulade.championship.merging import merged
from formulade.championship.model import for_both_cars
from formulade.championship.plan import Plan, planned
from formulade.library.championships import Stored
from formulade.library.own_seats import own_driver
from formulade.live.career import delete_seasons
from formulade.play.setup import PERSON
from formulade.store.listings import Listings
from formulade.store.profiles import Profiles
from formulade.web.context import Database, Person, Races, Sent, Words
from formulade.web.gate.limits import DOCUMENT_BYTES, MAKING, limited
from formulade.web.gate.membership import VIEWER
from formulade.web.routes.seasons.context import Seasons, at

router = APIRouter(prefix="/api/seasons")


class EditedPlan(Plan, frozen=True):
    opened: Plan | None = None
    """The plan as it was read. With it, whatever has been changed since is kept."""


def _other_organisers(database: Database, last: Stored, person: str, unnamed: str) -> dict[str, str]:
    """When a co-organiser makes the next season, the last one's owner is a co-organiser of it."""
    member = Profiles(database).members().get(last.owner, unnamed)
    organisers = {
        last.owner: next(iter(driven_by(last.season, last.owner)), member),
        **last.season.co_organisers,
    }
    return {each: name for each, name in organisers.items() if each != person}


@router.post("", status_code=201)
@limited(MAKING, body=DOCUMENT_BYTES)
def new_season(
    database: Database,
    seasons: Seasons,
    person: Person,
    words: Words,
    plan: Sent[Plan],
    after: str | None = None,
) -> dict[str, str]:
    """Anyone. `after` is a championship that they organise, whose guests and organisers carry over."""
    last = seasons.own(after) if after else None
    people = [driver.name for driver in plan.drivers if driver.driver == PERSON and not driver.second]
    own = own_driver(dict.fromkeys(people, True), True, Profiles(database).name_of(person))
    holders = (
        plan.holders_from(last.season.holders)
        if last
        else for_both_cars(plan.drivers, {own: person} if own else {})
    )
    helpers = _other_organisers(database, last, person, words.gettext("Organiser")) if last else {}
    season_id = seasons.add(
        planned(plan).model_copy(update={"holders": holders, "co_organisers": helpers}), last
    )
    for_guests = len(people) > 1 or plan.round_clock or plan.turn_seconds
    if VIEWER.get() and (Listings(database).has(last.id) if last else for_guests):
        Listings(database).set("season", season_id)
    return at(season_id)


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
def delete_season(seasons: Seasons, races: Races, person: Person, season_id: str) -> None:
    if (stored := seasons.get(season_id)).season.career and stored.owner == person:
        delete_seasons(races, person, [stored])
    else:
        seasons.delete(season_id)


@router.post("/{season_id}/circuits/{name}")
def choose_circuit(seasons: Seasons, season_id: str, name: str, latest: bool = True) -> dict[str, str]:
    """The organiser: whether the rounds to come race an edited circuit's latest version."""
    seasons.choose_circuit(season_id, name, latest)
    return at(season_id)
