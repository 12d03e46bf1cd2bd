"""Sharing those who came among tables."""

from random import Random

import pytest

from formulade.championship.model import Championship
from formulade.championship.splitting import Arrangement, WantedSplit, arranged, split
from formulade.errors import BadFileError


def league(cars, pairs=0):
    """Car "1" leads the standings, then "2". The first are paired: 1 with 2, 3 with 4."""
    names = [str(n) for n in range(1, cars + 1)]
    drivers = [
        {"name": name, "colour": "#e0262d", **({"pair": n // 2, "second": n % 2} if n < 2 * pairs else {})}
        for n, name in enumerate(names)
    ]
    raced = {"placings": [{"driver": name, "position": int(name)} for name in names]}
    rounds = [{"name": "First", "tables": [raced]}, {"name": "Second"}]
    return Championship.model_validate({"name": "Club", "drivers": drivers, "rounds": rounds}), names


def test_the_standings_give_tables_of_equal_strength():
    season, names = league(12)
    tables = split(season, 2, WantedSplit(drivers=["Newcomer", *names[::-1]]), Random(0))
    assert tables == [["1", "4", "5", "8", "9", "12", "Newcomer"], ["2", "3", "6", "7", "10", "11"]]


def test_each_lot_is_another_draw():
    season, names = league(12)
    draws = {str(split(season, 2, WantedSplit(drivers=names, by="lot"), Random(n))) for n in range(5)}
    assert len(draws) == 5


@pytest.mark.parametrize("by", ["standings", "lot"])
def test_every_split_is_even_and_can_be_saved(by):
    for cars in range(11, 32):
        for pairs in (0, 1, cars // 2 - 1, cars // 2):
            season, names = league(cars, pairs)
            tables = split(season, 2, WantedSplit(drivers=names, by=by), Random(cars))
            sizes = [len(table) for table in tables]
            assert max(sizes) - min(sizes) <= (2 if pairs > 1 else 1)
            sent = Arrangement(tables=[{"line_up": [{"driver": name} for name in t]} for t in tables])
            assert sorted(arranged(season, 2, sent).rounds[1].still_to_race) == sorted(names)


def test_one_persons_cars_cannot_be_parted():
    tables = [{"line_up": [{"driver": name} for name in table]} for table in ("13", "24")]
    with pytest.raises(BadFileError, match="1 and 2 are one person’s cars"):
        arranged(league(4, pairs=1)[0], 2, Arrangement(tables=tables))
