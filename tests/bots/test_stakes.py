import pytest

from formulade.bots.driving.field import hanging_back
from formulade.bots.driving.stakes import Stakes
from tests.bots.test_levels import position, ring


def test_one_of_four_equals_has_one_chance_in_four():
    assert Stakes(20, [20, 20, 20]).chance == pytest.approx(0.25)


def test_a_lead_counts_for_more_near_the_flag():
    assert Stakes(3, [4]).chance > Stakes(30, [31]).chance > 0.5


def test_damage_is_heeded_least_in_a_close_race():
    ahead, close, hopeless = (Stakes(10, [rival]).worry("suspension") for rival in (20, 10, 2))
    assert close < 0.25
    # With no round worth gaining, it is what a finish (and a win) are worth, over what hurrying is.
    assert hopeless == pytest.approx(0.015 / 0.003, rel=0.05)
    assert ahead == pytest.approx((0.015 + 1 / 25) / 0.003, rel=0.05)


@pytest.mark.parametrize(("rival", "gambles"), [(8.5, True), (11.5, False)])
def test_an_even_gamble_is_taken_only_from_behind(rival, gambles):
    felt = Stakes(10, [rival]).felt
    assert ((felt(9) + felt(11)) / 2 < felt(10)) == gambles


def test_a_shorter_move_loses_in_the_order_of_play_and_most_at_the_end():
    board = ring(40)
    race = position({"cell": "0-35", "gear": 3}, board=board).after([{"gear": 3}, {"die": 6}])
    car, moves = race.question.car, {move.cell.id: move for move in race.question.options}
    early, late = (hanging_back(board, car, race.question.options, rounds) for rounds in (20, 2))
    assert early(car, moves["0-1"]) == 0
    assert 0 < early(car, moves["0-0"]) < early(car, moves["0-39"]) < late(car, moves["0-39"])
