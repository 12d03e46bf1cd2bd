"""Leagues' own ways of counting, each with a value worked out by hand."""

import itertools
import random

import pytest

from formulade.championship.all_time import all_time_table
from formulade.championship.model import Championship, Placing, Round, RoundTable
from formulade.championship.results import Result, Scoring, check_results
from formulade.championship.standings import driver_table, team_table
from formulade.championship.tables import Tables
from formulade.errors import BadFileError
from tests.championship.test_standings import races

TEAMS = {"A": "Red", "B": "Red", "C": "Blue", "D": "Blue"}


def points(table):
    return {line.name: line.points for line in table}


def table_of(order, name="A", pole=None):
    """A driver in lower case went out."""
    placings = [
        Placing(driver=d.upper(), team=TEAMS[d.upper()], position="DNF" if d.islower() else n)
        for n, d in enumerate(order, 1)
    ]
    return RoundTable(name=name, placings=placings, pole=pole)


def raced(order="", pole=None, **own):
    return Round(name="?", tables=[table_of(order, pole=pole)], **own)


def tables(*rounds, **scoring):
    drivers = [{"name": name, "team": team, "colour": "#e0262d"} for name, team in TEAMS.items()]
    named = [round_.model_copy(update={"name": f"R{n}"}) for n, round_ in enumerate(rounds, 1)]
    return Tables(Championship(name="Club", drivers=drivers, rounds=named, scoring=Scoring(**scoring)))


def test_drivers_drop_their_worst_rounds_and_teams_none():
    season = tables(raced("ABC"), raced("ACB"), raced("BA"), best=2)
    assert [(d.name, d.points, d.gross, set(d.dropped)) for d in season.drivers] == [
        ("A", 20, 26, {"R3"}),
        ("B", 16, 20, {"R2"}),
        ("C", 10, 10, set()),
        ("D", 0, 0, set()),
    ]
    assert points(season.teams) == {"Red": 46, "Blue": 10}
    assert season.running_totals(season.drivers[:2]) == {"A": [0, 10, 20, 20], "B": [0, 6, 10, 16]}
    assert all_time_table([season.for_all_time()])[0][:8] == ("A", 1, 3, 2, 0, 3, 0, 20)


def test_a_dropped_result_still_breaks_a_tie():
    first, second = driver_table(races("AB", "BA", "CDBA"), Scoring(best=2))[:2]
    assert (first.name, first.points, second.place, second.points) == ("B", 16, 2, 16)


def test_a_penalty_is_not_dropped_with_its_round():
    results = [*races("A", "A"), Result("R3", "A", 2, adjustment=-3)]
    (line,) = driver_table(results, Scoring(best=2))
    assert (line.points, line.gross, line.dropped) == (17, 23, {"R3"})


def test_a_round_missed_is_better_than_points_lost():
    season = tables(raced("Ba"), raced("B"), raced("Ba"), out_points=-1, best=2)
    assert points(season.drivers)["A"] == -1


def test_points_for_pole_belong_to_their_round():
    season = tables(raced("AB", pole="B"), raced("Ab", pole="B"), pole_points=1.5, best=1)
    assert (points(season.drivers)["B"], points(season.teams)["Red"]) == (7.5, 29)


def test_a_round_has_its_own_points():
    season = tables(raced("AB"), raced("BAc", points="5, 3"), out_points=1)
    assert [(d.name, d.points, d.wins) for d in season.drivers[:3]] == [
        ("A", 13, 1),
        ("B", 11, 1),
        ("C", 1, 0),
    ]


def test_a_sprint_is_no_win_and_stands_or_falls_with_the_next_round():
    sprint = raced("BAc", pole="B", points="3, 2", sprint=True)
    season = tables(raced("ACDB"), sprint, raced("CDAB"), raced("CDBA"), best=1, pole_points=1, out_points=1)
    lines = {line.name: line for line in season.drivers}
    # B has 3, then 3 + 3, then 4.
    assert (lines["B"].points, lines["B"].wins, lines["B"].dropped) == (6, 0, {"R1", "R4"})
    assert (lines["A"].points, lines["A"].dropped) == (10, {"R2", "R3", "R4"})
    assert lines["C"].scores["R2"] == 0
    figures = {
        line.name: (line.starts, line.poles, line.retirements)
        for line in all_time_table([season.for_all_time()])
    }
    assert set(figures.values()) == {(3, 0, 0)}


@pytest.mark.parametrize(
    ("positions", "shares"),
    [
        ((1, 2, 2, 4), [10, 5, 5, 3]),
        ((1, 1, 1, 4), [6.666667] * 3 + [3]),
        ((1, 6, 6, 8), [10, 0.5, 0.5, 0]),
        ((1, 1, 3, 3), [8, 8, 3.5, 3.5]),
    ],
)
def test_those_level_share_their_places(positions, shares):
    results = [
        Result("R", name, position, TEAMS[name]) for name, position in zip("ABCD", positions, strict=True)
    ]
    check_results(results)
    assert list(points(driver_table(results, Scoring())).values()) == shares
    assert points(team_table(results, Scoring()))["Red"] == pytest.approx(sum(shares[:2]))


def test_thirds_add_up_to_whole_points():
    results = [Result(race, name, 1) for race in "XYZ" for name in "ABC"]
    assert [(line.points, line.wins) for line in driver_table(results, Scoring())] == [(20, 3)] * 3


def test_a_dead_heat_takes_up_the_next_place():
    with pytest.raises(BadFileError, match="the next position must be 4"):
        check_results([Result("R", name, n) for name, n in zip("ABCD", (1, 2, 2, 3), strict=True)])


def test_each_table_has_a_winner_and_a_pole():
    round_ = Round(name="?", tables=[table_of("AC", pole="C"), table_of("BD", "B", pole="B")])
    season = tables(round_, pole_points=1)
    assert points(season.drivers) == {"B": 11, "A": 10, "C": 7, "D": 6}
    assert points(season.teams) == {"Red": 21, "Blue": 13}


def test_who_can_still_win_follows_the_rules():
    so_far = raced("AB"), raced("AB")
    assert tables(*so_far, raced()).contenders == ["A", "B"]
    # A win would only replace one of B's 6s.
    assert tables(*so_far, raced(), best=2).contenders == ["A"]
    assert tables(*so_far, raced(points="5, 3")).contenders == ["A"]
    assert tables(*so_far, raced(points="5, 3"), pole_points=4).contenders == ["A", "B"]
    assert tables(*so_far, raced(points="21")).contenders == ["A", "B", "C", "D"]


def test_only_those_still_at_a_table_can_score_in_a_round_under_way():
    waiting = RoundTable(name="B", line_up=[{"driver": name, "team": TEAMS[name]} for name in "BD"])
    season = tables(raced("ACB"), Round(name="?", tables=[table_of("Ca"), waiting]))
    # C has 16. B can reach 14, and D 10.
    assert season.contenders == ["C"]
    # Red has 14 and one car to come, and Blue 16.
    assert season.team_contenders == ["Blue", "Red"]


def test_a_team_can_win_at_two_tables():
    split = Round(name="?", tables=[table_of("A"), table_of("B", "B")])
    assert tables(split, raced()).team_contenders == ["Red", "Blue"]
    assert tables(raced("A"), raced("B"), raced()).team_contenders == ["Red"]


@pytest.mark.parametrize("seed", range(12))
def test_contenders_are_those_who_win_in_some_ending(seed):
    draw = random.Random(seed)
    scoring = {"points": (3, 1), "best": draw.choice((2, 3, None)), "pole_points": draw.choice((0, 1))}
    scoring["out_points"] = draw.choice((0, -1))
    kinds = [{}, {}, {"points": "2, 1"}, {"points": "1", "sprint": True}]
    so_far = [raced(draw.sample("ABC", 2), draw.choice("ABC"), **draw.choice(kinds)) for _ in range(5)]
    to_come = draw.choices(kinds, k=2)
    days = [
        (winner + "abcd".replace(winner.lower(), ""), pole) for winner in "ABCD" for pole in (winner, None)
    ]
    days += [("ABC", "B"), ("CB", "A")]
    champions = {
        name
        for ending in itertools.product(days, repeat=2)
        for name in tables(
            *so_far, *(raced(*day, **own) for day, own in zip(ending, to_come, strict=True)), **scoring
        ).champions
    }
    assert set(tables(*so_far, *(raced(**own) for own in to_come), **scoring).contenders) == champions
