"""The net's inputs for many positions at once: what each car could do alone, and who is in whose way."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from formulade.bots.evaluator.finishing import between, others
from formulade.bots.evaluator.landing import (
    LANDS,
    LAYERS,
    TOUCHES,
    Hindrance,
    corner_cells,
    landing_of,
    mileposts,
)
from formulade.bots.evaluator.position import Position
from formulade.bots.evaluator.solo import (
    ADVANCE,
    DISTANCE,
    ROUNDS,
    STRAINS,
    WIDTH,
    Solo,
    solo_of,
)
from formulade.bots.guide import Guide
from formulade.bots.solver.packing import Values
from formulade.engine.board import Board, mask
from formulade.engine.car import Car
from formulade.engine.order import running_order
from formulade.engine.race import Race
from formulade.engine.rulebook import Rules

_CLEAR = Hindrance()
_CELLS_NEAR = np.array([2, 6, 18], np.float32)
_ROUNDS_NEAR = np.array([0.4, 1, 3], np.float32)
_NEAR = -1 / np.concatenate([_CELLS_NEAR, _ROUNDS_NEAR]).reshape(2, 3, 1, 1, 1)


class Sight(NamedTuple):
    """Each is by position and seat. For a car that is not racing, only `racing` means anything."""

    numbers: Values
    """Those of the car's `Solo`, then the rest of the net's inputs."""
    racing: Values
    waits: Values
    """1 if the car's next turn is in the next round."""
    turn: Values
    """How many cars move before it."""
    next_at: Values
    """How far round it is likely to be when the next round begins, in cells."""


def laps_behind(cars: Sequence[Car]) -> int:
    """Those that every car still racing has completed."""
    return max(min([car.lap for car in cars if car.status == "racing"], default=0) - 1, 0)


def sight_of(race: Race, guide: Guide, positions: Sequence[Position]) -> Sight:
    """Some car must be racing in one of the positions."""
    board, seats = race.board, len(positions[0].cars)
    solos: list[Solo] = []
    cells: list[int] = []
    known: dict[tuple[int, bool, int, bool], int] = {}
    rows: list[tuple[float, ...]] = []
    absent = (0, 0, 0, seats, 0, 0, *_CLEAR)
    for cars, to_play, raining, debris, _, in_gear in positions:
        first = [cars[seat] for seat in to_play if cars[seat].status == "racing"]
        later = running_order([car for car in cars if car.seat not in to_play])
        if not first:
            first, later = later, []
        standing, back = mask([car.cell for car in later]) & board.track, laps_behind(cars)
        # A long race may leave far more debris than the net has seen.
        litter = min(debris.bit_count(), 48) / 8, min((debris & corner_cells(board)).bit_count(), 32) / 4
        row: list[tuple[float, ...]] = [absent] * seats
        for nth, car in enumerate(first + later):
            key = id(car), raining, back, in_gear and not nth
            if (number := known.get(key)) is None:
                number = known[key] = len(solos)
                solos.append(solo_of(guide, car, *key[1:]))
                cells.append(car.cell.bit.bit_length() - 1)
            has_moved = nth >= len(first)
            hindrance = _hindrance(solos[number], 0 if has_moved else standing, debris)
            row[car.seat] = (number, 1, has_moved, nth, *litter, *hindrance)
        rows += row
    table = np.array(rows, np.float32).reshape(len(positions), seats, -1)
    which = table[..., 0].astype(np.intp)
    racing, waits, turn = table[..., 1], table[..., 2], table[..., 3]
    own = np.array([solo.numbers for solo in solos])[which]
    next_at = own[..., DISTANCE] + (1 - waits) * own[..., ADVANCE]

    # From here on the last axis is the rival's seat, and the one before it the car's own.
    rivals = racing[:, None, :] * others(seats)
    before = rivals * (turn[:, None, :] < turn[:, :, None])
    same_round = waits[:, None, :] == waits[:, :, None]
    cells_ahead = next_at[:, None, :] - next_at[:, :, None]
    time = own[..., ROUNDS] + waits
    rounds_ahead = time[:, :, None] - time[:, None, :]
    width = (1 - waits) * own[..., WIDTH]
    doubt = width[:, None, :] + width[:, :, None]
    leads = np.where(doubt > 0, between(0.5 + cells_ahead / (2 * doubt + 1), 0, 1) * rivals, before)
    ahead = np.array([leads, rivals * between(0.5 + 2 * rounds_ahead, 0, 1)])[:, None]
    near = np.exp(np.abs([cells_ahead, rounds_ahead])[:, None] * _NEAR)
    meets = _meetings(board, solos, cells)[:, which[:, :, None], which[:, None, :]]
    pairs = np.concatenate(
        [
            (near * ahead).reshape(-1, *rivals.shape),
            (near * (rivals - ahead)).reshape(-1, *rivals.shape),
            meets[:-1] * (before * same_round),
            # Whoever passes it in this round will move first in the next.
            meets[:-1] * (leads * ~same_round * waits[:, :, None]),
            [meets[-1] * before, rivals, before, leads, ahead[1, 0], rivals * own[:, None, :, STRAINS]],
        ]
    )
    traffic = (pairs @ np.ones(seats, np.float32)).transpose(1, 2, 0)
    facts = _setting(board, race.rules, race.weather == "changeable")
    setting = facts + np.zeros((*which.shape, 1), np.float32)
    numbers = np.concatenate([own, waits[..., None], table[..., 4:], traffic, setting], axis=2)
    return Sight(numbers, racing, waits, turn, next_at)


def _hindrance(solo: Solo, cars: int, debris: int) -> Hindrance:
    """In the better of the car's two best gears."""
    _, landing, second = solo
    if not (cars | debris) & landing.zone:
        return _CLEAR
    found = landing.hindrance(cars & landing.zone, debris & landing.zone)
    if 0 < second[0] < found.rounds:
        landing = landing_of(*second[1:])
        other = landing.hindrance(cars & landing.zone, debris & landing.zone)
        if second[0] + other.rounds < found.rounds:
            return other._replace(rounds=second[0] + other.rounds)
    return found


def _meetings(board: Board, solos: list[Solo], cells: list[int]) -> Values:
    """By layer, car and rival: where the rival may land, weighed by that layer of the car's.

    One more layer has the chance that the rival lands against the car where it stands.
    """
    layers = np.zeros((len(solos), len(LAYERS) * len(board.cells)), np.float32)
    for row, (_, landing, _) in zip(layers, solos, strict=True):
        row[landing.slots] = landing.weights
    by_layer = layers.reshape(len(solos), len(LAYERS), -1).transpose(1, 0, 2)
    return np.concatenate([by_layer @ by_layer[LANDS].T, by_layer[TOUCHES][:, cells].T[None]])


@lru_cache(maxsize=64)
def _setting(board: Board, rules: Rules, changeable: bool) -> Values:
    edition, lanes = rules.edition, board.track.bit_count() / mileposts(board)[0]
    facts = rules.forgiving, bool(rules.slipstream), rules.pooled, edition.emergency_braking, changeable
    return np.array([*facts, round(lanes) - 3], np.float32)
