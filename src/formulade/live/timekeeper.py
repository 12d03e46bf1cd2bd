"""Acts when a race falls due: a turn has run out of time, or only bots are left to drive.

The deadlines are in the database, so they survive a restart, and any process may act on them.
"""

import logging
import threading
from contextlib import suppress

from formulade.bots.solver.cache import supplied_by
from formulade.errors import BusyError, NotFoundError, StaleError
from formulade.live.race import LiveRace
from formulade.live.races import Change, LiveRaces, now
from formulade.web.jobs.solutions import Unsolved, order_and_break_off

_TICK_SECONDS = 0.25
_MOST_AT_ONCE = 50
_RETRY_MS = 30_000
_WHILE_SOLVING_MS = 500

log = logging.getLogger(__name__)


def _overdue(race: LiveRace) -> Change:
    return Change([{"timeout": seat} for seat, deadline in race.deadlines.items() if deadline.at <= now()])


def act_on_due_races(races: LiveRaces) -> None:
    for race_id in races.store.due(now(), _MOST_AT_ONCE):
        try:
            with suppress(NotFoundError, StaleError), supplied_by(order_and_break_off):
                races.refresh(race_id)
                races.change(race_id, _overdue)
        except (Unsolved, BusyError):
            races.store.put_off(race_id, now() + _WHILE_SOLVING_MS)
        except Exception:
            # One broken race must not stop every other race's clock.
            log.exception("Race %s could not go on", race_id)
            races.store.put_off(race_id, now() + _RETRY_MS)


def keep_time(races: LiveRaces, stop: threading.Event) -> None:
    while not stop.wait(_TICK_SECONDS):
        try:
            act_on_due_races(races)
        except Exception:
            log.exception("The deadlines could not be read")
