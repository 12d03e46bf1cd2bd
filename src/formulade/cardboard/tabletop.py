"""The engine's table on a board that it can't see: people move the cars, and say what order they are in."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import NamedTuple

from formulade.engine.board import Board
from formulade.engine.car import FREE, MAX_CARS, Car, Points
from formulade.engine.dice import GEAR_DICE
from formulade.engine.moves import Stride
from formulade.engine.race import Start
from formulade.engine.table import Question, Table
from formulade.engine.turn import ask_gear, next_turn

PIT_LANE, BOX = "pit lane", "box"


@cache
def blank_board(rain_up_to: int, changeable_up_to: int) -> Board:
    """Each car has one cell of track to itself. The box is before the line, and the pit lane past it."""
    track = [{"id": str(n), "lane": 0, "progress": n, "next": []} for n in range(MAX_CARS)]
    pits = [{"id": name, "lane": "pit", "progress": n, "next": []} for name, n in ((PIT_LANE, 0), (BOX, 9))]
    return Board(
        {
            "name": "",
            "weather": {"rain": rain_up_to, "changeable": changeable_up_to},
            "corners": [],
            "cells": track + pits,
            "grid": [cell["id"] for cell in track],
            "boxes": [BOX] * MAX_CARS,
        }
    )


class HandMove(NamedTuple):
    """A car's latest move, as far as its driver has told of it."""

    stride: Stride
    roll: int | None
    turn: int
    """Counts the turns of the whole race, so that a late report of the finish still takes its due place."""
    cars: tuple[Car, ...]
    """As they were when it began."""
    pit_lap: int
    """The lap on which the car turned into the pit lane, if it did."""
    short: int = 0
    blocked: bool = False
    overshoot: int = 0
    said: frozenset[str] = frozenset()
    """The types of the reports that can be made only once."""
    tested: frozenset[int] = frozenset()
    """The seats that have been called to a collision test."""
    paid: Points = FREE
    spun: bool = False
    past: bool = False
    """Whether the car's next turn has begun."""


@dataclass(slots=True)
class Tabletop(Table):
    """It rests between turns, so that a late report comes before a turn that nobody has begun."""

    order: tuple[int, ...] = ()
    """Every seat: the finishers, those still racing, then those that are out."""
    moves: tuple[HandMove | None, ...] = ()
    out_by: tuple[str | None, ...] = ()
    last_mover: int | None = None
    turns: int = 0

    @staticmethod
    def lined_up(start: Start, order: tuple[int, ...]) -> Tabletop:
        nothing, raining = (None,) * len(order), start.weather == "rain"
        table = Tabletop(start.board, start.rules, start.laps, start.weather, raining, 0, start.cars, 0)
        return replace(table, agenda=(next_turn,), order=order, moves=nothing, out_by=nothing)

    def copy(self) -> Tabletop:
        return replace(self, question=None, events=[], debris=0)

    def in_order(self, cars: Iterable[Car]) -> list[Car]:
        return sorted((car for car in cars if car.racing), key=lambda car: self.order.index(car.seat))

    def moved_by_hand(self, seat: int, stride: Stride) -> bool:
        # Nobody would think to report crossing the line at the start.
        self.put(car := self.cars[seat]._replace(lap=max(self.cars[seat].lap, 1)))
        last, turn, pit_lap = self.moves[seat], self.turns, car.lap
        if last and not last.past:
            turn = last.turn
        # No lap is as short as two moves, so a box that is reached so soon lies just past the line.
        if last and (car.cell.in_pits or "lap" in last.said):
            pit_lap = last.pit_lap
        roll = next((event["roll"] for event in self.events if event["type"] == "roll"), None)
        self.note(seat, HandMove(stride, roll, turn, self.cars, pit_lap))
        self.put(car._replace(cell=self.board.grid[seat]))
        self.last_mover, self.turns = seat, self.turns + 1
        return True

    def note(self, seat: int, move: HandMove) -> None:
        self.moves = (*self.moves[:seat], move, *self.moves[seat + 1 :])

    def open_move(self, seat: int) -> HandMove | None:
        return move if (move := self.moves[seat]) and not move.past else None

    def interrupted(self) -> Tabletop:
        """A copy to change out of turn. Its question comes back after whatever that calls for."""
        table = self.copy()
        if self.question:
            table.do_next(partial(_ask_again, question=self.question))
        return table

    def come_to_rest(self) -> None:
        """Works through the agenda until there is a question, or the turn is over."""
        while self.question is None and self.agenda[0] is not next_turn:
            step, self.agenda = self.agenda[0], self.agenda[1:]
            step(self)
        out_by = list(self.out_by)
        for event in self.events:
            if event["type"] == "out":
                out_by[event["car"]] = event["reason"]
                self._rank_out(event["car"])
        self.out_by = tuple(out_by)
        self.put_in_order(self.order)

    def _rank_out(self, seat: int) -> None:
        """How far a car got is known only to the lap. On the same lap, the later to go out is ahead."""
        others, lap = [other for other in self.order if other != seat], self.cars[seat].lap
        ahead = [n for n in others if self.cars[n].status != "out" or self.cars[n].lap > lap]
        self.order = (*ahead, seat, *(n for n in others if n not in ahead))

    def put_in_order(self, seats: Iterable[int]) -> None:
        cars = self.cars
        self.order = tuple(sorted(seats, key=lambda n: (cars[n].status == "out", cars[n].racing)))
        self.yet_to_play = tuple(seat for seat in self.order if seat in self.yet_to_play)

    def ahead(self) -> Tabletop:
        """With its next question, which is None only once the race is over."""
        if self.question:
            return self
        table = self.copy()
        table.play_on()
        return table


def _ask_again(table: Table, question: Question) -> None:
    """Of the car as it is now."""
    car = table.cars[question.car.seat]
    if not (car.racing or question.purpose == "weather"):
        return
    if question.kind == "gear" or (question.purpose == "gear" and not car.gear):
        ask_gear(table, car.seat)
    else:
        options = GEAR_DICE[car.gear] if question.purpose == "gear" else question.options
        table.question = question._replace(car=car, options=options)
