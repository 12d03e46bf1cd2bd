from formulade import read_record, record_of
from tests.engine.positions import car, position, told, turn

RULES = {"weather_at_round_end": True}
SOUND, RAIN = {"die": 10}, {"die": 1}


def asked(race):
    return race.round, race.question.car.name, race.question.purpose or race.question.kind


def test_two_calls_in_a_round_bring_one_roll_at_its_end_by_the_first_caller():
    race = position(car("L10", 5), car("R5", 5), car("L1", 1), weather="changeable", rules=RULES)
    race = race.after([*turn(5, 20, "L30"), SOUND]).answer(SOUND)
    assert (asked(race), told(race, "weather_due")) == ((5, "B", "gear"), [{"type": "weather_due", "car": 0}])
    race = race.after([*turn(5, 20, "R25"), SOUND, SOUND, *turn(1, 1, "L2")])
    assert (asked(race), race.raining) == ((5, "A", "weather"), False)
    race = race.answer(RAIN)
    assert (asked(race), race.raining) == ((6, "A", "gear"), True)
    copy = read_record(record_of(race))
    assert (asked(copy), copy.raining, copy.table.weather_due) == ((6, "A", "gear"), True, None)


def test_a_round_with_no_call_has_no_roll():
    race = position(car("L10", 5), weather="changeable", rules=RULES).after(turn(5, 19, "L29"))
    assert asked(race) == (6, "A", "gear")


def test_a_caller_who_has_gone_out_still_rolls_unless_the_race_is_over():
    cars = car("L10", 5, wear={"engine": 1}), car("L1", 1)
    race = position(*cars, weather="changeable", rules=RULES).after([*turn(5, 20, "L30"), {"die": 1}])
    assert asked(race.after(turn(1, 1, "L2"))) == (5, "A", "weather")
    assert race.answer({"retire": True}).question is None
