from formulade.circuits.lookup import built_in
from formulade.engine.board import Board
from formulade.engine.car import Car
from formulade.engine.distance import distance
from formulade.engine.order import running_order

MONZA = built_in("monza")


def gap(board, ahead, behind):
    first, second = (distance(board, Car("", 0, board.cells[cell], lap)) for cell, lap in (ahead, behind))
    return first - second


def test_a_gap_is_in_cells_whatever_the_unit_of_progress():
    cells = [{**cell, "progress": cell["progress"] / 150} for cell in MONZA.document["cells"]]
    for board in (MONZA, Board({**MONZA.document, "cells": cells})):
        assert gap(board, ("M9", 1), ("M2", 1)) == 7


def test_the_line_is_one_cell_like_any_other():
    pole = MONZA.grid[0]
    assert gap(MONZA, (pole.ahead.id, 1), (pole.id, 0)) == 1


def test_no_car_has_come_further_than_one_ahead_of_it():
    cars = running_order(Car("", 0, cell, lap) for cell in MONZA.cells.values() for lap in (0, 1))
    distances = [distance(MONZA, car) for car in cars]
    assert distances == sorted(distances, reverse=True)
