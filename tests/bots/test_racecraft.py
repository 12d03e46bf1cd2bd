import pytest

from formulade import read_record, record_of
from formulade.bots.driving.character import CHAMPION
from formulade.bots.driving.outlook import Outlook
from formulade.bots.driving.racecraft import Racecraft
from tests.bots.positions import car, last_lap


def dearer_than_for_champion(race, cell):
    """In rounds, against Ada's move to 0/11."""
    _, ada, moves, _, _ = race.question
    by_cell = {move.cell.id: move for move in moves}

    def loss(outlook):
        return outlook.best_move(ada, [by_cell[cell]])[0] - outlook.best_move(ada, [by_cell["0/11"]])[0]

    return loss(Racecraft(race, ada)) - loss(Outlook(race, ada, CHAMPION))


def after_a_six(rival, log=(), **record):
    race = last_lap(car("Ada", "0/5", 3), rival)
    return read_record({**record_of(race), **record, "log": [*log, {"gear": 3}, {"die": 6}]})


def test_it_pays_to_get_ahead_of_a_car_that_has_moved():
    def behind_it(cell):
        race = after_a_six(
            car("Rossi", cell, 1), [{"gear": 2}, {"die": 2}, {"move": f"1/{int(cell[2:]) + 2}"}]
        )
        return dearer_than_for_champion(race, "0/8")

    assert behind_it("1/7") > behind_it("1/17") + 0.005


def test_it_keeps_out_of_a_lane_with_debris_ahead():
    clean, littered = (after_a_six(car("Rossi", "0/1", 1), debris=debris) for debris in ([], ["1/13"]))
    assert dearer_than_for_champion(littered, "1/10") > dearer_than_for_champion(clean, "1/10")


def test_a_finishing_move_costs_nothing():
    race = last_lap(car("Ada", "0/46", 3), car("Rossi", "0/40", 3)).after([{"gear": 3}, {"die": 6}])
    rounds, move = Racecraft(race, race.cars[0]).best_move(race.cars[0], race.question.options)
    assert (rounds, move.finishes) == (pytest.approx(0), True)
