import random
import re

import pytest

from formulade.engine.rulebook import Rules
from formulade.language import language
from formulade.records.writer import rules_document
from formulade.web.cards import chapters
from tests.engine.mixes import random_rules
from tests.web.racing import Player, mid_race, set_up


def cards(**rules):
    return {card.topic: card for each in chapters(Rules(**rules), language("en")) for card in each.cards}


def said(topic, **rules):
    return " ".join(cards(**rules)[topic].lines)


def test_the_figures_follow_the_rules_in_force():
    assert cards()["blocking"].table[1:] == [["Brakes", 1, 2, 3, 3, 3, 3], ["Tyres", 0, 0, 0, 1, 2, 3]]
    assert cards(book="formula-d")["braking"].table == cards()["blocking"].table
    assert not cards(book="formula-d", emergency_braking=False)["braking"].table
    assert "unless it retired" in said("debris", book="formula-d")
    assert "unless it retired" not in said("debris")
    assert cards()["skipping"].table[3] == [3, "Fuel −1, Brakes −1, Engine −1"]
    assert cards(book="formula-d-basic")["skipping"].table[3] == [3, "Wear points −3"]
    assert "On 1: Chassis −1." in said("collision")
    assert "On 1 (1–2 in the rain): Chassis −1." in said("collision", book="formula-d")
    assert "On 17–20 you fly off 4 cells" in said("start", book="formula-d-basic")
    assert "gear 3 or lower" in said("pits", pit_gear=3)
    assert ["Soft, lap 3+", "×3, roll\xa0−1", "×3, slide\xa03"] in cards()["compounds"].table
    assert ["Wet, lap 3+", "×3", "×1, slide\xa01"] in cards(book="formula-d")["compounds"].table
    assert "when the round ends" in said("weather", weather_at_round_end=True)
    assert "stock car" in said("qualifying", build_after_weather=True)
    assert cards(points=40)["tyres"].figures == {"full": 12}
    assert not {"tyres", "debris", "weather", "slipstream"} & set(cards(book="formula-d-basic"))


def test_the_lines_that_are_printed_stand_without_the_rest_of_their_card():
    assert "Score 1 for each roll" in said("qualifying")
    assert "an overshoot puts you out" in said("spin")
    assert "puts you out" not in said("spin", book="formula-d")
    assert "puts you out" not in said("spin", book="formula-d-basic", forgiving=True)


@pytest.mark.parametrize("seed", range(6))
def test_every_card_of_a_race_has_a_diagram(client, seed):
    rules = {**random_rules(random.Random(seed)), "qualifying": False}
    race = Player.of_setup(client, set_up("Ada", "Bruno", rules=rules))
    page = client.get(f"/races/{race.id}/rules").text
    drawn = re.findall(r'id="rule-([\w-]+)".*?<svg class="diagram"[^>]*>(.*?)</svg>', page, re.DOTALL)
    assert [topic for topic, picture in drawn if picture.strip()] == list(cards(**rules))


def test_a_summary_has_only_what_is_in_force(client):
    race = Player.of_setup(client, set_up("Ada", "Bruno", rules={"redline": True}))
    text = client.get(f"/races/{race.id}/rules/summary").text
    assert "buys one more cell" in text
    assert not any(words in text for words in ("Slipstream", "your box", "Timed qualifying"))
    text = client.get("/how-to-play/summary?slipstream=once&points=40&pit_gear=").text
    assert "one tow a turn" in text
    assert "Tyres 12." in text
    assert "buys one more cell" not in text


@pytest.mark.parametrize(
    "query", ["book=chess", "points=3", "points=many", f"pit_gear={'9' * 5000}"], ids=len
)
def test_a_summary_of_impossible_rules_is_refused(client, query):
    assert client.get(f"/how-to-play/summary?{query}").status_code == 422


def test_the_reasons_are_those_of_the_move_being_asked(client):
    player = Player.of_record(client, mid_race())
    assert client.get(f"{player.path}/reasons").json() == {}
    player.answer(gear=3)
    found = client.get(f"{player.path}/reasons").json()
    assert found[player.car(1)["cell"]]["why"] == "occupied"
    assert not set(found) & {option["move"] for option in player.prompt["options"]}


def test_the_summary_lets_every_rule_be_chosen(client):
    fields = re.findall(r'<(?:select|input)[^>]* name="(\w+)"', client.get("/how-to-play/summary").text)
    assert set(rules_document(Rules())) - set(fields) == {"qualifying"}
