"""What drivers say of their moves. The engine prices each report, and calls the tests that it brings."""

from collections.abc import Iterator
from functools import cache
from typing import cast

from formulade.cardboard.actions import (
    Brake,
    CrashOut,
    CrossDebris,
    MoveFact,
    MoveReport,
    Overshoot,
    StopInBox,
    TakeTow,
    TouchCars,
)
from formulade.cardboard.tabletop import BOX, PIT_LANE, HandMove, Tabletop
from formulade.engine import damage, driving
from formulade.engine.board import Board
from formulade.engine.car import Car, one_point
from formulade.engine.moves import Move, may_redline, price_again, staying, worn_through
from formulade.engine.paths import Road, search
from formulade.engine.pits import PitStop, may_enter_pits, pit_stops, pits_open
from formulade.engine.slipstream import earns_tow, gives_tow, into_a_corner
from formulade.errors import IllegalAnswerError
from formulade.records.reader import Part

_DEBRIS_OFFERED = 3


def take(table: Tabletop, report: MoveReport) -> None:
    """Plays the report on the table, or raises `IllegalAnswerError`."""
    seat, car = report.seat, table.cars[report.seat]
    if not car.racing:
        raise IllegalAnswerError("{name} is no longer racing.", name=car.name)
    if not (move := table.open_move(seat)):
        raise IllegalAnswerError("{name} has no move to report. Roll first.", name=car.name)
    if not _is_possible(table, move, report):
        raise IllegalAnswerError("That can’t have happened in {name}’s move.", name=car.name)
    if isinstance(report, MoveFact | CrashOut | StopInBox):
        table.note(seat, move := move._replace(said=move.said | {report.type}))
    match report:
        case Brake(cells=cells, blocked=blocked):
            _pay(table, seat, move._replace(short=cells, blocked=blocked and cells > 0))
        case Overshoot(cells=cells):
            if not _charge(table, seat, move._replace(overshoot=cells)):
                _stay(table, seat, move)
                damage.put_out(table, seat, {"reason": worn_through(table.rules)})
        case MoveFact(type="redline" | "tow_into_corner"):
            _pay(table, seat, move)
            if report.type == "redline":
                damage.leave_debris(table, car, one_point("engine", table.rules))
        case MoveFact(type="pit_lane"):
            table.put(car._replace(cell=table.board.cells[PIT_LANE]))
        case MoveFact():
            _complete_lap(table, car, move)
        case CrashOut(reason=reason, other=other):
            _stay(table, seat, move)
            if reason == "rear_end":
                damage.rear_end(table, seat, other)
            else:
                damage.put_out(table, seat, {"reason": reason})
        case CrossDebris(cells=cells):
            damage.test_debris(table, seat, cells)
        case TouchCars(cars=others):
            table.note(seat, move._replace(tested=move.tested | {seat, *others}))
            damage.test_all(table, "collision", seat, (table.cars[n] for n in {seat, *others} - move.tested))
        case TakeTow(other=other):
            table.tell({"type": "tow", "car": seat, "other": other})
            table.moved_by_hand(seat, driving.tow_stride(table, car))
        case StopInBox():
            _stop_in_box(table, car, move, report)


def _is_possible(table: Tabletop, move: HandMove, report: MoveReport) -> bool:
    seat, rules, stride = report.seat, table.rules, move.stride
    car, began, longest = table.cars[seat], move.cars[seat], stride.depth + may_redline(stride, rules)
    if isinstance(report, TouchCars):
        return bool(report.cars) and set(report.cars) <= set(may_touch(table, seat))
    if report.type in move.said or "crash" in move.said:
        return False
    # New tyres must not pay for what the old ones did.
    if "pit" in move.said and report.type not in ("lap", "debris"):
        return False
    may_pit = stride.cause == "roll" and pits_open(move.pit_lap, table.laps)
    may_pit = may_pit and (began.cell.in_pits or may_enter_pits(began.gear, rules))
    match report:
        case Brake(cells=cells, blocked=blocked):
            return cells < stride.cells + stride.slide + blocked and not (blocked and stride.cause == "tow")
        case Overshoot(cells=cells):
            return cells <= longest
        case MoveFact(type="redline"):
            return may_redline(stride, rules)
        case MoveFact(type="tow_into_corner"):
            return stride.cause == "tow" and rules.edition.tow_into_corner > 0
        case MoveFact(type="pit_lane"):
            return may_pit or began.cell.in_pits
        case MoveFact():
            return table.round > 1
        case CrashOut(reason="rear_end", other=other):
            return stride.cause != "tow" and other in (None, *_others_on_track(table, seat))
        case CrashOut(reason=reason):
            return not (reason == "into_next_corner" and rules.edition.pays_into_corners)
        case CrossDebris(cells=cells):
            return rules.has_debris and 1 <= cells <= longest
        case TakeTow(other=other):
            leaders = [n.seat for n in move.cars if n.seat != seat and n.on_track and gives_tow(n, car)]
            earned = earns_tow(car, _as_move(table, car, move), stride.cause, rules)
            return earned and other in leaders and not move.tested
        case _:
            return may_pit and began.cell.id != BOX


def _others_on_track(table: Tabletop, seat: int) -> list[int]:
    return [other for other in table.order if other != seat and table.cars[other].on_track]


def may_touch(table: Tabletop, seat: int) -> list[int]:
    if not ((move := table.open_move(seat)) and table.cars[seat].on_track):
        return []
    return [other for other in _others_on_track(table, seat) if other not in move.tested]


def candidates(table: Tabletop, seat: int) -> Iterator[MoveReport]:
    """The reports that are worth trying for this car, but for touching, which has too many forms."""
    if not ((move := table.open_move(seat)) and table.cars[seat].racing):
        return
    lengths = range(move.stride.depth + 2)
    for blocked in (False, True):
        said = move.short if blocked == move.blocked or not move.short else None
        yield from (Brake(seat, n, blocked) for n in lengths if n != said and (n or not blocked))
    yield from (Overshoot(seat, n) for n in lengths if n != move.overshoot)
    for reason in ("missed_stops", "into_next_corner", "through_next_corner"):
        yield CrashOut(seat, reason)
    yield from (CrashOut(seat, "rear_end", other) for other in table.order)
    yield from (CrossDebris(seat, n + 1) for n in range(_DEBRIS_OFFERED))
    yield from (TakeTow(seat, other) for other in table.order)
    for kind in ("redline", "tow_into_corner", "pit_lane", "lap"):
        yield MoveFact(seat, kind)
    for stop in pit_stops(table.cars[seat], table.rules):
        yield StopInBox(seat, stop.compound, cast("dict[Part, int]", dict(stop.repair)) or None)


@cache
def _no_move(board: Board) -> Move:
    return staying(search(board, board.grid[0], 0, Road((0,)), 0))


def _as_move(table: Tabletop, car: Car, move: HandMove) -> Move:
    return _no_move(table.board)._replace(
        cell=car.cell,
        short=move.short,
        overshoot=move.overshoot,
        blocked=move.blocked,
        redlined="redline" in move.said,
    )


def _refunded(table: Tabletop, seat: int, move: HandMove) -> Car:
    car = table.cars[seat]
    # The host may have corrected a gauge since.
    wear = {part: min(left + move.paid.get(part, 0), car.build[part]) for part, left in car.wear.items()}
    return car._replace(wear=wear, gear=move.cars[seat].gear if move.spun else car.gear)


def _charge(table: Tabletop, seat: int, move: HandMove) -> bool:
    """Prices the whole move afresh, as its parts are not priced apart. False if the car can't pay."""
    car = _refunded(table, seat, move)
    price = into_a_corner if "tow_into_corner" in move.said else price_again
    if not (priced := price(_as_move(table, car, move), car, move.stride.factor, table.rules)):
        return False
    table.put(driving.after_move(car, priced))
    table.note(seat, move._replace(paid=priced.cost, spun=priced.spins(car)))
    if priced.spins(car) and not move.spun:
        table.tell({"type": "spin", "car": seat})
    return True


def _pay(table: Tabletop, seat: int, move: HandMove) -> None:
    if not _charge(table, seat, move):
        raise IllegalAnswerError("{name} can’t pay for that.", name=table.cars[seat].name)


def _stay(table: Tabletop, seat: int, move: HandMove) -> None:
    """A move that a car can't survive is not made, so it costs nothing."""
    began = move.cars[seat]
    table.put(_refunded(table, seat, move)._replace(cell=began.cell, lap=began.lap))
    table.note(seat, HandMove(*move[:5], said=frozenset({"crash"}), tested=move.tested))


def _complete_lap(table: Tabletop, car: Car, move: HandMove) -> None:
    seat = car.seat
    table.put(car := car._replace(lap=car.lap + 1))
    if car.lap <= table.laps:
        table.tell({"type": "lap", "car": seat, "lap": car.lap})
        return
    finishers = [n for n in table.order if table.cars[n].status == "finished"]
    earlier = [n for n in finishers if not (other := table.moves[n]) or other.turn < move.turn]
    table.order = (*earlier, seat, *(n for n in table.order if n != seat and n not in earlier))
    table.put(car._replace(gear=move.cars[seat].gear if move.spun else car.gear))
    driving.finish(table, seat, len(earlier) + 1)


def _stop_in_box(table: Tabletop, car: Car, move: HandMove, report: StopInBox) -> None:
    repair = {str(part): amount for part, amount in (report.repair or {}).items() if amount}
    stop = PitStop("long" if repair else "short", report.compound, repair)
    if stop not in pit_stops(car, table.rules):
        raise IllegalAnswerError("{name}’s crew can’t make that stop.", name=car.name)
    # The first lap of the new tyres depends on which side of the line they are fitted.
    table.put(car._replace(cell=table.board.cells[PIT_LANE if car.lap > move.pit_lap else BOX]))
    driving.stop_in_box(table, car.seat, stop)
    table.put(table.cars[car.seat]._replace(cell=table.board.cells[BOX]))
