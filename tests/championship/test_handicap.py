import pytest

from formulade import BadFileError
from formulade.championship.handicap import allowances
from formulade.championship.model import Championship, Placing
from formulade.championship.plan import Plan, plan_of, planned
from formulade.championship.rounds import race_setup, usual_line_up

RUBBER = {"tyres": 9, "brakes": 2, "fuel": 1, "chassis": 3, "engine": 3, "suspension": 2}


def season(handicap=3, ada=None, rules=None):
    """After one round: Ada, Bruno, Carla and Dino, and Elsa out."""
    drivers = [{"name": name, "colour": "#e0262d"} for name in ("Elsa", "Dino", "Carla", "Bruno", "Ada")]
    drivers[-1] |= ada or {}
    rounds = [{"name": name, "circuit": "monza"} for name in ("One", "Two")]
    plan = Plan(
        name="Club", drivers=drivers, rounds=rounds, handicap=handicap, options={"rules": rules or {}}
    )
    order = {"Ada": 1, "Bruno": 2, "Carla": 3, "Dino": 4, "Elsa": "DNF"}
    placings = [Placing(driver=name, position=place) for name, place in order.items()]
    return planned(plan).with_table(1, "A", placings=placings)


def ada_in_round_two(club):
    return race_setup(club, "id", 2, usual_line_up(club)).seats[-1]


@pytest.mark.parametrize(
    ("club", "points"),
    [
        (season(), [17, 18, 19, 20, 20]),
        (season(0), [20, 20, 20, 20, 20]),
        (season(6), [14, 15, 16, 17, 20]),
        (season(ada={"points": 24}), [21, 18, 19, 20, 20]),
        (season(rules={"points": 7}), [6, 6, 6, 7, 7]),
        (season(rules={"book": "formula-d-basic"}), [15, 16, 17, 18, 18]),
    ],
)
def test_the_leader_gives_up_most_and_each_place_after_one_less(club, points):
    assert [each.points for each in allowances(club, 2)] == points


def test_a_rounds_own_results_do_not_change_its_handicap():
    assert {each.points for each in allowances(season(), 1)} == {20}


def test_a_saved_build_is_scaled_for_the_round_and_kept_for_later():
    club = season(ada={"build": RUBBER})
    ada = ada_in_round_two(club)
    assert (ada.points, ada.refitted, list(ada.build.values())) == (17, True, [8, 2, 1, 2, 2, 2])
    assert club.drivers[-1].build == RUBBER
    ada = ada_in_round_two(season(0, {"build": RUBBER}))
    assert (ada.points, ada.refitted, ada.build) == (None, False, RUBBER)


@pytest.mark.parametrize(
    "rules", [{"stock_only": True}, {"book": "formula-d-basic", "points": 20}, {"build_after_weather": True}]
)
def test_a_saved_build_is_set_aside_where_the_rules_have_no_use_for_it(rules):
    club = season(ada={"build": RUBBER}, rules=rules)
    assert (ada_in_round_two(club).points, ada_in_round_two(club).build) == (17, None)
    assert club.drivers[-1].build == RUBBER


def test_the_form_refuses_a_build_that_does_not_fit_the_points_set_by_hand():
    with pytest.raises(BadFileError, match="Ada’s build has 20 points; it must have 18") as refusal:
        season(ada={"build": RUBBER, "points": 18})
    assert refusal.value.values["field"] == "drivers[4].build"


def test_points_and_handicap_survive_storing_and_the_form():
    club = season(ada={"points": 24})
    again = planned(plan_of(Championship.model_validate_json(club.model_dump_json())), club)
    assert (again.handicap, again.drivers[-1].points) == (3, 24)
