"""The engine's quick ways give what its long ways do."""

import random

import pytest

from formulade import load_board
from formulade.engine.board import mask
from formulade.engine.driving import road_ahead
from formulade.engine.paths import has_room, search
from tests.engine.positions import PROVING_GROUND
from tests.engine.test_random_races import on_the_grid, pick

_DEPTH = 12


@pytest.fixture(scope="module")
def moments():
    """Each with the option that was taken."""
    found = []
    for seed in range(4):
        rng = random.Random(seed)
        race = on_the_grid(load_board(PROVING_GROUND), rng)
        while race.question and len(found) < 400 * (seed + 1):
            found.append((race, option := pick(race, rng)))
            race = race.answer(option.answer)
    return found


def test_taking_an_option_is_answering_with_it(moments):
    for race, option in moments:
        taken, answered = race.taking(option), race.answer(option.answer)
        assert (taken.cars, taken.events) == (answered.cars, answered.events)
    assert taken.log == answered.log


def test_there_is_room_just_where_the_search_finds_a_path_along_the_track(moments):
    answers = set()
    for race, _ in moments:
        if race.question.kind == "gear" and (car := race.question.car).on_track:
            road = road_ahead(race.table, car, may_pit=False)
            longest = len(search(race.board, car.cell, car.stops, road, _DEPTH).layers) - 1
            assert has_room(race.board, car.cell, car.stops, road, longest)
            answers.add(room := has_room(race.board, car.cell, car.stops, road, _DEPTH))
            assert room == (longest == _DEPTH)
    assert answers == {False, True}


def test_the_occupied_cells_are_never_stale(moments):
    for race, _ in moments:
        table, seat = race.table.copy(), race.table.playing
        others = [car for car in race.cars if car.on_track and car.seat != seat]
        assert table.occupied(seat) == mask(car.cell for car in others)
        if others:
            table.put(others.pop()._replace(status="out"))
            assert table.occupied(seat) == mask(car.cell for car in others)
            table.cars = ()
            assert table.occupied(seat) == 0
