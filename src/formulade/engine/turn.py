"""Rounds, and the steps of a turn in their order (rules, part 3)."""

from functools import partial

from formulade.engine import damage
from formulade.engine.dice import FLYING_START_CELLS, GEAR_DICE, Face, rain_after, start_result, weather_for
from formulade.engine.driving import offer_moves
from formulade.engine.events import WeatherEvent
from formulade.engine.gears import Shift, is_flat_out, shifts
from formulade.engine.moves import Stride, rolled
from formulade.engine.table import Table
from formulade.engine.tyres import grip


def begin_round(table: Table) -> None:
    table.yet_to_play = tuple([car.seat for car in table.in_order(table.cars)])
    if table.yet_to_play:
        table.tell({"type": "round", "round": table.round})
        next_turn(table)


def next_turn(table: Table) -> None:
    while table.yet_to_play:
        seat, table.yet_to_play = table.yet_to_play[0], table.yet_to_play[1:]
        if table.cars[seat].status == "racing":
            begin_turn(table, seat)
            return
    if not any(car.racing for car in table.cars):
        table.tell({"type": "flag"})
    elif table.weather_due is not None:
        table.roll_black(table.weather_due, "weather", _change_weather)
        table.weather_due, table.agenda = None, (next_turn,)
    else:
        table.round += 1
        begin_round(table)


def begin_turn(table: Table, seat: int) -> None:
    car = table.cars[seat]
    table.tell({"type": "turn", "car": seat})
    table.playing, table.agenda, table.stop_counts, table.stopped = seat, (next_turn,), True, 0
    if table.round == 1 and car.lap == 0 and car.gear == 0 and not table.rules.qualifying:
        table.roll_black(seat, "start", _start)
    else:
        ask_gear(table, seat)


def _start(table: Table, seat: int, face: Face) -> None:
    car = table.cars[seat]
    result = start_result(face.value, table.rules)
    table.tell({"type": "start", "car": seat, "roll": face.value, "result": result})
    if result == "stall":
        table.count_stop(seat)
    elif result == "flying":
        table.put(car._replace(gear=1))
        table.do_next(partial(_come_to_rest, seat=seat))
        offer_moves(
            table, seat, Stride("start", FLYING_START_CELLS, grip(car, table.raining, table.rules).factor)
        )
    else:
        ask_gear(table, seat)


def ask_gear(table: Table, seat: int) -> None:
    table.ask("gear", seat, shifts(table.board, table.cars[seat]), _shift)


def _shift(table: Table, seat: int, shift: Shift) -> None:
    car, (gear, cost) = table.cars[seat], shift
    if gear != car.gear:
        table.put(car.driven(car.cell, car.lap, gear, car.stops))
    table.tell({"type": "gear", "car": seat, "gear": gear, "cost": dict(cost) if cost else {}})
    if cost:
        damage.lose(table, seat, cost)
    table.ask("die", seat, GEAR_DICE[gear], _roll, "gear")


def _roll(table: Table, seat: int, face: Face) -> None:
    car = table.cars[seat]
    stride = rolled(face.value, grip(car, table.raining, table.rules))
    table.tell(
        {
            "type": "roll",
            "car": seat,
            "gear": car.gear,
            "roll": face.value,
            "cells": stride.cells,
            "extra": stride.extra,
        }
    )
    if is_flat_out(car.gear, face.value):
        table.do_next(partial(damage.test_engines, seat=seat), partial(_look_at_the_sky, seat=seat))
    table.do_next(partial(_come_to_rest, seat=seat))
    offer_moves(table, seat, stride)


def _come_to_rest(table: Table, seat: int) -> None:
    if table.stop_counts:
        table.count_stop(seat)
    damage.test_collision(table, seat)


def _look_at_the_sky(table: Table, seat: int) -> None:
    if table.weather != "changeable" or table.rules.qualifying or not any(car.racing for car in table.cars):
        return
    if not table.rules.weather_at_round_end:
        table.roll_black(seat, "weather", _change_weather)
    elif table.weather_due is None:
        table.weather_due = seat
        table.tell({"type": "weather_due", "car": seat})


def _change_weather(table: Table, seat: int, face: Face) -> None:
    sky, settles = weather_for(table.board, face.value), table.rules.edition.weather_settles
    raining = rain_after(table.board, face.value, table.raining, table.rules)
    final = settles and sky != "changeable" and sky == table.last_sky
    changed = raining != table.raining
    event: WeatherEvent = {
        "type": "weather",
        "car": seat,
        "roll": face.value,
        "raining": raining,
        "changed": changed,
    }
    table.tell({**event, "final": True} if final else event)
    table.raining, table.last_sky = raining, sky
    if final:
        table.weather = sky
