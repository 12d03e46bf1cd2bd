import pytest

from formulade.circuits.lookup import built_in
from formulade.store.documents import MOST_OWNED
from tests.web.racing import Player, mid_race, set_up


def explained(client, **rules):
    return client.post("/api/rules", json=rules).json()


def texts(client, **rules):
    return [each["text"] for each in explained(client, **rules)["differences"]]


def test_the_default_rules_differ_in_nothing(client):
    facts = explained(client)
    assert (facts["differences"], facts["unused"]) == ([], [])
    assert facts["stock"] == {"tyres": 6, "brakes": 3, "fuel": 3, "chassis": 3, "engine": 3, "suspension": 2}
    assert texts(client, points=20, grid_roll="lowest") == []


def test_builds_follow_the_book_and_the_points(client):
    facts = explained(client, book="formula-d", points=30)
    limits = facts["limits"]
    assert sum(facts["stock"].values()) == limits["points"] == 30
    assert (limits["most"]["tyres"], limits["most"]["brakes"], limits["fixed"]) == (14, 7, False)
    assert explained(client, stock_only=True)["limits"]["fixed"]


def test_the_beginners_book_has_a_pool_and_no_use_for_some_options(client):
    facts = explained(client, book="formula-d-basic")
    assert (facts["stock"], facts["limits"]["fixed"]) == ({"pool": 18}, True)
    assert facts["unused"] == [
        "weather",
        "compounds",
        "slipstream",
        "stock_only",
        "emergency_braking",
        "wreck_debris",
        "build_after_weather",
        "weather_at_round_end",
    ]
    unused = {"slipstream": True, "compounds": True, "stock_only": True}
    assert explained(client, book="formula-d-basic", **unused) == facts


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ({"points": 24}, "24 points, not 20"),
        ({"stock_only": True}, "stock car"),
        ({"home_tyres": 2}, "tyres get +2"),
        ({"slipstream": "once"}, "one tow a turn"),
        ({"slipstream": True}, "may earn another"),
        ({"compounds": True}, "hard, soft or wet"),
        ({"pit_gear": 4}, "gear 4 or lower"),
        ({"emergency_braking": True}, "same as an emergency stop"),
        ({"wreck_debris": True}, "leaves debris"),
        ({"redline": True}, "an engine point buys"),
        ({"forgiving": True}, "keeps its last point"),
        ({"grid_roll": "highest"}, "highest roll is on pole"),
    ],
)
def test_each_house_rule_is_one_difference(client, rule, words):
    (text,) = texts(client, **rule)
    assert words in text


def test_the_risks_are_worded_for_the_weather_that_the_book_has(client):
    collision = "A collision test does damage on {}, instead of 1."
    assert collision.format("1 (1–2 in the rain)") in texts(client, book="formula-d")
    assert collision.format("1–4") in texts(client, book="formula-d-basic")
    assert not any("rain" in text for text in texts(client, book="formula-d-basic"))


def test_impossible_rules_are_refused_with_the_reason(client):
    assert "at least 6 points" in explained(client, points=5)["error"]
    assert "“pit_gear” must be at most 6" in explained(client, pit_gear=7)["error"]


def test_a_race_has_a_page_of_its_differences(client):
    usual = Player.of_setup(client, set_up("Ada", "Bruno"))
    assert "follows the default rules" in client.get(f"/races/{usual.id}/rules").text
    opened = Player.of_record(client, mid_race(rules={"book": "formula-d", "pit_gear": 3}))
    text = client.get(f"/races/{opened.id}/rules").text
    assert "only short stops" in text
    assert "gear 3 or lower" in text
    assert client.get("/races/none/rules").status_code == 404


def test_a_redlined_move_is_marked_in_the_prompt(client):
    player = Player.of_record(client, mid_race(rules={"redline": True}))
    player.answer(gear=1)
    options = player.prompt["options"]
    assert {option["redlined"] for option in options} == {True, False}
    assert all(option["redlined"] == ("engine" in option["cost"]) for option in options)


def test_spinning_again_costs_nothing_but_is_not_offered_as_free(client):
    cells = built_in("monza").cells.values()
    last = (cell for cell in cells if cell.corner and cell.corner.stops == 1 and not cell.ahead.corner)
    record = mid_race(rules={"book": "formula-d"}, own_dice=True)
    record["cars"][0].update(cell=next(cell for cell in last if len(cell.next) > 1).id, wear={"tyres": 0})
    player = Player.of_record(client, record)
    player.answer(gear=1)
    player.answer(die=2)
    overshoots = [option for option in player.prompt["options"] if option["overshoot"]]
    assert overshoots
    assert all(each["spins"] and not each["free"] and "tyres" not in each["cost"] for each in overshoots)


def save(client, name, **rules):
    return client.post("/api/presets", json={"name": name, "options": {"grid": "timed", "rules": rules}})


def test_presets_are_saved_overwritten_and_deleted(client, new_client):
    league = save(client, "Our league", redline=True).json()
    save(client, "kids", forgiving=True)
    changed = {"name": "Our League", "options": {"rules": {"pit_gear": 4}}}
    assert client.put(f"/api/presets/{league['id']}", json=changed).status_code == 200

    kids, stored = new_client().get("/api/presets").json()
    assert (kids["name"], kids["options"]["grid"], stored["name"]) == ("kids", "timed", "Our League")
    assert (stored["options"]["rules"]["pit_gear"], stored["options"]["rules"]["redline"]) == (4, False)

    client.delete(f"/api/presets/{league['id']}")
    assert client.get("/api/presets").json() == [kids]
    assert client.put(f"/api/presets/{league['id']}", json=changed).status_code == 404


def test_a_bad_preset_is_refused_and_loses_nothing(client, monkeypatch):
    first = save(client, "Club", redline=True).json()
    assert "already a preset" in save(client, " club ").json()["error"]
    assert "“name”" in save(client, " ").json()["error"]
    assert "at least 6 points" in save(client, "Tiny", points=2).json()["error"]
    renamed = client.put(f"/api/presets/{first['id']}", json={"name": "Other", "options": {}})
    assert "keeps its name" in renamed.json()["error"]
    monkeypatch.setitem(MOST_OWNED, "preset", 1)
    assert "Delete one first" in save(client, "Second").json()["error"]
    assert client.get("/api/presets").json() == [first]
