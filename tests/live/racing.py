"""An online race with no server round it, in which every seat has a person of its own."""

import json

from benchmarks.clicks import sensible_answer
from formulade.circuits.lookup import built_in
from formulade.live import driving, early
from formulade.live.race import LiveRace, now
from formulade.live.stand_ins import next_step
from formulade.live.views import update_for
from formulade.play.actions import EndLobby
from formulade.play.game import Game
from formulade.play.setup import PERSON, Setup, default_seats


def at_rest(race):
    while after := next_step(race):
        race = after
    race = race.settled(now())
    return LiveRace(race.game, race.owner, race.seating, race.frames, version=race.version + 1)


def begun(holders="abcd", seed="1", cars=None, **fields):
    """With `cars`, from that position in round 2."""
    seats = [seat.model_copy(update={"driver": PERSON}) for seat in default_seats("Ada")[: len(holders)]]
    if cars:
        named = [{"name": seat.name, "lap": 1, **car} for seat, car in zip(seats, cars, strict=True)]
        fields = {"position": {"round": 2, "cars": named, "laps": 2, **fields}, **fields}
    setup = Setup.model_validate({"seats": seats, "online": True, "grid": "given", **fields})
    race = LiveRace.begin(Game.begin(built_in("monza"), setup, seed), holders[0], holders)
    return at_rest(race.after(EndLobby(list(range(len(seats))))))


def view(race, person, **options):
    return json.loads(update_for(race, person, len(race.frames), **options))


def order(race, person, **answer):
    return at_rest(early.give(race, person, len(race.frames), answer))


def answer(race, **given):
    """By whoever is asked: sensibly, unless it is given."""
    ((seat, prompt),) = race.prompts.items()
    return at_rest(
        driving.answer(race, race.holders[seat], len(race.frames), given or sensible_answer(prompt))
    )


def until_asked(race, person):
    while not race.question_for(person):
        race = answer(race)
    return race


def log(race):
    return race.game.weekend.race.log
