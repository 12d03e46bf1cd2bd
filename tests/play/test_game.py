from collections import Counter

import pytest

from formulade.circuits.lookup import built_in
from formulade.play.actions import TakeBack
from formulade.play.autoplay import automatic_answer
from formulade.play.game import Game
from formulade.play.game_record import open_record
from formulade.play.secret_dice import SecretDice
from formulade.play.setup import Setup, default_seats
from tests.web.racing import mid_race


def played_on(game):
    while not (game.over or game.asking):
        game = game.after(automatic_answer(game))
    return game


def answered(game, answer):
    return played_on(game.after(game.by_person(answer)))


@pytest.mark.parametrize("seed", "abcde")
def test_another_move_after_a_take_back_gets_the_same_next_roll(seed):
    board, setup, _ = open_record(mid_race())
    game = answered(Game.begin(board, setup, seed), {"gear": 3})
    rolls = []
    for move in game.asking.options[:3]:
        moved = answered(game, move.answer)
        rolls.append(automatic_answer(moved.after(moved.by_person({"gear": 3}))).answer["die"])
        game = moved.after(TakeBack())
    assert len(rolls) == 3
    assert len(set(rolls)) == 1


def test_the_black_die_is_fair_and_each_roll_is_new():
    weekend = Game.begin(built_in("monza"), Setup(seats=default_seats("Ada")), "seed").weekend
    dice, waiting, seen = SecretDice("seed"), weekend.waiting, Counter()
    for _ in range(4000):
        roll, _, dice = dice.roll(weekend, waiting)
        seen[roll] += 1
    assert sorted(seen) == list(range(1, 21))
    assert all(150 < count < 250 for count in seen.values())
