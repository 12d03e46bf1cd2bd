"""An update: all that one viewer is told of a race, as JSON. `schemas.Update` describes it."""

from fastapi import Response
from pydantic_core import to_json

from formulade.live.race import LiveRace
from formulade.live.races import now


def update_for(race: LiveRace, person: str, seen: int, **more: object) -> str:
    """With the frames after the first `seen`."""
    game, seen, asked = race.game, min(seen, len(race.frames)), race.question_for(person)
    seats, turns = race.seats_of(person), game.undo.turns if person == race.owner else ()
    state = {
        "first": seen,
        "version": race.version,
        "prompt": race.prompts[asked[0]] if asked else None,
        "over": game.over,
        "paused": game.paused,
        "in_lobby": game.in_lobby,
        "seats": seats,
        "free_seats": race.seats_of(None),
        "entries": [
            {"name": seat.name, "colour": seat.colour, "driver": driver, "build": seat.build}
            for seat, driver in zip(game.weekend.setup.seats, game.drivers, strict=True)
        ],
        "waiting_for": {
            seat: race.deadlines[seat].at - now() if seat in race.deadlines else None
            for seat in race.questions
        },
        "take_back": game.undo.last_mover if game.undo.last_mover in seats and not game.paused else None,
        "rewinds": [(mark.actions, mark.seat, mark.round) for mark in turns],
        "seed": game.dice.seed if game.over else None,
        **more,
    }
    # The frames are JSON already.
    return f'{to_json(state).decode()[:-1]},"frames":[{",".join(race.frames[seen:])}]}}'


def reply(race: LiveRace, person: str, seen: int) -> Response:
    return Response(update_for(race, person, seen), media_type="application/json")
