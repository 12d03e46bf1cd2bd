"""Taking help in a rated race, which unrates it for everyone.

So that nobody escapes a loss that way, once a race among people is under way the others must agree first.
"""

from formulade.errors import FormuladeError, NotYoursError
from formulade.live.race import LiveRace, now
from formulade.live.rated import why_unrated
from formulade.live.seating import OPENING_ROUNDS, Waiver

_ABANDONED_MS = 24 * 60 * 60 * 1000


def must_agree(race: LiveRace, person: str) -> frozenset[str]:
    """The people without whom this person can't unrate the race."""
    on_track = race.game.weekend.race
    if not on_track or on_track.round <= OPENING_ROUNDS or race.game.over or why_unrated(race):
        return frozenset()
    starters = race.seating.starters.items()
    return frozenset(each for seat, each in starters if each != person and race.holders[seat] == each)


def why_no_help(race: LiveRace, person: str) -> FormuladeError | None:
    if must_agree(race, person):
        return FormuladeError("This race is rated. Ask the other drivers first to make it unrated.")
    return None


def help_would_unrate(race: LiveRace) -> bool:
    """Once every person's car has finished or is out, no answer of the coach's can help."""
    cars = race.game.weekend.cars
    return not why_unrated(race) and any(cars[seat].racing for seat in race.seating.starters)


def with_help(race: LiveRace, person: str, kind: Waiver) -> LiveRace:
    """Stored before the help is shown. It is no action, so every question and deadline stands."""
    if not help_would_unrate(race):
        return race
    if race.own_seat(person) is None:
        # A spectator could pass it on, but must not be able to spoil the race.
        raise NotYoursError("This race is rated, so its review opens when it is over.")
    if reason := why_no_help(race, person):
        raise reason
    return race.seated(waiver=kind)


def require_deletable(race: LiveRace, person: str) -> None:
    driving = person in race.seating.starters.values()
    if driving and must_agree(race, person) and now() < race.seating.moved_at + _ABANDONED_MS:
        raise FormuladeError(
            "This race is rated, and others are driving in it. To delete it, ask them first to make it "
            "unrated, or wait until it has stood still for a day."
        )
