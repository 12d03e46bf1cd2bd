from tests.web.online import Guest
from tests.web.test_lobby import BUILD
from tests.web.test_seasons import Organiser, plan


def test_a_handicap_is_shown_before_the_round_and_reaches_its_race(client):
    drivers = plan("person")["drivers"]
    drivers[0]["build"], drivers[2]["points"] = BUILD, 22
    club = Organiser.of_plan(client, drivers=drivers, handicap=2)
    rounds = f"/api/seasons/{club.id}/rounds"
    placings = [{"driver": each["name"], "position": n} for n, each in enumerate(drivers, 1)]
    assert client.put(f"{rounds}/1/result", json={"placings": placings}).is_success
    for shown in ("Ada: <strong>18<", "Bruno: <strong>19<", "Cleo: <strong>22<", "scaled to fit"):
        assert shown in club.page()
    assert client.post(f"{rounds}/2/race", json={}).is_success
    race = Guest(client, club.season.round(2).tables[0].race)
    assert [sum(race.car(seat)["build"].values()) for seat in range(3)] == [18, 19, 22]
    assert (race.prompt["kind"], race.prompt["seat"]) == ("build", 0)
    assert club.season.drivers[0].build == BUILD
