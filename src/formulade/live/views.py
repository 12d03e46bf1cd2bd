"""An update: what one viewer is told of a race. Frames are the same for all, and the rest is their own."""

from collections.abc import Set

from pydantic_core import to_json

from formulade.live.driving import why_no_take_back
from formulade.live.messages import OpenProposal, View
from formulade.live.own_views import reports_for, secrets_of
from formulade.live.proposals import quorum, remedies
from formulade.live.race import LiveRace, now
from formulade.live.rated import why_unrated
from formulade.live.seating import Proposal
from formulade.live.seats import kept_seat
from formulade.live.unrating import must_agree
from formulade.play.challenge import is_open


def _proposal(race: LiveRace, proposal: Proposal, person: str) -> OpenProposal:
    needs = quorum(race, proposal.by, proposal.motion)
    return {
        "number": proposal.number,
        "motion": proposal.motion,
        "seat": race.own_seat(proposal.by),
        "missing": needs.missing(proposal),
        "yours": person == proposal.by,
        "may_vote": person in needs.undecided(proposal),
    }


def _view(race: LiveRace, person: str, seen: int, tv: bool) -> View:
    game, seating, deadlines = race.game, race.seating, race.deadlines
    asked, seats, mover = race.question_for(person), race.seats_of(person), game.undo.last_mover
    # A television may be signed in as one of the drivers, but everyone can see it.
    early, orders = secrets_of(race, person) if seats and not tv else (None, [])
    return {
        "first": seen,
        "version": race.version,
        "prompt": race.prompts[asked[0]] if asked else None,
        "early": early,
        "orders": orders,
        "reports": [] if tv else reports_for(race, person),
        "online": game.weekend.setup.online,
        "over": game.over,
        "in_lobby": game.in_lobby,
        "paused": game.clocks.paused,
        "parked": race.parked,
        "turn_seconds": game.clocks.turn_seconds,
        "round_clock": game.clocks.round_clock,
        "round_deadline": race.round_deadline,
        "needed_by": race.needed_by(person) if seats and not tv else None,
        "away": dict(race.away),
        "stand_ins": {seat: seating.ahead.level_of(seat) for seat in race.driven_by(person)},
        "seats": seats,
        "free_seats": race.seats_of(None),
        "lost_seat": seating.ousted.get(person),
        "kept_seat": kept_seat(race, person),
        "benched": sorted(seating.benched),
        "absent": sorted(game.clocks.absent),
        "remedies": remedies(race, person),
        "entries": [
            {
                "name": seat.name,
                "colour": seat.colour,
                "driver": driver,
                "build": seat.build,
                "pair": seat.pair,
                "second": seat.second,
                "points": seat.points,
                "refitted": seat.refitted,
            }
            for seat, driver in zip(game.weekend.setup.seats, game.drivers, strict=True)
        ],
        "waiting_for": {n: deadlines[n] - now() if n in deadlines else None for n in race.questions},
        "take_back": mover if mover in seats and not tv and not why_no_take_back(race) else None,
        "rewinds": [(m.actions, m.seat, m.round) for m in game.undo.turns] if person in race.hosts else [],
        "proposals": [_proposal(race, proposal, person) for proposal in seating.proposals],
        "unrated": why_unrated(race),
        "must_agree": len(must_agree(race, person)),
        "rematch": seating.rematch is not None,
        "seed": game.dice.seed if game.over and not is_open(game.weekend.setup.daily, now()) else None,
    }


def update_for(
    race: LiveRace, person: str, seen: int, present: Set[str] | None = None, tv: bool = False
) -> str:
    """As JSON, with the frames after the first `seen`. A socket is also told who is `present`."""
    view = _view(race, person, min(seen, len(race.frames)), tv)
    if present is not None:
        view["connected"] = [seat for seat, holder in enumerate(race.holders) if holder in present]
        view["watching"] = len(present - set(race.holders))
    if tv:
        view["prompts"] = race.prompts
    # The frames are JSON already.
    return f'{to_json(view).decode()[:-1]},"frames":[{",".join(race.frames[seen:])}]}}'
