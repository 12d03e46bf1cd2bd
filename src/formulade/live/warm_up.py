"""Slow work that is needed once, done while the player is still looking at a page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from threading import Lock, Semaphore

from formulade.bots.roster import make_bot
from formulade.bots.solver.cache import supplied_by
from formulade.bots.solver.problem import Problem
from formulade.bots.workload import check_workload, solve_packed
from formulade.engine.board import Board
from formulade.engine.dice import Weather
from formulade.errors import FormuladeError
from formulade.play.bot_cars import with_bot_builds
from formulade.play.game import Game
from formulade.play.setup import PERSON, Setup
from formulade.workers.pool import SOLVERS, busy

_PLACES = Semaphore(2)


def _if_there_is_room(problem: Problem) -> bytes:
    if not _PLACES.acquire(blocking=False):
        raise busy()
    try:
        return SOLVERS.run(solve_packed, problem)
    finally:
        _PLACES.release()


@contextmanager
def _ahead_of_need() -> Iterator[None]:
    # If the solver is busy or refuses, the request that needs the solution is the one to be told.
    with suppress(FormuladeError), supplied_by(_if_there_is_room):
        yield


@_ahead_of_need()
def prepare_bots(game: Game, wanted: Callable[[], bool] = lambda: True) -> None:
    """Solves what the bots will need, in the order that they will need it, for as long as it is `wanted`."""
    weekend = game.weekend
    cars = [(make_bot(d), car) for d, car in zip(game.drivers, weekend.cars, strict=True) if d != PERSON]
    # A legend weighs every car's chances, so it needs the people's solutions too.
    if "legend" in game.drivers:
        cars += [(make_bot("legend"), car) for car in weekend.cars if game.drivers[car.seat] == PERSON]
    stages = [(weekend.setup.laps, weekend.rules, weekend.race.weather if weekend.race else weekend.weather)]
    if weekend.stage == "qualifying":
        stages.insert(0, (1, replace(weekend.rules, qualifying=True), weekend.qualifying_weather))
    for laps, rules, known in stages:
        skies: tuple[Weather, ...] = (known,) if known else ("sun", "rain", "changeable")
        for weather in skies:
            for bot, car in cars:
                if game.over or not wanted():
                    return
                build = car.build
                if car.seat in weekend.to_build and rules.build_after_weather and not rules.qualifying:
                    build = bot.build_for_weather(weekend.board, laps, weather, weekend.rules_for(car.seat))
                bot.prepare_car(weekend.board, laps, rules, build, weather)


class NextRace:
    """Prepares the race that is being set up. Players change their minds, so only the latest plan counts."""

    def __init__(self) -> None:
        self._busy = Lock()
        self._latest: tuple[Board, Setup] | None = None

    def prepare(self, board: Board, setup: Setup) -> None:
        """Returns at once if another thread is at work, as that one takes the plan over."""
        self._latest, done = (board, setup), None
        while self._latest is not done and self._busy.acquire(blocking=False):
            try:
                if done := self._latest:
                    self._work_on(done)
            finally:
                self._busy.release()

    @_ahead_of_need()
    def _work_on(self, plan: tuple[Board, Setup]) -> None:
        board, setup = plan
        check_workload(board, setup.laps, setup.rules.rules())
        prepare_bots(Game.begin(board, with_bot_builds(board, setup), seed=""), lambda: self._latest is plan)


NEXT_RACE = NextRace()
