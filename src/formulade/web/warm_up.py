"""Slow work that is needed once, done while the player is still looking at a page."""

import gc

from formulade.bots.roster import make_bot
from formulade.circuits import builtin
from formulade.circuits.lookup import built_in
from formulade.season.game import Game
from formulade.season.setup import PERSON, Setup, default_seats
from formulade.web import boards


def prepare_bots(game: Game) -> None:
    if not game.over:
        board, setup = game.weekend.board, game.weekend.setup
        for driver in set(game.drivers) - {PERSON}:
            make_bot(driver).prepare(board, setup.laps, game.weekend.rules)


def prepare_quick_race() -> None:
    """The bots study no other circuit, as that would hold up a race that is being resumed."""
    monza = built_in("monza")
    boards.picture(monza)
    prepare_bots(Game.begin(monza, Setup(seats=default_seats("Player")), seed=""))


def prepare_pages() -> None:
    prepare_quick_race()
    for name in builtin.names():
        boards.card(built_in(name))


def spare_the_collector() -> None:
    """A full collection stalls a click. Most of what it would visit is the imported code, which stays."""
    gc.freeze()
    gc.set_threshold(20_000)
