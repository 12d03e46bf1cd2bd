"""The ways in which one person might hold a race up, or spend another's time."""

from dataclasses import replace

import pytest

from formulade.errors import NotYoursError, StaleError
from formulade.live import driving, proposals, runner, seats
from formulade.live.proposals import without_lapsed
from formulade.live.race import now
from formulade.play.actions import HandOver, Pause, Rewind, SetClock
from formulade.play.setup import PERSON
from tests.live.racing import answer, at_rest, begun, until_asked, view
from tests.live.test_orders import straight

DAY = 86_400


def spread_out(holders="ab", **fields):
    race = begun(holders, cars=[{"cell": straight(9 - 4 * n), "gear": 2} for n in range(len(holders))])
    return move(race, "a", SetClock(fields["turn_seconds"])) if fields else race


def move(race, person, motion):
    return without_lapsed(at_rest(proposals.propose(race, person, motion)))


def test_a_take_back_spends_none_of_the_next_drivers_time(pass_time):
    race = answer(answer(spread_out(turn_seconds=30), gear=1))
    race = at_rest(driving.take_back(race, "a", len(race.frames)))
    pass_time(29)
    assert answer(race).deadlines[1] - now() > 29_000


def test_a_guest_who_is_out_can_still_get_the_last_car_going(pass_time):
    race = until_asked(answer(until_asked(spread_out(), "b"), retire=True), "a")
    pass_time(121)
    assert move(race, "b", HandOver(0, "rookie")).game.over


@pytest.mark.parametrize("ousted", [False, True])
def test_a_host_can_not_silence_the_guests_and_pause(pass_time, ousted):
    race = spread_out()
    race = at_rest(seats.free(race, 1, "a")) if ousted else move(race, "a", HandOver(1, "rookie"))
    race = move(race, "a", Pause(on=True))
    pass_time(121)
    assert not move(race, "b", Pause(on=False)).game.clocks.paused


def test_a_host_who_was_handed_to_a_bot_has_no_way_round_it(pass_time):
    race = spread_out()
    pass_time(121)
    race = move(race, "b", HandOver(0, "rookie"))
    with pytest.raises(NotYoursError):
        seats.free(race, 1, "a")
    race = seats.join(seats.free(seats.free(race, 0, "a"), 0, "a"), "a", 0, {})
    assert race.game.drivers[0] == "rookie"


def test_a_slower_clock_needs_most_of_the_drivers():
    race = spread_out(turn_seconds=60)
    assert move(race, "a", SetClock(30)).game.clocks.turn_seconds == 30
    for seconds in (14 * DAY, None):
        assert view(move(race, "a", SetClock(seconds)), "b")["proposals"][0]["may_vote"]


def test_pausing_again_and_again_gives_the_host_no_more_time(pass_time):
    race = spread_out(turn_seconds=600)
    for _ in range(2):
        assert view(race, "b")["remedies"] == []
        pass_time(400)
        race = move(move(race, "a", Pause(on=True)), "a", Pause(on=False))
    assert move(race, "b", HandOver(0, "rookie")).game.drivers[0] == "rookie"


def test_a_rewind_lapses_at_the_next_die():
    race = answer(answer(spread_out(), gear=1))
    race = move(race, "a", Rewind(race.game.undo.turns[0].actions))
    assert (len(race.seating.proposals), without_lapsed(answer(race)).seating.proposals) == (1, ())


def test_someone_who_has_left_their_seat_for_a_moment_has_a_say_in_a_rewind():
    race = at_rest(seats.free(answer(spread_out(), gear=1), 1, "b"))
    assert view(move(race, "a", Rewind(race.game.undo.turns[0].actions)), "b")["proposals"][0]["may_vote"]


def test_an_answer_that_comes_just_too_late_is_told_that_the_race_has_moved_on(pass_time):
    race = spread_out(turn_seconds=30)
    pass_time(31)
    with pytest.raises(StaleError):
        driving.answer(driving.time_out(race), "a", len(race.frames), {"gear": 2})


def test_changing_drivers_meanwhile_wastes_none_of_the_bots_thinking():
    before = answer(
        move(move(spread_out("abc"), "b", HandOver(1, "rookie")), "c", HandOver(2, "rookie")), gear=1
    )
    before = before.after(before.game.by_person(before.game.asking.options[0].answer))
    before = replace(before, unstored=())
    played = runner._played_on(before)
    for driver, asked in (("amateur", 0), (PERSON, 2)):
        meanwhile = proposals.propose(before, "c", HandOver(2, driver))
        assert list(runner._as_far_as_it_applies(before, played, meanwhile).questions) == [asked]
