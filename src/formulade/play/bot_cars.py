"""The cars that the computer drivers bring to a race."""

from formulade.bots.roster import make_bot
from formulade.engine.board import Board
from formulade.engine.car import stock_build
from formulade.play.setup import PERSON, Seat, Setup


def with_bot_builds(board: Board, setup: Setup) -> Setup:
    """Bots that were given no build choose one. It goes into the set-up, so a stored race never changes."""

    def built(seat: Seat) -> Seat:
        if seat.driver == PERSON or seat.build is not None or setup.rules.rules().build_after_weather:
            return seat
        rules = setup.rules.rules().for_driver(seat.points)
        build = make_bot(seat.driver).choose_build(board, setup.laps, rules)
        return seat if build == stock_build(rules) else seat.model_copy(update={"build": dict(build)})

    return setup.model_copy(update={"seats": [built(seat) for seat in setup.seats]})
