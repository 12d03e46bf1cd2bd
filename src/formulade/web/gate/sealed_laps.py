"""Keeps a day's dice secret. Until its day closes, a daily lap is shut to any route not named here."""

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import WebSocketException
from starlette.requests import HTTPConnection
from starlette.status import WS_1008_POLICY_VIOLATION, WS_1013_TRY_AGAIN_LATER
from starlette.websockets import WebSocket

from formulade.errors import NotFoundError, NotYoursError
from formulade.live.daily import is_open
from formulade.live.races import LiveRaces
from formulade.store.daily_laps import DailyLaps
from formulade.store.failures import DATABASE_REFUSALS

_RACE = "/races/{race_id}"
_DRIVING_AND_WATCHING = {
    *(f"GET {_RACE}", f"GET {_RACE}/rules", f"GET {_RACE}/rules/summary"),
    *(f"GET /api{_RACE}", f"SOCKET /api{_RACE}/live", f"GET /api{_RACE}/reasons"),
    *(f"POST /api{_RACE}/{action}" for action in ("answer", "shown", "play-on")),
}
"""For its driver, and for those whose own lap has ended."""


async def _require_unsealed(connection: HTTPConnection, race_id: str) -> None:
    races: LiveRaces = connection.app.state.races
    race = races.memory.race(race_id) or await run_in_threadpool(races.get, race_id)
    day, person = race.game.weekend.setup.daily, connection.state.person
    if day is None or not is_open(day):
        return
    if person != race.owner:
        own = await run_in_threadpool(DailyLaps(connection.app.state.database).find, day, person)
        if not (own and own.result):
            raise NotYoursError(
                "This lap of the daily challenge is shown once you have driven your own, or its day is over."
            )
    route = f"{connection.scope.get('method', 'SOCKET')} {connection.scope['route'].path}"
    if route not in _DRIVING_AND_WATCHING:
        raise NotYoursError("That can't be done with a lap of the daily challenge until its day is over.")


async def seal_daily_laps(connection: HTTPConnection) -> None:
    """A dependency of every route."""
    try:
        if race_id := connection.path_params.get("race_id"):
            await _require_unsealed(connection, race_id)
    except NotFoundError:
        pass  # Each route has its own way to say so.
    except (NotYoursError, *DATABASE_REFUSALS) as error:
        if not isinstance(connection, WebSocket):
            raise
        if not (refused := isinstance(error, NotYoursError)):
            # A closing code reaches a client only on an open socket.
            await connection.accept()
        raise WebSocketException(WS_1008_POLICY_VIOLATION if refused else WS_1013_TRY_AGAIN_LATER) from None
