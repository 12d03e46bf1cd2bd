from formulade.bots.driving.driver import ComputerDriver
from formulade.circuits.lookup import built_in
from formulade.live import warm_up
from formulade.play.game import Game
from formulade.play.setup import Setup
from tests.savings import if_there_is_room
from tests.web.racing import Player

OWN = {"tyres": 5, "brakes": 4, "fuel": 3, "chassis": 3, "engine": 3, "suspension": 2}


def plan(*drivers, **fields):
    seats = [{"name": str(n), "colour": "#e0262d", "driver": driver} for n, driver in enumerate(drivers)]
    return {"circuit": "monza", "seats": seats, **fields}


def test_a_champion_gets_its_own_build_unless_given_one_or_cars_are_stock(client):
    race = plan("person", "pro", "champion", "champion")
    race["seats"][3]["build"] = OWN
    person, pro, champion, given = (
        entry["build"] for entry in Player.of_setup(client, race).update["entries"]
    )
    assert (person, pro, given) == (None, None, OWN)
    assert champion["tyres"] == 8
    stock = Player.of_setup(client, plan("champion", "person", rules={"stock_only": True}))
    assert stock.update["entries"][0]["build"] is None


def test_a_bad_plan_is_refused(client, monkeypatch):
    monkeypatch.setattr(warm_up, "_if_there_is_room", if_there_is_room)
    assert "not a computer driver" in client.post("/api/bots/prepare", json=plan("senna")).json()["error"]
    assert client.post("/api/bots/prepare", json=plan("pro", laps=11)).status_code == 422
    assert client.post("/api/bots/prepare", json=plan("person", "pro")).status_code == 202


def test_plans_that_are_overtaken_are_dropped(monkeypatch):
    next_race, monza, seen = warm_up.NextRace(), built_in("monza"), []

    def work(game, wanted):
        if not seen:
            for laps in (2, 3):
                next_race.prepare(monza, Setup(**plan("pro", laps=laps)))
        seen.append((game.weekend.setup.laps, wanted()))

    monkeypatch.setattr(warm_up, "prepare_bots", work)
    next_race.prepare(monza, Setup(**plan("pro", laps=1)))
    assert seen == [(1, False), (3, True)]


def test_a_legend_has_the_peoples_cars_studied_too(monkeypatch):
    def studied(bot):
        builds, race = [], plan("person", bot)
        race["seats"][0]["build"] = OWN
        monkeypatch.setattr(ComputerDriver, "prepare_car", lambda *given: builds.append(given[4]))
        warm_up.prepare_bots(Game.begin(built_in("monza"), Setup(**race), seed=""))
        return builds

    assert OWN in studied("legend")
    assert OWN not in studied("champion")
