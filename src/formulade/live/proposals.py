"""Running an online race: rewinds, the clock, the pause and absent drivers, and who must agree to each.

The host decides alone, but for a rewind or a slower clock. When the race is stuck, most of the drivers
together can do what gets it going, and from then on the host needs most of them too.
"""

import math
from dataclasses import replace
from typing import NamedTuple

from formulade.bots.workload import check_workload
from formulade.errors import FormuladeError, IllegalAnswerError, NotYoursError, StaleError
from formulade.live.race import LiveRace, now
from formulade.live.rated import why_unrated
from formulade.live.seating import Motion, Proposal, Unrate
from formulade.live.seats import kept_seat
from formulade.live.unrating import must_agree
from formulade.play.actions import HandOver, Pause, Remark, Rewind, SetClock
from formulade.play.autoplay import STAND_IN
from formulade.play.setup import PERSON
from formulade.store.races import moved_on

PATIENCE_MS = 120_000
"""How long a race stands still before its drivers may act without the host."""


class Quorum(NamedTuple):
    voters: frozenset[str] = frozenset()
    needed: int = 0
    host: str | None = None
    """The host, if their agreement alone is enough."""

    def missing(self, proposal: Proposal) -> int:
        if self.host and proposal.votes.get(self.host):
            return 0
        return max(self.needed - sum(proposal.votes.get(voter, False) for voter in self.voters), 0)

    def undecided(self, proposal: Proposal) -> set[str]:
        return {*self.voters, *([self.host] if self.host else [])} - proposal.votes.keys()

    def hopeless(self, proposal: Proposal) -> bool:
        undecided = self.undecided(proposal)
        return self.host not in undecided and len(undecided) < self.missing(proposal)


def _drivers(race: LiveRace, *besides: str | None) -> frozenset[str]:
    """The other people who are still at the wheel of a racing car."""
    gone = race.seating.benched | race.game.clocks.absent
    seats = (car.seat for car in race.game.weekend.cars if car.racing or not race.game.weekend.race)
    holders = (race.holders[seat] for seat in seats if seat not in gone)
    return frozenset(holder for holder in holders if holder and holder not in besides)


def _takes_part(race: LiveRace, person: str) -> bool:
    """Someone who has finished, or was put out of their seat, still waits for the result."""
    return person in race.people or person in race.seating.ousted


def _most_of(voters: frozenset[str], host: str | None = None) -> Quorum:
    return Quorum(voters, len(voters) // 2 + 1 if voters or host else 0, host)


def _longest_wait(clock: SetClock) -> float:
    """In seconds."""
    return min(clock.seconds or math.inf, clock.round_clock.longest_wait if clock.round_clock else math.inf)


def _clock_of(race: LiveRace) -> SetClock:
    return SetClock(race.game.clocks.turn_seconds, race.game.clocks.round_clock)


def _stuck_on_others(race: LiveRace, person: str, motion: Motion) -> bool:
    clocks, idle, allowed = race.game.clocks, now() - race.seating.moved_at, _longest_wait(_clock_of(race))
    if isinstance(motion, HandOver) and motion.seat in clocks.absent:
        return True
    if idle < PATIENCE_MS:
        return False
    # The host could restart their own clock for ever, with a pause.
    overdue = (
        n
        for n in race.questions
        if n not in race.deadlines or (race.holders[n] in race.hosts and idle > 1000 * allowed)
    )
    late = [seat for seat in overdue if race.holders[seat] != person]
    if isinstance(motion, HandOver):
        return any(seat in late for seat in race.pair_of(motion.seat))
    return clocks.paused or bool(late)


def remedies(race: LiveRace, person: str) -> list[Motion]:
    game = race.game
    if not (game.clocks.absent or now() >= race.seating.moved_at + PATIENCE_MS) or game.over or game.in_lobby:
        return []
    if not game.weekend.setup.online or not _takes_part(race, person):
        return []
    others = (car.seat for car in game.weekend.cars if car.racing and race.holders[car.seat] != person)
    motions: list[Motion] = [HandOver(seat, STAND_IN) for seat in others if game.drivers[seat] == PERSON]
    motions.append(Pause(on=False) if game.clocks.paused else SetClock(PATIENCE_MS // 1000))
    return [motion for motion in motions if _stuck_on_others(race, person, motion)]


def _for_a_rewind(race: LiveRace, person: str, to: int) -> Quorum:
    race.require_owner(person)
    cars = race.game.undo.turn_after(to).weekend.cars
    racing = {seat for car in cars if car.racing for seat in race.pair_of(car.seat)}
    # Someone who is out of their seat, for whatever reason, still has their say.
    left = [(each, seat) for each in race.seating.kept if (seat := kept_seat(race, each)) is not None]
    until = race.seating.relinked
    ousted = [(each, seat) for each, seat in race.seating.ousted.items() if to < until.get(each, math.inf)]
    people = [*((holder, seat) for seat, holder in enumerate(race.holders)), *ousted, *left]
    voters = frozenset(each for each, seat in people if each and each != person and seat in racing)
    # It unrates the race, so those who have finished have a say too.
    voters |= must_agree(race, person)
    return Quorum(voters, len(voters))


def _for_unrating(race: LiveRace, person: str) -> Quorum:
    if race.own_seat(person) is None:
        raise NotYoursError("That seat is not yours.")
    if race.game.over:
        raise IllegalAnswerError("The race is over.")
    voters = must_agree(race, person)
    return Quorum(voters, len(voters))


def quorum(race: LiveRace, person: str, motion: Motion) -> Quorum:
    """Who must agree before this person's motion is carried. Refuses one that they may not make."""
    if isinstance(motion, Rewind):
        return _for_a_rewind(race, person, motion.to)
    if isinstance(motion, Unrate):
        return _for_unrating(race, person)
    host, holder = person in race.hosts, None
    slows = isinstance(motion, SetClock) or (isinstance(motion, Pause) and motion.on)
    if isinstance(motion, HandOver):
        race.game.require_seat(motion.seat)
        holder = race.holders[motion.seat]
        if holder == person and motion.seat not in race.seating.benched:
            return Quorum()
        if holder == person:
            return (
                _most_of(_drivers(race, person))
                if host
                else _most_of(_drivers(race, race.owner, person), race.owner)
            )
        slows = True
    if host:
        longer = isinstance(motion, SetClock) and _longest_wait(motion) > _longest_wait(_clock_of(race))
        return (
            _most_of(_drivers(race, person, holder))
            if longer or (race.seating.overruled and slows)
            else Quorum()
        )
    to_a_person = isinstance(motion, HandOver) and motion.driver == PERSON
    if to_a_person or motion in (SetClock(None), Pause(on=True)) or not _takes_part(race, person):
        raise NotYoursError("Only the race’s host can do that.")
    if not _stuck_on_others(race, person, motion):
        raise NotYoursError(
            "The drivers can do that without the host only when someone has run out of time, "
            "or has kept the race waiting for two minutes with no clock running."
        )
    return _most_of(_drivers(race, race.owner, holder) | {person}, race.owner)


def _is_so(race: LiveRace, motion: Motion) -> bool:
    if isinstance(motion, Unrate):
        return why_unrated(race) is not None
    if isinstance(motion, HandOver):
        return race.game.drivers[motion.seat] == motion.driver
    return motion in (_clock_of(race), Pause(race.game.clocks.paused))


def _carried(race: LiveRace, proposal: Proposal) -> LiveRace:
    motion, seating, weekend = proposal.motion, race.seating, race.game.weekend
    if isinstance(motion, Unrate):
        return race.seated(waiver="agreed")
    race = race.after(replace(motion, at=now()) if isinstance(motion, Pause) else motion)
    if isinstance(motion, Rewind):
        orders = tuple(order.after_a_rewind() for order in seating.ahead.orders)
        race = race.seated(ahead=replace(seating.ahead, orders=orders))
    own_car = isinstance(motion, HandOver) and race.holders[motion.seat] == proposal.by
    if isinstance(motion, HandOver) and motion.driver == PERSON:
        back = seating.benched.intersection(race.pair_of(motion.seat))
        race = race.after(*(HandOver(n, PERSON) for n in back - {motion.seat}))
        race = race.seated(benched=seating.benched - back)
    elif isinstance(motion, HandOver):
        check_workload(weekend.board, weekend.setup.laps, weekend.rules)
        if own_car or seating.starters.get(motion.seat) == proposal.by:
            race = race.seated(lent={motion.seat: len(race.game.sources), **seating.lent})
        if race.holders[motion.seat] and not own_car:
            # It is the person who is missing, so one decision goes for both their cars.
            others = [n for n in race.pair_of(motion.seat) if race.game.drivers[n] == PERSON]
            race = race.after(*(HandOver(n, motion.driver) for n in others))
            race = race.seated(benched=seating.benched | {motion.seat, *others})
    return race if own_car or any(map(proposal.votes.get, race.hosts)) else race.seated(overruled=True)


def _counted(race: LiveRace, proposal: Proposal) -> LiveRace:
    """Carried, lost, or left open. A person has one proposal open at most."""
    needs = quorum(race, proposal.by, proposal.motion)
    others = tuple(other for other in race.seating.proposals if other.by != proposal.by)
    if not needs.missing(proposal):
        return _carried(race.seated(proposals=others), proposal)
    if needs.hopeless(proposal):
        return race.seated(proposals=others).after(Remark("declined", race.own_seat(proposal.by) or 0))
    return race.seated(proposals=(*others, proposal))


def propose(race: LiveRace, person: str, motion: Motion) -> LiveRace:
    """Carried at once, if nobody else need agree."""
    motion = Pause(motion.on) if isinstance(motion, Pause) else motion
    quorum(race, person, motion)
    if isinstance(motion, HandOver) and (season := race.game.weekend.setup.season) and season.career:
        raise NotYoursError("In a career you drive your own car, and your rivals drive theirs.")
    if isinstance(motion, SetClock) and not race.game.weekend.setup.online:
        raise FormuladeError("Only an online race has open seats or a turn clock.")
    if not isinstance(motion, Unrate):
        # The game's own refusal comes before anyone is asked.
        race.game.after(motion)
    if _is_so(race, motion) and isinstance(motion, HandOver):
        raise moved_on()
    if _is_so(race, motion) or any((p.by, p.motion) == (person, motion) for p in race.seating.proposals):
        return race
    return _counted(race, Proposal(race.version, person, motion, {person: True}, race.game.undo.last_die))


def vote(race: LiveRace, person: str, number: int, agree: bool) -> LiveRace:
    """Whoever made the proposal withdraws it by voting no."""
    proposal = next((each for each in race.seating.proposals if each.number == number), None)
    if proposal is None:
        raise StaleError("That proposal is no longer open.")
    if person == proposal.by:
        return (
            race
            if agree
            else race.seated(proposals=tuple(p for p in race.seating.proposals if p != proposal))
        )
    needs = quorum(race, proposal.by, proposal.motion)
    if person not in needs.voters and person != needs.host:
        raise NotYoursError("You have no say in that.")
    return _counted(race, proposal._replace(votes={**proposal.votes, person: agree}))


def awaited_voters(race: LiveRace) -> list[str]:
    undecided = (quorum(race, each.by, each.motion).undecided(each) for each in race.seating.proposals)
    return sorted({voter for voters in undecided for voter in voters})


def without_lapsed(race: LiveRace) -> LiveRace:
    """A proposal lapses once it could not be made again, as when the missing driver has come back."""

    def stands(proposal: Proposal) -> bool:
        # Otherwise the last to vote on a rewind could first see how the dice fall.
        if isinstance(proposal.motion, Rewind) and proposal.last_die != race.game.undo.last_die:
            return False
        try:
            needs = quorum(race, proposal.by, proposal.motion)
        except FormuladeError:
            return False
        return bool(needs.undecided(proposal)) and not (race.game.over or _is_so(race, proposal.motion))

    return (
        race.seated(proposals=tuple(filter(stands, race.seating.proposals)))
        if race.seating.proposals
        else race
    )
