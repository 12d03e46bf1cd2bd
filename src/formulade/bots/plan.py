"""The rounds that a lone car still needs, by place, gear and slack: one backward pass over the board."""

from array import array
from collections import Counter
from functools import lru_cache
from itertools import pairwise
from threading import Lock

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from formulade.bots import wear
from formulade.bots.survey import Survey
from formulade.engine.board import Board, Cell
from formulade.engine.car import Car, Points
from formulade.engine.dice import GEAR_DICE
from formulade.engine.gears import TOP_GEAR, shifts
from formulade.engine.moves import cells_short, rolled
from formulade.engine.odds import HIGHEST_ROLL
from formulade.engine.rulebook import Rules
from formulade.engine.tyres import Grip, compounds, grip

_SLACKS = wear.MOST_SLACK + 1
_PADDING = wear.MOST_SLACK + len(wear.SLACK_TO_BRAKE)
"""Room below no slack at all, where a move that the car can't pay for reads as endless rounds."""
_ROLLS = [
    (gear, face.value, faces / len(die))
    for gear, die in GEAR_DICE.items()
    for face, faces in Counter(die).items()
]
_AGES_OF_TYRES = 4
_PLANNING = Lock()


class Plan:
    """Never changes. A race counts slack in cells, so grips that differ only in price share a table."""

    def __init__(self, board: Board, rules: Rules) -> None:
        new = Car("", 0, board.grid[0])
        grips = dict.fromkeys(
            grip(new._replace(compound=compound, lap=new.fitted + age), raining, rules)
            for compound in compounds(rules)
            for age in range(_AGES_OF_TYRES)
            for raining in (False, True)
        )
        self.survey = Survey(board, max(rolled(HIGHEST_ROLL, tyres).depth for tyres in grips), rules)
        prices = _shift_prices(board, new, rules)
        handling = {tyres: tyres if wear.point_price(rules) else tyres._replace(factor=1) for tyres in grips}
        tables = {
            tyres: _backward_pass(self.survey, tyres, prices, rules) for tyres in set(handling.values())
        }
        self._tables = {tyres: tables[handling[tyres]] for tyres in grips}
        self._off_the_line = row(self.survey.node(_first_past_the_line(board), 0, 1))

    def rounds(self, tyres: Grip) -> "array[float]":
        """The rounds to go once a gear is taken, this one included, at `row(node) + column(gear, slack)`."""
        return self._tables[tyres]

    def pace(self, tyres: Grip, node: int) -> float:
        """The rounds to go for a fresh car in the best gear."""
        rounds = self._tables[tyres]
        return min(rounds[row(node) + column(gear, wear.MOST_SLACK)] for gear in GEAR_DICE)

    def lap_time(self, tyres: Grip, left: Points) -> float:
        """The rounds for a lap from a standing start, with this much wear to spend on it."""
        return self._tables[tyres][self._off_the_line + column(1, wear.slack(left, tyres.factor))]


def row(node: int) -> int:
    return node * TOP_GEAR * _SLACKS


def column(gear: int, slack: int) -> int:
    return (gear - 1) * _SLACKS + slack


def plan_for(board: Board, rules: Rules) -> Plan:
    """Made on first use, for every compound and weather at once, so that nothing stalls a race later."""
    # Only these rules change a plan, so races that differ in the others share one.
    planned = Rules(
        rules.book, compounds=rules.compounds, forgiving=rules.forgiving, qualifying=rules.qualifying
    )
    with _PLANNING:
        return _plan(board, planned)


_plan = lru_cache(maxsize=16)(Plan)


def _first_past_the_line(board: Board) -> Cell:
    return min(board.cells.values(), key=lambda cell: (cell.in_pits, cell.progress))


def _shift_prices(board: Board, car: Car, rules: Rules) -> NDArray[np.float32]:
    """By the gear that the car is in, then the gear that it takes."""
    prices = np.full((TOP_GEAR, TOP_GEAR, 1, 1), np.inf, np.float32)
    for gear in GEAR_DICE:
        for shift in shifts(board, car._replace(gear=gear)):
            prices[gear - 1, shift.gear - 1] = max(wear.SKIP_PRICE, wear.point_price(rules)) * sum(
                shift.cost.values()
            )
    return prices


def _moves(survey: Survey, tyres: Grip) -> tuple[NDArray[np.intp], NDArray[np.intp], NDArray[np.int8]]:
    """Each way to drive each roll: its index in `_ROLLS`, its end in the survey, and the cells short."""
    longest = int(survey.length.max(initial=0))
    turns = max(survey.waypoints, default=0) + 2
    short = np.full((len(_ROLLS), 2, longest + 1, turns), -1, np.int8)
    for n, (_, roll, _) in enumerate(_ROLLS):
        stride = rolled(roll, tyres)
        for length in range(1, min(stride.depth, longest) + 1):
            for turned, waypoint in survey.waypoints.items():
                if (cells := cells_short(stride, length, waypoint)) is not None:
                    braked = cells if cells < len(wear.SLACK_TO_BRAKE) else -1
                    short[n, :, length, turned] = braked, 0
    kind = ((survey.end == survey.flag) * (longest + 1) + survey.length) * turns + survey.turned % turns
    by_end = short.reshape(len(_ROLLS), -1).take(kind, axis=1)
    found = np.flatnonzero(by_end >= 0)
    rolls, ends = np.divmod(found, len(kind))
    return rolls, ends, by_end.take(found)


def _backward_pass(
    survey: Survey, tyres: Grip, shift_prices: NDArray[np.float32], rules: Rules
) -> "array[float]":
    nodes, width = survey.flag, _PADDING + _SLACKS
    # The rounds to go for a car that has ended its turn at a node, in a gear, with some slack.
    after = np.full((nodes + 1, TOP_GEAR, width), np.inf, np.float32)
    after[survey.flag, :, _PADDING:] = 0
    windows = sliding_window_view(after.reshape(-1), _SLACKS)
    no_brakes = np.where(np.arange(_SLACKS) < np.c_[list(wear.SLACK_TO_BRAKE)], np.inf, 0).astype(np.float32)
    gears = np.array([gear - 1 for gear, _, _ in _ROLLS])
    first_rolls = np.searchsorted(gears, range(TOP_GEAR))
    chances = np.array([[chance] for _, _, chance in _ROLLS], np.float32)
    one_turn = 1 + np.array(wear.TRAFFIC_RISK, np.float32) * (not rules.qualifying)
    price, out = wear.point_price(rules), wear.out_cost(rules)

    rolls, ends, short = _moves(survey, tyres)
    # Paying for a move is a shift along the slack axis, so it is part of where the move reads from.
    reads = (survey.end[ends] * TOP_GEAR + gears[rolls]) * width + _PADDING - short - survey.overshoot[ends]
    # Every roll from every node also gets a move that reads endless rounds, so that none has no move.
    choices = np.concatenate([survey.start[ends] * len(_ROLLS) + rolls, np.arange(nodes * len(_ROLLS))])
    order = np.argsort(choices, kind="stable")
    reads = np.pad(reads, (0, nodes * len(_ROLLS)))[order]
    spent = np.pad(short + survey.overshoot[ends] * tyres.factor, (0, nodes * len(_ROLLS)))[order]
    short = np.pad(short, (0, nodes * len(_ROLLS)))[order]
    first_moves = np.concatenate([[0], np.bincount(choices).cumsum()])

    rounds = np.empty((nodes, TOP_GEAR, _SLACKS), np.float32)
    pace = 0.0
    for low, high in pairwise(survey.levels):
        groups = first_moves[low * len(_ROLLS) : high * len(_ROLLS) + 1]
        moves = slice(groups[0], groups[-1])
        values = windows[reads[moves]] + no_brakes.take(short[moves], axis=0)
        if price:
            values += price * spent[moves, np.newaxis]
        best = np.minimum(np.minimum.reduceat(values, groups[:-1] - groups[0]), pace + out)
        by_roll = best.reshape(high - low, len(_ROLLS), _SLACKS) * chances
        by_gear = rounds[low:high] = np.add.reduceat(by_roll, first_rolls, axis=1) + one_turn
        after[low:high, :, _PADDING:] = (by_gear.swapaxes(0, 1) + shift_prices).min(axis=1).swapaxes(0, 1)
        pace = float(by_gear.min())
    return array("f", rounds.tobytes())
