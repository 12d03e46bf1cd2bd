import json
from dataclasses import replace
from random import Random

import pytest

from benchmarks.clicks import sensible_answer
from benchmarks.days import sensible_orders
from formulade.circuits.lookup import built_in
from formulade.errors import IllegalAnswerError, StaleError
from formulade.live import driving, early, proposals, seats
from formulade.live.seating import SEATING
from formulade.live.views import update_for
from formulade.play.actions import HandOver, Rewind
from formulade.play.game_record import record_of_game
from tests.live.racing import answer, at_rest, begun, log, order, until_asked, view

RULES = [
    {},
    {"weather": "changeable", "rules": {"compounds": True, "slipstream": True}},
    {"rules": {"book": "formula-d"}},
    {"weather": "rain", "rules": {"forgiving": True}},
]


def with_orders_at_random(race, chance):
    """The race before and after each order, with its giver, and at last the finished race."""
    while not race.game.over:
        person = chance.choice(race.holders)
        if chance.random() < 0.8 and (asked := view(race, person)["early"]):
            given = sensible_orders(asked)
            if "moves" in given:
                cells = [option["move"] for option in asked["options"]]
                given["moves"] = given["moves"][: chance.randint(1, 3)] + chance.sample(
                    cells, chance.randint(0, 1)
                )
                given |= {"tow": chance.choice(["ask", "take", "leave"])}
            before, race = race, order(race, person, **given)
            yield before, race, person
        else:
            race = answer(race)
    yield race, race, None


@pytest.fixture(scope="module", params=range(len(RULES)))
def played(request):
    seed = request.param
    start = begun("abcde", str(seed), laps=1, aids=True, **RULES[seed])
    return start, list(with_orders_at_random(start, Random(seed)))


def test_the_same_choices_with_and_without_orders_give_the_same_record(played):
    plain, steps = played
    ordered = steps[-1][1]
    tyres = (step for step in ordered.game.weekend.steps if "tyres" in step)
    while not plain.game.over:
        # The dice come by themselves, so they must fall as they did.
        plain = answer(plain, **(log(ordered)[len(log(plain))] if plain.game.weekend.race else next(tyres)))
    assert len(steps) > 40
    assert record_of_game(plain.game) == record_of_game(ordered.game)
    assert plain.frames == ordered.frames


def test_an_order_changes_nothing_that_anyone_else_is_sent(played):
    for before, after, giver in played[1][:-1:2]:
        after = replace(after, version=before.version)
        for person, tv in [
            *((each, False) for each in {*before.holders, "spectator"} - {giver}),
            (giver, True),
        ]:
            assert update_for(after, person, 0, set(), tv) == update_for(before, person, 0, set(), tv)
        assert record_of_game(after.game) == record_of_game(before.game)
        assert after.status(0).summary == before.status(0).summary
        assert view(after, giver) != view(before, giver)


def test_an_early_roll_is_the_one_that_falls_in_turn(played):
    _, steps = played
    rolled, round_ = {}, 0
    for event in (event for frame in map(json.loads, steps[-1][1].frames) for event in frame["events"]):
        round_ = event["round"] if event["type"] == "round" else round_
        if event["type"] == "roll":
            rolled[round_, event["car"], event["gear"]] = event["roll"]
    seen = [view(race, giver)["orders"][0] for _, race, giver in steps[:-1:3]]
    pairs = [
        (o["rolls"]["gear"], rolled[key])
        for o in seen
        if (key := (o["round"], o["seat"], o["gear"])) in rolled
    ]
    assert len(pairs) > 10
    assert all(early == in_turn for early, in_turn in pairs)


def straight(row, lane=1):
    """A cell on Monza's first straight."""
    return f"{'LMR'[lane]}{row + 1}"


def close_together(holders="ab", **second):
    """Ada is asked, two cells ahead of the other."""
    return begun(holders, cars=[{"cell": straight(2), "gear": 2}, {"cell": straight(0), "gear": 3, **second}])


def test_no_die_is_shown_until_the_gear_is_final():
    race = begun()
    assert (view(race, "b")["early"]["kind"], view(race, "b")["orders"]) == ("gear", [])
    race = order(race, "b", gear=1)
    with pytest.raises(StaleError):
        order(race, "b", gear=1)


def test_the_first_cell_that_is_still_free_is_played_and_the_driver_is_told():
    race = order(close_together(), "b", gear=2)
    cells = [option["move"] for option in view(race, "b")["early"]["options"]]
    race = answer(race, gear=1)
    wanted = next(option["move"] for option in race.prompts[0]["options"] if option["move"] in cells)
    other = next(cell for cell in cells if cell != wanted and cell[0] != wanted[0])
    listed = answer(order(race, "b", moves=[wanted, other]), move=wanted)
    assert listed.game.weekend.cars[1].cell.id == other
    assert view(listed, "b")["reports"] == [{"seat": 1, "round": 2, "choice": 2, "spoiler": "taken"}]
    assert view(listed, "a")["reports"] == []

    spoiled = answer(order(race, "b", moves=[wanted]), move=wanted)
    assert (spoiled.prompts[1]["kind"], view(spoiled, "b")["reports"][0]["choice"]) == ("move", None)
    delegated = answer(order(race, "b", moves=[wanted], otherwise="stand-in"), move=wanted)
    assert (delegated.game.weekend.race.round, view(delegated, "b")["reports"][0]["spoiler"]) == (3, "taken")


def test_a_list_can_be_changed_or_withdrawn_but_holds_only_cells_on_offer():
    race = order(close_together(), "b", gear=3)
    first, second = view(race, "b")["early"]["suggested"][:2]
    race = order(order(race, "b", moves=[first]), "b", moves=[second, first])
    assert (view(race, "b")["early"], view(race, "b")["orders"][0]["moves"]) == (None, [second, first])
    assert view(order(race, "b", moves=[]), "b")["early"]["kind"] == "move"
    with pytest.raises(IllegalAnswerError, match="can't end this move"):
        order(race, "b", moves=[straight(0)])


def changed(race, seat=None, raining=None, **car):
    """As if something had befallen the car, or the sky, since."""
    on_track = race.game.weekend.race
    table = on_track.table.copy()
    table.question, table.raining = on_track.question, bool(raining)
    if car:
        table.put(table.cars[seat]._replace(**car))
    weekend = replace(race.game.weekend, race=type(on_track)(on_track.start, table))
    return replace(race, game=replace(race.game, weekend=weekend))


def test_a_gear_that_can_no_longer_be_paid_for_becomes_the_nearest_unasked():
    race = order(close_together(gear=5), "b", gear=1)
    race = order(race, "b", moves=view(race, "b")["early"]["suggested"])
    race = until_asked(changed(race, 1, wear={**race.game.weekend.cars[1].wear, "engine": 1}), "b")
    assert (race.game.weekend.cars[1].gear, view(race, "b")["reports"][0]["spoiler"]) == (2, "gear")


def test_a_cell_that_the_rain_has_made_dearer_is_not_played():
    corner = next(cell for cell in built_in("monza").cells.values() if cell.to_corner == 1 and cell.lane == 1)
    race = begun(
        "ab", cars=[{"cell": straight(0), "gear": 2, "lap": 2}, {"cell": corner.id, "gear": 2, "lap": 1}]
    )
    race = order(race, "b", gear=2)
    nearest = [each["move"] for each in view(race, "b")["early"]["options"] if each["free"]][-1]
    race = order(race, "b", moves=[nearest])
    race = until_asked(changed(race, raining=True), "b")
    assert (race.prompts[1]["kind"], view(race, "b")["reports"][0]["spoiler"]) == ("move", "weather")


def gears_taken(race):
    return [entry["gear"] for entry in log(race) if "gear" in entry]


def test_the_gear_binds_a_bot_and_a_new_holder_who_is_not_shown_the_roll():
    race = order(close_together(), "b", gear=1)
    to_a_bot = at_rest(proposals.propose(race, "b", HandOver(1, "rookie")))
    taken = at_rest(seats.join(seats.free(race, 1, "a"), "c", 1, {}))
    assert (view(taken, "c")["early"], view(taken, "c")["orders"]) == (None, [])
    for each in (to_a_bot, taken):
        assert gears_taken(answer(answer(each, gear=3)))[:2] == [3, 1]


def test_a_move_is_not_taken_back_once_the_next_roll_has_been_seen():
    race = answer(answer(close_together(), gear=3))
    assert view(race, "a")["take_back"] == 0
    with pytest.raises(IllegalAnswerError, match="seen your next roll"):
        driving.take_back(order(race, "a", gear=3), "a", len(race.frames))


def test_after_a_rewind_the_gear_still_binds_and_the_list_is_gone():
    race = order(answer(answer(close_together(), gear=3)), "a", gear=2)
    race = order(race, "a", moves=view(race, "a")["early"]["suggested"])
    race = at_rest(proposals.propose(race, "a", Rewind(race.game.undo.turns[0].actions)))
    race = at_rest(proposals.vote(race, "b", race.seating.proposals[0].number, True))
    race = answer(answer(race, gear=3))
    assert [(each["gear"], each["moves"]) for each in view(race, "a")["orders"]] == [(2, [])]
    assert view(race, "a")["early"]["kind"] == "move"


def test_with_two_cars_the_second_roll_seals_the_first_cars_orders():
    cars = [{"cell": straight(row), "gear": 2} for row in (2, 0)] + [
        {"cell": built_in("monza").grid[-1].id, "gear": 1, "lap": 0}
    ]
    race = order(begun("abb", cars=cars), "b", gear=2)
    assert (view(race, "b")["early"]["seat"], view(race, "b")["early"]["kind"]) == (1, "move")
    race = answer(race, gear=1)
    cells = [option["move"] for option in view(race, "b")["early"]["options"]]
    wanted = next(option["move"] for option in race.prompts[0]["options"] if option["move"] in cells)
    race = order(order(race, "b", moves=[wanted]), "b", gear=2)
    assert [(each["seat"], each["sealed"]) for each in view(race, "b")["orders"]] == [(1, True), (2, False)]
    # The spoiled list is settled by a stand-in, since its driver knows the next car's roll.
    assert list(answer(race, move=wanted).prompts) == [2]


def test_an_order_that_is_sent_again_after_its_turn_is_not_taken_for_the_next():
    race = close_together()
    seen = len(race.frames)
    race = order(race, "b", gear=3)
    race = answer(answer(order(race, "b", moves=view(race, "b")["early"]["suggested"]), gear=3))
    with pytest.raises(StaleError):
        early.give(race, "a" if view(race, "a")["early"] else "b", seen, {"gear": 3})


def test_a_pit_stop_is_settled_ahead():
    board = built_in("monza")
    before_the_box = next(cell for cell in board.cells.values() if cell.ahead is board.box(1))
    worn = {"cell": before_the_box.id, "gear": 2, "lap": 1, "wear": {"tyres": 1}}
    race = order(
        begun("ab", cars=[{"cell": straight(20), "gear": 1, "lap": 2}, worn], rules={"compounds": True}),
        "b",
        gear=2,
    )
    stop = next(each for each in view(race, "b")["early"]["pit"]["options"] if each["compound"] == "soft")
    race = until_asked(order(race, "b", moves=[board.box(1).id], pit=stop), "a")
    while race.game.weekend.race.round == 2:
        assert list(race.prompts) == [0]
        race = answer(race)
    assert stop in log(race)


@pytest.mark.parametrize(("tow", "asked"), [("ask", True), ("take", False), ("leave", False)])
def test_a_tow_is_settled_ahead(tow, asked):
    race = begun(
        "abc",
        cars=[
            {"cell": straight(30), "gear": 1, "lap": 2},
            {"cell": built_in("monza").grid[-1].id, "gear": 4},
            {"cell": straight(40), "gear": 1, "lap": 0},
        ],
        rules={"slipstream": True},
    )
    race = order(race, "b", gear=4)
    cell = built_in("monza").cells[view(race, "b")["early"]["suggested"][0]]
    race = order(race, "b", moves=[cell.id], tow=tow)
    race = answer(answer(changed(race, 2, cell=cell.ahead, gear=4), gear=1))
    assert (1 in race.prompts and race.prompts[1]["kind"] == "slipstream") == asked
    assert (race.game.weekend.cars[1].cell is cell) == (tow != "take")


def test_a_typed_die_is_given_ahead_too():
    race = order(
        begun("ab", cars=[{"cell": straight(9), "gear": 2}, {"cell": straight(0), "gear": 3}], own_dice=True),
        "b",
        gear=3,
    )
    assert view(race, "b")["early"]["kind"] == "die"
    race = order(race, "b", die=5)
    race = answer(answer(race, gear=2), die=4)
    race = answer(race, **sensible_answer(race.prompts[0]))
    assert (log(race)[-1], len(race.game.unverified)) == ({"die": 5}, 2)


def test_orders_are_stored_whole():
    race = order(close_together(), "b", gear=3)
    race = order(race, "b", moves=[each["move"] for each in view(race, "b")["early"]["options"]], tow="take")
    assert SEATING.validate_python(race.status(0).seating) == race.seating
