"""One move and all that comes straight from it: the price, the finish, debris, a tow, a pit stop."""

from functools import cache, partial

from formulade.engine import damage
from formulade.engine.board import Cell
from formulade.engine.car import FREE, Car
from formulade.engine.dice import Face
from formulade.engine.events import MoveEvent, PitEvent
from formulade.engine.gears import PIT_EXIT_GEAR
from formulade.engine.moves import (
    Move,
    Stride,
    cells_short,
    crash_cause,
    dead_ends,
    is_blocked,
    legal_moves,
    staying,
)
from formulade.engine.order import running_order
from formulade.engine.paths import Reach, Road, cells_of, clear_run, search
from formulade.engine.pits import (
    PitStop,
    exit_cells,
    may_enter_pits,
    pit_stops,
    pits_open,
    rolls_to_leave,
    serviced,
)
from formulade.engine.slipstream import TOW_CELLS, towed_by, with_corner_toll
from formulade.engine.table import Table
from formulade.engine.tyres import grip


@cache
def _pits_by_lap(lap: int, laps: int) -> tuple[bool, ...]:
    return tuple(pits_open(later, laps) for later in range(min(lap, laps), laps + 1))


def road_ahead(table: Table, car: Car, may_pit: bool = True) -> Road:
    board, rules, cars = table.board, table.rules, table.occupied(car.seat)
    shut = cars | board.pit_entries
    when_open = cars if may_pit and may_enter_pits(car.gear, rules) else shut
    obstacles: tuple[int, ...] = ()
    for is_open in _pits_by_lap(car.lap, table.laps):
        obstacles += (when_open if is_open else shut,)
    return tuple.__new__(Road, (obstacles, table.debris, board.box(car.seat), rules))


def look_ahead(table: Table, car: Car, depth: int, may_pit: bool = True) -> Reach:
    road = road_ahead(table, car, may_pit)
    return search(table.board, car.cell, car.stops, road, depth + table.rules.redline)


def after_move(car: Car, move: Move) -> Car:
    """The car as the move leaves it, before its stop is counted."""
    gear, stops = car.gear, car.stops if car.stops and move.stops_kept else 0
    if move.cost or move.overshoot:
        gear, car = 0 if move.spins(car) else gear, car.paying(move.cost)
    return car.driven(move.cell, car.lap + move.trail[1].crossed, gear, stops)


def offer_moves(table: Table, seat: int, stride: Stride) -> None:
    if table.moved_by_hand(seat, stride):
        return
    car = table.cars[seat]
    if table.foreseen and (move := _plain_move(table, car, stride, table.foreseen)):
        table.ask("move", seat, (move,), partial(_drive, stride=stride), stride.cause)
        return
    reach = look_ahead(table, car, stride.depth)
    if moves := legal_moves(reach, stride, car, table.foreseen) or legal_moves(reach, stride, car):
        table.ask("move", seat, moves, partial(_drive, stride=stride), stride.cause)
    elif is_blocked(reach, stride):
        _rear_end(table, seat, reach, stride)
    else:
        reason, corner = crash_cause(reach, stride, car)
        damage.put_out(table, seat, {"reason": reason, "corner": corner.name if corner else None})


def _plain_move(table: Table, car: Car, stride: Stride, goal: Cell) -> Move | None:
    """Most logged moves are of full length, with nothing in the way. No other path could better one."""
    avoid = table.occupied(besides=car.seat) | table.debris
    for length in (stride.cells, stride.depth) if stride.depth > stride.cells else (stride.cells,):
        trail = clear_run(table.board, car.cell, car.stops, table.rules, length, goal, avoid)
        if trail and cells_short(stride, length, trail[1]) == 0:
            return tuple.__new__(Move, (goal, FREE, 0, 0, False, False, trail, False))
    return None


def _rear_end(table: Table, seat: int, reach: Reach, stride: Stride) -> None:
    in_front = {cell.ahead for cell in dead_ends(reach, stride)}
    hit = running_order(car for car in table.cars if car.cell in in_front and car.on_track)
    damage.rear_end(table, seat, hit[-1].seat if hit else None)


def _drive(table: Table, seat: int, move: Move, stride: Stride) -> None:
    before = table.cars[seat]
    car = after_move(before, move)
    path, (debris, end, _) = cells_of(move.trail), move.trail
    table.put(car)
    event: MoveEvent = {
        "type": "move",
        "car": seat,
        "cause": stride.cause,
        "path": [cell.id for cell in path],
        "cost": dict(move.cost) if move.cost else {},
        "short": move.short,
        "overshoot": move.overshoot,
        "corner": corner.name if (corner := end.cornering.missed) else None,
        "blocked": move.blocked,
        "slide": stride.slide if stride.slide and _slid(move, path) else 0,
    }
    table.tell(event)
    if move.redlined:
        event["redlined"] = True
        damage.leave_debris(table, car, move.cost)
    if move.finishes:
        finish(table, seat, 1 + max(other.place or 0 for other in table.cars))
        return
    if car.gear == 0:
        table.tell({"type": "spin", "car": seat})
    if car.lap != before.lap:
        table.tell({"type": "lap", "car": seat, "lap": car.lap})
    if end.cell.in_pits and end.cell is table.board.box(seat) and len(path) > 1:
        table.do_next(partial(_offer_pit_stops, seat=seat))
    elif leader := towed_by(table, car, move, stride.cause):
        table.do_next(partial(_offer_tow, seat=seat, leader=leader.seat))
    if move.overshoot:
        table.stop_counts = False
    if debris:
        damage.test_debris(table, seat, debris)


def finish(table: Table, seat: int, place: int) -> None:
    table.put(table.cars[seat]._replace(status="finished", place=place))
    table.tell({"type": "finish", "car": seat, "place": place})


def _slid(move: Move, path: list[Cell]) -> bool:
    crawled = len(path) == 2 and not (move.short or move.finishes)
    return not crawled and any(cell.corner for cell in path)


def tow_stride(table: Table, car: Car) -> Stride:
    return Stride("tow", TOW_CELLS, grip(car, table.raining, table.rules).factor)


def _offer_tow(table: Table, seat: int, leader: int) -> None:
    car = table.cars[seat]
    # Debris may have put it out since or, in a forgiving race, spun it.
    if not car.racing or car.gear == 0:
        return
    stride = tow_stride(table, car)
    reach = look_ahead(table, car, stride.depth, may_pit=False)
    priced = with_corner_toll(legal_moves(reach, stride, car), car, stride.factor, table.rules)
    # The car's own cell means declining, even on a loop so short that a tow could come back to it.
    if moves := [move for move in priced if move.cell is not car.cell]:
        table.tell({"type": "tow", "car": seat, "other": leader})
        table.ask("slipstream", seat, (staying(reach), *moves), partial(_take_tow, stride=stride), "tow")


def _take_tow(table: Table, seat: int, move: Move, stride: Stride) -> None:
    if move.cell is table.cars[seat].cell:
        table.tell({"type": "tow_declined", "car": seat})
    else:
        _drive(table, seat, move, stride)


def _offer_pit_stops(table: Table, seat: int) -> None:
    if table.cars[seat].racing:
        table.ask("pit", seat, pit_stops(table.cars[seat], table.rules), stop_in_box)


def stop_in_box(table: Table, seat: int, stop: PitStop) -> None:
    table.put(serviced(table.board, table.cars[seat], stop))
    event: PitEvent = {
        "type": "pit",
        "car": seat,
        "length": stop.length,
        "compound": stop.compound,
        "repair": dict(stop.repair),
    }
    table.tell({**event, "refill": True} if table.rules.pooled else event)
    if rolls_to_leave(stop, table.rules):
        table.roll_black(seat, "pit", _leave_box)


def _leave_box(table: Table, seat: int, face: Face) -> None:
    cells = exit_cells(face.value)
    table.tell({"type": "pit_roll", "car": seat, "roll": face.value, "cells": cells})
    if cells:
        car = table.cars[seat]._replace(gear=PIT_EXIT_GEAR)
        table.put(car)
        offer_moves(table, seat, Stride("pit_exit", cells, grip(car, table.raining, table.rules).factor))
