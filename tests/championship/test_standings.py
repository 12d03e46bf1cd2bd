import itertools
import random

import pytest

from formulade.championship.all_time import AllTimeLine, SeasonResults, all_time_table
from formulade.championship.points import BestRounds, scores_of
from formulade.championship.results import Result, Scoring, check_results, parse_points
from formulade.championship.standings import driver_table, team_table
from formulade.championship.title import RaceToCome, contenders
from formulade.errors import BadFileError


def races(*orders):
    return [
        Result(f"R{race}", driver, place)
        for race, order in enumerate(orders, 1)
        for place, driver in enumerate(order, 1)
    ]


def still_in(table, races_left, scoring, cars=1):
    to_come = [
        RaceToCome(f"L{n}", scoring, False, {line.name: [cars] for line in table}) for n in range(races_left)
    ]
    return contenders(table, to_come, BestRounds({}, None))


def brief(table):
    return [(line.place, line.name, line.points) for line in table]


def test_a_line_has_the_points_of_each_race_entered():
    first, second, third = driver_table(races("ABC", "BA", "A"), Scoring())
    assert (first.points, first.wins, first.podiums, first.scores) == (
        26,
        2,
        3,
        {"R1": 10, "R2": 6, "R3": 10},
    )
    assert (second.points, second.wins, second.podiums, second.scores) == (16, 1, 2, {"R1": 6, "R2": 10})
    assert (third.points, third.wins, third.podiums, third.scores) == (4, 0, 1, {"R1": 4})


@pytest.mark.parametrize(
    ("better", "worse"),
    [((1, "DNF"), (2, 3)), ((1, 7), (8, 1)), ((9, 14), (15, 9)), ((9, 20), ("NC", 9)), ((12,), (13, 13, 13))],
)
def test_countback_runs_through_every_classified_place(better, worse):
    results = [
        Result(f"R{n}", name, position)
        for name, positions in (("A", worse), ("Z", better))
        for n, position in enumerate(positions)
    ]
    first, second = driver_table(results, Scoring())
    assert (first.name, second.place, first.points) == ("Z", 2, second.points)


def test_a_dead_tie_shares_its_place_and_entrants_are_listed():
    table = driver_table(races("BAC", "ABC"), Scoring(), entrants=["E", "D", "A"])
    assert brief(table) == [(1, "A", 16), (1, "B", 16), (3, "C", 8), (4, "D", 0), (4, "E", 0)]


def test_only_a_car_that_goes_out_has_the_points_for_it():
    scoring = Scoring((9, 6), out_points=1)
    positions = (1, 2, 3, "DNF", "NC", "DSQ", "DNS", "DNQ")
    assert scores_of([Result("R", "A", p) for p in positions], scoring) == [9, 6, 0, 1, 0, 0, 0, 0]
    assert driver_table([Result("R", "A", "DSQ", adjustment=-2.5)], scoring)[0].points == -2.5


def test_points_have_no_float_dust():
    results = [Result(f"R{n}", "A", "DNF", adjustment=0.1) for n in range(30)]
    assert repr(driver_table(results, Scoring())[0].points) == "3"
    assert repr(driver_table(results[:3], Scoring())[0].points) == "0.3"


def test_points_stay_with_the_team_that_they_were_won_for():
    results = [
        Result("R1", "A", 1, "Red"),
        Result("R1", "B", 2, "Red", -1),
        Result("R2", "A", 1, "Blue"),
        Result("R2", "B", 2),
    ]
    table = team_table(results, Scoring(), ["Green"])
    assert brief(table) == [(1, "Red", 15), (2, "Blue", 10), (3, "Green", 0)]
    assert (table[0].scores, table[0].adjustments) == ({"R1": 16}, {"R1": -1})


def test_a_driver_who_can_only_draw_level_needs_the_countback():
    behind_on_wins = driver_table([*races("AB", "AB"), Result("R2", "C", 3, adjustment=6)], Scoring())
    assert still_in(behind_on_wins, 1, Scoring()) == ["A", "B"]
    ahead_on_wins = driver_table(races("BA", "CDA"), Scoring(), ["E"])
    assert still_in(ahead_on_wins, 0, Scoring()) == ["B", "C"]
    assert still_in(ahead_on_wins, 1, Scoring()) == ["B", "C", "A", "D", "E"]
    assert still_in([], 3, Scoring()) == []


@pytest.mark.parametrize("cars", [1, 2])
@pytest.mark.parametrize("scoring", [Scoring((2, 1)), Scoring((1, 1), 1), Scoring((1, 3)), Scoring((1,), 2)])
def test_contenders_are_those_who_win_in_some_ending(scoring, cars):
    draw = random.Random(3)
    days = [
        day
        for day in itertools.combinations_with_replacement((1, 2, 3, "DNF", "DNS"), cars)
        if all(isinstance(p, str) or day.count(p) == 1 for p in day)
    ]
    for _ in range(25):
        so_far = races(*(draw.sample("ABCD", 3) for _ in range(draw.randint(2, 9))))
        table = driver_table(so_far, scoring)
        champions = {
            line.name
            for hopeful in table
            for day in days
            for line in driver_table(so_far + [Result("Last", hopeful.name, p) for p in day], scoring)
            if line.place == 1
        }
        assert set(still_in(table, 1, scoring, cars)) == champions


def test_the_all_time_table_adds_up_seasons_and_only_a_complete_one_has_a_title():
    first = [*races("AB", "A"), Result("R2", "B", "DNF"), Result("R2", "C", "DNQ")]
    first = [result._replace(pole=result.driver == "B") for result in first]
    second = [*races("b"), Result("R1", "A", "DSQ", adjustment=-0.5, pole=True)]
    seasons = [
        SeasonResults(first, Scoring(), True),
        SeasonResults(second, Scoring((25,)), False),
    ]
    assert all_time_table(iter(seasons)) == [
        AllTimeLine(
            "A", seasons=2, starts=3, wins=2, poles=1, podiums=2, retirements=0, points=19.5, titles=1
        ),
        AllTimeLine("B", seasons=2, starts=3, wins=1, poles=2, podiums=2, retirements=1, points=31, titles=0),
        AllTimeLine("C", seasons=1, starts=0, wins=0, poles=0, podiums=0, retirements=0, points=0, titles=0),
    ]


def test_results_that_contradict_each_other_are_refused():
    results = [*races("AB", "BA"), Result("R1", "C", "DNF"), Result("R1", "D", "DNF")]
    check_results(results)
    with pytest.raises(BadFileError, match="B and E both have position 1 in “R2”"):
        check_results([*results, Result("R2", "E", 1)])
    with pytest.raises(BadFileError, match="C appears twice in “R1”"):
        check_results([*results, Result("R1", "C", 3)])


@pytest.mark.parametrize(
    "text", ["9,6,4.5", " 9, 6, 4.5,", "9-6-4.5", "9–6–4,5", "9 6 4,5", "9; 6; 4,5", "9.0,6 ,4.5"]
)
def test_a_points_table_may_be_written_in_many_ways(text):
    assert repr(parse_points(text)) == "(9, 6, 4.5)"


@pytest.mark.parametrize("text", ["", "9,,6", "9,x", "9,-1", "nan", "1e9", "9" * 400, "1," * 1001])
def test_a_bad_points_table_is_refused(text):
    with pytest.raises(BadFileError, match="points"):
        parse_points(text)
