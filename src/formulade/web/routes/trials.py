"""Time trials: a qualifying lap for its own sake."""

from fastapi import APIRouter, Response
from pydantic import BaseModel

from formulade.engine.board import Board
from formulade.library.bests import Bests, course
from formulade.play.setup import Ghost, TypedName, trial_setup
from formulade.store.profiles import Profiles
from formulade.web.context import Circuits, Database, Person, Races, Sent, Words
from formulade.web.gate.limits import MAKING, limited
from formulade.web.render import made, page

router = APIRouter()


class _NewTrial(BaseModel):
    circuit: str
    name: TypedName
    aids: bool = True


def _start(
    races: Races, person: Person, database: Database, board: Board, name: str, aids: bool
) -> dict[str, str]:
    bests = Bests(database, person)
    if (best := bests.of(board, name)) is None:
        bests.require_room()
    ghost = Ghost.model_validate(best) if best else None
    setup, profile = trial_setup(name, aids, ghost), Profiles(database).of(person)
    if profile and profile.name == name:
        setup = setup.with_seat(0, {"colour": profile.colour})
    return made(races.create(board, setup, owner=person))


@router.get("/time-trial", include_in_schema=False)
def time_trial(circuits: Circuits, database: Database, person: Person, words: Words) -> Response:
    cards, bests = circuits.cards(), Bests(database, person).ranked()
    timed = {best.content["circuit"] for best in bests}
    current = {course(circuits.board(card["name"])) for card in cards if card["title"] in timed}
    bests.sort(key=lambda best: (best.content["circuit"], best.content["course"]))
    return page(words, "time_trial.html", circuits=cards, bests=bests, current=current)


@router.post("/api/time-trials", status_code=201)
@limited(MAKING)
def new_trial(
    races: Races, person: Person, circuits: Circuits, database: Database, new: Sent[_NewTrial]
) -> dict[str, str]:
    return _start(races, person, database, circuits.board(new.circuit), new.name, new.aids)


@router.post("/api/time-trials/{race_id}/again", status_code=201)
@limited(MAKING)
def trial_again(races: Races, person: Person, database: Database, race_id: str) -> dict[str, str]:
    weekend = races.game(race_id).weekend
    return _start(races, person, database, weekend.board, weekend.setup.seats[0].name, weekend.setup.aids)


@router.get("/api/time-trials/{race_id}/best")
def best_now(races: Races, database: Database, race_id: str) -> dict[str, object]:
    """Anyone: the driver's best on this trial's circuit as it stands, which may be later than its ghost."""
    race = races.get(race_id)
    weekend = race.game.weekend
    best = Bests(database, race.owner).of(weekend.board, weekend.setup.seats[0].name)
    if best is None or not weekend.setup.trial:
        return {"best": None, "this_lap": False}
    return {
        "best": {part: best[part] for part in ("score", "milliseconds")},
        "this_lap": best["race"] == race_id,
    }


@router.delete("/api/bests/{best_id}", status_code=204)
def delete_best(races: Races, person: Person, database: Database, best_id: str) -> None:
    """Its owner. Its lap goes too, and their next best lap takes its place."""
    bests = Bests(database, person)
    best = bests.own(best_id)
    lap = bests.runner_up(best, races.store.latest(person, finished=True, count=10**6), races.game)
    if best["race"]:
        races.delete(best["race"], lambda db: Bests(db, person).replace(best_id, lap))
    else:
        bests.replace(best_id, lap)
