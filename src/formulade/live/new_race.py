"""What a new race must pass, whichever route makes it."""

from formulade.bots.guide import guide_for
from formulade.bots.workload import check_workload
from formulade.engine.board import Board
from formulade.errors import FormuladeError
from formulade.play.setup import PERSON, Setup
from formulade.store.keys import OPERATOR
from formulade.store.races import RaceStore

MOST_RACES_A_PERSON = 2000


def check_new_race(store: RaceStore, board: Board, setup: Setup, owner: str) -> None:
    if owner != OPERATOR and store.count_owned(owner) >= MOST_RACES_A_PERSON:
        raise FormuladeError(
            "You have {limit} stored races, which is the limit. Delete one to make room.",
            limit=MOST_RACES_A_PERSON,
        )
    rules = setup.rules.rules()
    will_drive = setup.turn_seconds or setup.round_clock or any(seat.driver != PERSON for seat in setup.seats)
    # Online, a bot may take any seat later, and others would be left waiting if it could not drive.
    if will_drive or setup.online:
        check_workload(board, setup.laps, rules)
    if will_drive:
        # The first solution finds every move, so a board too tangled for the time limit is refused here.
        guide_for(board, rules, setup.laps)
