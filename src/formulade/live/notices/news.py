"""What there is to tell of a race as it stands. Nothing is queued, so no word goes once it is out of date."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from formulade.live.orders import Spoiler
from formulade.live.own_views import reports_for
from formulade.live.proposals import quorum
from formulade.live.race import LiveRace, now

SHORTEST_REMINDED_SECONDS = 3600
LONGEST_WARNING_MS = 4 * 3_600_000


class Notice(NamedTuple):
    kind: Literal["round", "result", "spoiled", "turn", "vote", "reminder"]
    occasion: int | str
    """Tells it from others of its kind, so that each is sent once."""
    person: str | None = None
    seat: int | None = None
    deadline: int | None = None
    not_before: int = 0
    spoiler: Spoiler | None = None

    @property
    def key(self) -> str:
        return f"{self.kind}/{self.seat}/{self.occasion}"


def _reminder_time(race: LiveRace, deadline: int) -> int | None:
    """When a quarter of the time is left, or four hours if that is less."""
    if deadline == race.round_deadline:
        return deadline - LONGEST_WARNING_MS
    seconds = race.game.clocks.turn_seconds or 0
    return deadline - min(250 * seconds, LONGEST_WARNING_MS) if seconds >= SHORTEST_REMINDED_SECONDS else None


def _spoiled_lists(race: LiveRace) -> Iterator[Notice]:
    on_track = race.game.weekend.race
    for person in race.people:
        for report in reports_for(race, person):
            if on_track and not report["choice"] and report["round"] >= on_track.round - 1:
                yield Notice("spoiled", report["round"], person, report["seat"], spoiler=report["spoiler"])


def notices(race: LiveRace) -> Iterator[Notice]:
    """Each is for one person. The most pressing come first."""
    if race.game.over:
        yield from (Notice("result", "", person, race.own_seat(person)) for person in race.people)
        return
    for seat, side in race.questions.items():
        # A qualifying lap counts as one turn.
        turn = side.weekend.turn if side.weekend.race else side.weekend.stage
        yield Notice("turn", turn, race.holders[seat], seat, race.deadlines.get(seat))
    for proposal in race.seating.proposals:
        for voter in sorted(quorum(race, proposal.by, proposal.motion).undecided(proposal)):
            yield Notice("vote", proposal.number, voter, race.own_seat(voter))
    for seat, deadline in sorted(race.needed.items()):
        if deadline and deadline > now() and (at := _reminder_time(race, deadline)):
            yield Notice("reminder", deadline, race.holders[seat], seat, deadline, at)
    yield from _spoiled_lists(race)
