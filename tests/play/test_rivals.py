from collections import Counter
from itertools import pairwise

import pytest

from formulade.bots.roster import LEVELS
from formulade.play.rivals import CAST, COLOURS, field_of, field_round
from formulade.play.setup import Seat, default_seats

ADA = Seat(name="Ada", colour=COLOURS[0])


def test_no_two_rivals_share_a_name():
    assert len({rival.name for rival in CAST.values()}) == len(COLOURS) * len(LEVELS)


@pytest.mark.parametrize(
    ("level", "mix"),
    [
        ("rookie", {"rookie": 6, "amateur": 3}),
        ("club", {"amateur": 3, "club": 3, "pro": 3}),
        ("legend", {"champion": 3, "legend": 6}),
    ],
)
def test_a_field_is_round_its_level(level, mix):
    assert Counter(rival.driver for rival in field_round(level, [ADA])) == mix


def test_most_rivals_stay_from_one_level_to_the_next():
    fields = [set(field_round(level, [ADA])) for level in LEVELS]
    assert [len(lower & higher) for lower, higher in pairwise(fields)] == [6] * 5


@pytest.mark.parametrize("level", LEVELS)
def test_every_level_can_fill_a_grid(level):
    assert [rival.driver for rival in field_of([level] * 10, [ADA])] == [level] * 9


@pytest.mark.parametrize(("colour", "kept_out"), [("#1f6fe5", "#1f6fe5"), ("#ffff00", "#ffd21f")])
def test_a_person_keeps_out_the_colour_most_like_theirs(colour, kept_out):
    _, *field = default_seats("Ada", colour)
    assert {seat.colour for seat in field} == set(COLOURS) - {kept_out}
    assert all(CAST[seat.colour, seat.driver].name == seat.name for seat in field)


@pytest.mark.parametrize("name", ["Moreau", "MOREAU."])
def test_another_steps_in_for_a_persons_namesake(name):
    yellow = default_seats(name)[2]
    assert (yellow.name, yellow.driver) == ("Pruitt", "rookie")
