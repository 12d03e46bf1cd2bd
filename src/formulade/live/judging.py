"""Judges people's choices once their race is run, for their driving rating and their puzzles.

The race's own transaction marks it due. A process claims it, has a worker judge it, and stores the result as
it takes the mark away. So a restart loses nothing, and nothing is counted twice.
"""

import threading
from concurrent.futures import wait
from typing import NamedTuple

from sqlalchemy import Connection, Engine

from formulade.bots.coaching.judges import judge_for
from formulade.bots.coaching.puzzles import Puzzle, own_puzzles
from formulade.bots.coaching.rating import Drive, judge_drive
from formulade.bots.workload import check_workload
from formulade.engine.race import Race
from formulade.errors import BusyError, FormuladeError
from formulade.library.driving_ratings import note_drive
from formulade.library.own_seats import own_seats
from formulade.library.puzzles import Puzzles
from formulade.live.race import LiveRace, now
from formulade.live.rated import rated_drivers, took_turns_with_a_bot
from formulade.play.setup import PERSON, Setup
from formulade.reading import Json
from formulade.records.reader import read_record
from formulade.records.writer import record_of
from formulade.store.failures import complain
from formulade.store.judgings import Judging, Judgings
from formulade.workers.pool import Lane

# Its own, so that it keeps no bot and no review waiting.
JUDGING_JOBS = Lane(size=1, queue=1, seconds=180)
_GAP_SECONDS = 0.5
_CLAIM_MS = 200_000
"""After this long, a process that has not stored its result is taken for dead."""
_MOST_TRIES = 3
_LEFT_MS = 120_000
"""After this long, people who are out of a parked race are taken to have left without seeing its end."""


class JudgedDrive(NamedTuple):
    drive: Drive
    puzzles: list[Puzzle]


def _is_left_to_bots(race: LiveRace) -> bool:
    weekend = race.game.weekend
    return race.parked and not any(
        c.racing and weekend.setup.seats[c.seat].driver == PERSON for c in weekend.cars
    )


def mark_due(db: Connection, race_id: str, before: LiveRace, race: LiveRace) -> None:
    """At the finish, or sooner at one screen: a driver who crashes and closes the page never reaches it."""
    game, track = race.game, race.game.weekend.race
    is_run = not before.game.over if game.over else _is_left_to_bots(race) and not _is_left_to_bots(before)
    if not (track and is_run) or game.weekend.setup.alone:
        return
    drivers = {
        person: {"entries": [n for seat in seats for n in game.own_entries(seat)], "rated": False}
        for person, seats in own_seats(db, game, race.owner, race.holders).items()
        if race.seating.taken_over.isdisjoint(seats)
    } | {
        each.person: {"entries": each.entries, "rated": not took_turns_with_a_bot(race, each.seats)}
        for each in rated_drivers(db, race)
    }
    if drivers := {person: driver for person, driver in drivers.items() if driver["entries"]}:
        work = {"record": record_of(track), "setup": game.weekend.setup.model_dump(mode="json")}
        Judgings(db).put(Judging(race_id, now() + (0 if game.over else _LEFT_MS), 0, drivers, work))


def judge_race(judging: Judging) -> dict[str, JudgedDrive]:
    """By person. Nobody, on a circuit that is too large for the coach."""
    played, aim = read_record(judging.work["record"]), Setup.model_validate(judging.work["setup"]).aim
    try:
        check_workload(played.board, played.laps, played.rules)
    except FormuladeError:
        return {}
    judge, found = judge_for(Race(played.start), aim), {}
    for person, driver in judging.drivers.items():
        drive, mistakes = judge_drive(judge, played, driver["entries"])
        found[person] = JudgedDrive(drive, own_puzzles(mistakes, aim))
    return found


def keep_judging(database: Engine, stop: threading.Event) -> None:
    while not stop.wait(_GAP_SECONDS):
        try:
            while not stop.is_set() and judge_next(database, stop):
                pass
        except Exception as error:
            complain("A race could not be judged", error)


def judge_next(database: Engine, stop: threading.Event) -> bool:
    """Whether it got anywhere."""
    judgings = Judgings(database)
    due = judgings.oldest_due(now())
    if not due or not (claimed := judgings.put_off(due, now() + _CLAIM_MS, due.tries + 1)):
        return False
    found = _from_a_worker(claimed, stop) if due.tries < _MOST_TRIES else {}
    if found is None:
        judgings.put_off(claimed, due.due, due.tries)
    else:
        _store(database, claimed, found)
    return found is not None


def _from_a_worker(judging: Judging, stop: threading.Event) -> dict[str, JudgedDrive] | None:
    """None if it had no fair try. One that kills its worker has had one, or it would block the queue."""
    try:
        job = JUDGING_JOBS.submit(judge_race, judging)
    except BusyError:
        return None
    while wait([job], _GAP_SECONDS).not_done:
        if stop.is_set():
            return None
    return job.result()


def _store(database: Engine, judging: Judging, found: dict[str, JudgedDrive]) -> None:
    board: Json = judging.work["record"]["board"]
    seats = Setup.model_validate(judging.work["setup"]).seats
    with database.begin() as db:
        # In one order, as each person's documents are locked.
        for person, (drive, puzzles) in sorted(found.items()) if Judgings(db).close(judging) else ():
            counts = judging.drivers[person]["rated"] and drive.par
            note_drive(db, person, judging.race, drive if counts else None)
            Puzzles(db, person).keep_mistakes(judging.race, board, seats, puzzles)
