import pytest

from formulade import IllegalAnswerError, read_record, record_of
from tests.engine.positions import car, position, told, turn

RETIRE = {"retire": True}
WALL = [car(cell, 1, lap=0) for cell in ("L11", "M11", "R10")]


@pytest.mark.parametrize(
    ("reason", "corner", "cars", "log"),
    [
        ("missed_stops", "C", [car("L80", 5)], turn(5, 19)),
        ("tyres", "E", [car("E-L14", 4, stops=2)], turn(4, 12)),
        ("into_next_corner", "A", [car("A-R3", 4)], turn(4, 12)),
        ("through_next_corner", "C", [car("C-R6", 5, stops=1)], turn(5, 19)),
        ("rear_end", None, [car("L10", 4), *WALL], turn(4, 12)),
        ("chassis", None, [car("L9", 1, wear={"chassis": 1}), *WALL], [*turn(1, 1, "L10"), {"die": 1}]),
        ("engine", None, [car("L1", 5, wear={"engine": 1})], [*turn(5, 20, "L21"), {"die": 4}]),
        ("suspension", None, [car("L70", 1, wear={"suspension": 1})], [*turn(1, 1, "L71"), {"die": 4}]),
        ("retired", None, [car("L1", 1)], [RETIRE]),
    ],
)
def test_each_reason(reason, corner, cars, log):
    race = position(*cars, log=log, debris=["L71"])
    (event,) = told(race, "out")
    assert (event["car"], event["reason"], event.get("corner")) == (0, reason, corner)
    assert race.cars[0].status == "out"


def test_a_rear_end_marks_only_the_car_in_front():
    race = position(car("L10", 4), *WALL, log=turn(4, 12))
    assert [other.wear["chassis"] for other in race.cars] == [3, 2, 3, 3]
    assert [cell.id for cell in race.debris] == ["L11"]


@pytest.mark.parametrize("played", range(3))
def test_retiring_at_any_point_of_a_turn_passes_it_on(played):
    race = position(car("L20", 3), car("L5", 3), log=[*turn(3, 6)[:played], RETIRE])
    assert (race.cars[0].status, race.question.car.name, race.question.kind) == ("out", "B", "gear")
    assert read_record(record_of(race)).log == race.log


def test_retiring_in_another_cars_turn_leaves_the_other_tests_to_be_rolled():
    race = position(car("L9", 1), *WALL, log=[*turn(1, 1, "L10"), {"die": 9}, {**RETIRE, "note": "late"}])
    assert [other.racing for other in race.cars] == [True, False, True, True]
    assert (race.question.car.name, race.question.purpose) == ("C", "collision")


def test_the_weather_roll_cant_be_dodged_by_retiring():
    race = position(car("L1", 5), weather="changeable", log=[*turn(5, 20, "L21"), {"die": 9}])
    with pytest.raises(IllegalAnswerError, match="waiting for a “die”"):
        race.answer(RETIRE)


def test_standings_are_finishers_then_racers_then_those_out_by_distance():
    cars = [car("L30", 1), car("L20", 1, lap=2), car("L160", 1, lap=2), car("L5", 1), car("L159", 2, lap=2)]
    race = position(*cars, log=[*turn(1, 1, "L1"), *turn(2, 4, "L1"), RETIRE, RETIRE])
    assert [(each.name, each.status, each.place) for each in race.standings] == [
        ("C", "finished", 1),
        ("E", "finished", 2),
        ("D", "racing", None),
        ("B", "out", None),
        ("A", "out", None),
    ]
