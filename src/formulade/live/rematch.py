"""Race again. The people of an online race get one rematch between them."""

from contextlib import suppress

from formulade.errors import FormuladeError, NotFoundError
from formulade.live import seats
from formulade.live.race import LiveRace
from formulade.live.races import LiveRaces
from formulade.play.setup import PERSON


def _same_again(races: LiveRaces, race: LiveRace, person: str, kept: dict[str, int]) -> str:
    """The host keeps everyone in their seats. After anyone else, the others' seats wait for them."""
    weekend = race.game.weekend
    clocks = {"turn_seconds": race.game.clocks.turn_seconds, "round_clock": race.game.clocks.round_clock}
    setup = weekend.setup.model_copy(update={"position": None, "season": None, **clocks})
    holders = [
        holder if person in (race.owner, holder) else None if seat.driver == PERSON else person
        for seat, holder in zip(setup.seats, race.holders, strict=True)
    ]
    return races.create(
        weekend.board, setup, owner=person, holders=holders if setup.online else None, kept=kept
    )


def _on_offer(races: LiveRaces, race: LiveRace) -> str | None:
    with suppress(NotFoundError):
        if (offered := race.seating.rematch) and not races.fresh(offered).game.over:
            return offered
    return None


def _seated(race: LiveRace, person: str) -> LiveRace:
    kept = race.game.in_lobby and seats.kept_seat(race, person) is not None
    return seats.join(race, person, None, {}) if kept else race


def race_again(races: LiveRaces, race_id: str, person: str) -> str:
    race = races.fresh(race_id)
    if race.game.weekend.setup.daily:
        raise FormuladeError("The daily challenge has only one try.")
    if not (race.game.weekend.setup.online and race.game.over and person in race.people):
        return _same_again(races, race, person, {})
    if not (offered := _on_offer(races, race)):
        kept = {
            each: seat for each in race.people if each != person and (seat := race.own_seat(each)) is not None
        }
        made, outdated = _same_again(races, race, person, kept), race.seating.rematch
        race = races.change(
            race_id, lambda old: old.seated(rematch=made) if old.seating.rematch == outdated else old
        )
        if (offered := race.seating.rematch or made) != made:
            # Someone else pressed it at the same moment.
            races.delete(made)
    races.change(offered, lambda new: _seated(new, person))
    return offered
