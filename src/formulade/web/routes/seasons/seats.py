"""The seats of a round's race follow who drives as whom in the championship."""

from collections.abc import Iterator, Mapping
from functools import partial

from formulade.championship.model import Championship
from formulade.live.race import LiveRace
from formulade.live.races import Change
from formulade.play.setup import PERSON
from formulade.web.context import Races


def _seats(races: Races, season: Championship) -> Iterator[tuple[str, str, str]]:
    """Each driver who has a seat in a race under way, that race, and their name in it."""
    for round_ in season.rounds:
        if round_.race and round_.under_way:
            for name, entry in zip(round_.raced_as, round_.line_up, strict=False):
                yield entry.driver, round_.race, name


def _to_take(race: LiveRace, name: str, old: str | None, new: str | None) -> int | None:
    """A seat that another guest has taken by the race's own invitation stays theirs."""
    for n, seat in enumerate(race.game.weekend.setup.seats):
        theirs = (old, None, race.owner) if new else (old,)
        if seat.name == name and race.holders[n] in theirs and race.holders[n] != new and not race.game.over:
            return n
    return None


def _reseated(name: str, old: str | None, new: str | None, race: LiveRace) -> Change:
    if (seat := _to_take(race, name, old, new)) is None:
        return Change()
    if not race.game.weekend.setup.online:
        new = new or race.owner
    driver = (
        {"sit": seat, "as": {"driver": PERSON}} if race.game.in_lobby else {"seat": seat, "driver": PERSON}
    )
    return Change([driver] if new and race.game.drivers[seat] != PERSON else [], race.holders_with(seat, new))


def follow_holders(races: Races, before: Mapping[str, str], season: Championship) -> None:
    for driver, race_id, name in _seats(races, season):
        if (old := before.get(driver)) != (new := season.holders.get(driver)):
            races.change(race_id, partial(_reseated, name, old, new))
