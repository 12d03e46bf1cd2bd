"""Online, nothing that one person can do, alone or in a row, lets anyone choose again after a die."""

from random import Random

import pytest

from formulade.circuits.lookup import built_in
from formulade.engine.damage import TESTS
from formulade.errors import FormuladeError
from formulade.live import driving, proposals, seats
from formulade.live.race import LiveRace, now
from formulade.live.second_cars import with_second_cars
from formulade.play.actions import Answered, EndLobby, HandOver, Pause, Rewind, SetClock
from formulade.play.autoplay import automatic_answer
from formulade.play.game import Game
from formulade.play.setup import PERSON, Setup, default_seats
from formulade.web.routes import lobby, playing

HOLDERS = ("host", "guest", "third", "host", "guest", "third")
DICE = {"grid", "forecast", "start", "gear", "weather", "pit", *TESTS}
ONLY_FORWARDS = {"unrate", "answer", "play-on", "shown", "invitation", "orders"}


def everything_open_to(person, race):
    """By route."""
    seen, asked = len(race.frames), next(iter(race.questions), 0)
    turns = [*race.game.undo.turns[:1], *race.game.undo.turns[-1:]]

    def proposing(*motions):
        return [lambda motion=motion: proposals.propose(race, person, motion) for motion in motions]

    return {
        "take-back": [lambda: driving.take_back(race, person, seen)],
        "rewind": proposing(*(Rewind(turn.actions) for turn in turns)),
        "driver": proposing(HandOver(asked, "rookie"), HandOver(asked, PERSON)),
        "pause": proposing(Pause(on=not race.game.clocks.paused)),
        "clock": proposing(SetClock(10)),
        "vote": [lambda p=p: proposals.vote(race, person, p.number, True) for p in race.seating.proposals],
        "chat": [lambda: driving.chat(race, person, "Again?", None)],
        "free-seat": [lambda: free_all_others(race, person), lambda: seats.free(race, asked, person)],
        "join": [lambda: seats.join(race, person, None, {})],
        "seat": [lambda: seats.sit(race, person, asked, {"colour": "#000000"})],
        "points": [lambda: seats.give_points(race, person, asked, 18)],
        "second-cars": [lambda: with_second_cars(race, person, "people")],
        "start": [lambda: seats.start(race, person)],
    }


def free_all_others(race, person):
    for seat, holder in enumerate(race.holders):
        race = race if holder == person else seats.free(race, seat, person)
    return race


def within_reach(person, race, steps):
    for action in (
        (each for some in everything_open_to(person, race).values() for each in some) if steps else ()
    ):
        try:
            after = action()
        except FormuladeError:
            continue
        yield after
        yield from within_reach(person, after, steps - 1)


def played(race):
    weekend = race.game.weekend
    return [*weekend.steps, *(weekend.race.log if weekend.race else ())]


def a_choice(side, chance):
    """Mostly a stand-in's, but eager for the pits."""
    waiting = side.asking
    box = side.weekend.board.box(waiting.seat)
    to_the_pits = [o for o in waiting.options if waiting.kind == "move" and o.cell is box]
    if to_the_pits or waiting.kind == "pit" or chance.random() < 0.1:
        return chance.choice(to_the_pits or waiting.options).answer
    return automatic_answer(side).answer


@pytest.fixture(scope="module")
def after_each_die():
    """For each kind of die, a race that waits for a person, with no choice made since that die."""
    found, chance = {}, Random(1)
    drivers = [seat.model_copy(update={"driver": PERSON}) for seat in default_seats("Ada")[: len(HOLDERS)]]
    setup = Setup(seats=drivers, online=True, weather=None)
    for seed in range(40):
        race = LiveRace.begin(Game.begin(built_in("monza"), setup, str(seed)), "host", HOLDERS)
        race, shown = race.after(EndLobby(list(range(len(HOLDERS))))), set()
        while not race.game.over:
            if side := race.unattended:
                shown |= {side.weekend.waiting.purpose} if side.weekend.waiting.kind == "die" else set()
                race = race.after(automatic_answer(side))
                continue
            found, shown = dict.fromkeys(shown, race) | found, set()
            race = race.after(race.game.by_person(a_choice(race.game, chance), now()))
        if found.keys() >= DICE:
            return found
    raise AssertionError(f"Never rolled: {DICE - found.keys()}")


@pytest.mark.parametrize("person", ["host", "guest"])
@pytest.mark.parametrize("die", sorted(DICE))
def test_no_action_undoes_a_die_or_the_choice_before_it(after_each_die, die, person):
    race = after_each_die[die]
    reached = list(within_reach(person, race, steps=3))
    assert len(reached) >= 3
    assert all(played(each) == played(race) for each in reached)


def test_no_kind_of_die_and_no_route_is_left_out(after_each_die):
    routes = [
        route for module in (playing, lobby) for route in module.router.routes if "POST" in route.methods
    ]
    tried = everything_open_to("host", after_each_die["gear"]).keys()
    assert {route.path.rpartition("/")[2] for route in routes} == {*tried, *ONLY_FORWARDS}
    assert after_each_die.keys() == DICE


def test_the_search_finds_a_take_back_when_no_die_has_followed(after_each_die):
    race = after_each_die["gear"]
    while race.unattended or not race.game.undo.moves or race.game.undo.last_die == race.game.actions - 1:
        action = automatic_answer(race.game)
        race = race.after(Answered(action.answer, "person") if race.game.asking else action)
    mover = race.holders[race.game.undo.last_mover]
    assert any(played(each) != played(race) for each in within_reach(mover, race, steps=1))
