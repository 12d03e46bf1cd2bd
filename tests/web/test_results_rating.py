"""The results rating: how it moves, when it is stored, and who sees it."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from formulade.library.rated_drivers import RatedDriver
from formulade.library.results_ratings import FIRST_RATING, SETTLED_AFTER, is_provisional, rate_results
from formulade.store.database import writing
from formulade.store.profiles import Profiles
from formulade.store.results_ratings import RatedResults
from tests.web.online import Guest, asked
from tests.web.racing import Player, set_up
from tests.web.rated import among, live, play_until_round, retire_all


def rate(database, **places):
    with writing(database) as db:
        rate_results(db, None, "Monza", [RatedDriver(who, [0], [], own) for who, own in places.items()])
    return RatedResults(database).latest(places)


def changes(player):
    return player.client.get(f"{player.path}/results-ratings").json()


@pytest.fixture
def finished(client, stranger):
    players = among(client, stranger(), stranger())
    play_until_round(players, 2)
    retire_all(players)
    return players


def test_people_are_ranked_as_the_engine_ranks_their_cars_and_the_rating_outlives_the_race(
    finished, database
):
    race, shown = live(finished[0]), changes(finished[1])
    assert [row["seat"] for row in shown] == [car.seat for car in race.game.weekend.race.standings]
    assert shown[0]["change"] > shown[1]["change"] > shown[2]["change"]
    assert all(row["rating"] == FIRST_RATING + row["change"] and row["provisional"] for row in shown)
    assert finished[0].client.delete(finished[0].path).status_code == 204
    kept = RatedResults(database).latest(race.holders)
    assert [(each.race, each.number) for each in kept.values()] == [(None, 1)] * 3
    section = finished[shown[0]["seat"]].client.get("/me").text.partition('id="results-rating"')[2]
    assert f"{shown[0]['rating']} <span" in section
    assert f"/races/{finished[0].id}" not in section


def test_one_person_or_one_screen_or_a_race_with_help_gives_none(client, stranger):
    alone = [Player.of_setup(client, set_up("Ada", "Bruno", grid="given"))]
    helped = among(client, stranger())
    helped[1].send("unrate")
    for players in (alone, helped):
        retire_all(players)
        assert players[0].update["over"]
        assert changes(players[0]) == []


def test_a_finish_is_not_stored_without_its_ratings(client, stranger, monkeypatch):
    players = among(client, stranger())
    asked(*players).answer(retire=True)
    last = asked(*players)
    with monkeypatch.context() as patch:
        patch.setattr(RatedResults, "add", lambda *_: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            last.answer(retire=True)
    assert not last.stored()["over"]
    last.answer(retire=True)
    assert len(changes(last)) == 2


def test_a_win_over_the_strong_is_worth_more_and_a_rating_settles(database):
    for _ in range(SETTLED_AFTER):
        known = rate(database, strong=[1], weak=[2])
    assert not is_provisional(known["strong"])
    upset, usual = rate(database, a=[1], strong=[2]), rate(database, b=[1], weak=[2])
    assert upset["a"].change > usual["b"].change > 0 > upset["strong"].change


def test_two_cars_count_by_their_mean_place_and_equals_tie(database):
    results = rate(database, a=[1, 6], b=[3], c=[2, 5], d=[11], e=[11])
    assert [results[who].place for who in "abcde"] == [2, 1, 3, 4, 4]
    assert results["d"].change == results["e"].change < 0


def test_races_that_end_at_once_are_rated_one_after_another(database):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: rate(database, **{"ada": [1], f"rival {n}": [2]}), range(8)))
    history = RatedResults(database).of_person("ada", 10)
    assert [each.number for each in history] == [*range(8, 0, -1)]
    assert FIRST_RATING + sum(each.change for each in history) == round(history[0].mu)


def test_only_members_see_members_and_nobody_sees_a_stranger(finished, database, stranger):
    host, guest, outsider = finished
    for person, name in zip(live(host).holders, ("Ada", "<b>Bruno"), strict=False):
        Profiles(database).admit(person, lambda _, name=name: name)
    assert changes(Guest(stranger(), host.id)) == []
    assert outsider.client.get("/club").status_code == 403
    table = guest.client.get("/club").text.partition('id="ratings"')[2].partition("</table>")[0]
    by_result = [("Ada", "&lt;b&gt;Bruno")[row["seat"]] for row in changes(host) if row["seat"] < 2]
    assert re.findall(r'translate="no">(.*?)</span>', table) == by_result
    assert table.count('class="provisional"') >= 2


@pytest.mark.slow
def test_openskill_is_loaded_only_when_a_race_is_rated():
    check = "import sys, formulade.library.race_endings; sys.exit('openskill' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
