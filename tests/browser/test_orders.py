"""Orders ahead, on a phone."""

import re

import httpx
from playwright.sync_api import expect

from formulade.live.races import LiveRaces
from formulade.play.actions import EndLobby
from formulade.store.database import open_database
from formulade.store.keys import digest_of, new_token
from tests.live.test_orders import close_together


def early(phone, kind):
    phone.page.wait_for_selector(f'body[data-early="{kind}"]', state="attached")


def test_one_list_is_played_and_one_is_spoiled_through_a_restart(phone, server, console_errors, monkeypatch):
    page, token, weekend = phone.page, new_token(), close_together().game.weekend
    page.goto("/")
    holders = [digest_of(token), digest_of(page.context.cookies()[0]["value"])]
    monkeypatch.setattr("formulade.live.races.new_seed", lambda: "1")
    races = LiveRaces(database := open_database(server.data))
    race = races.create(weekend.board, weekend.setup, [EndLobby([0, 1])], owner=holders[0], holders=holders)
    database.dispose()

    def ada(**answer):
        address, key = f"{server.url}/api/races/{race}", {"Authorization": f"Bearer {token}"}
        with httpx.Client(headers=key, trust_env=False, timeout=60) as client:
            body = {"seen": len(client.get(address).json()["frames"]), "answer": answer}
            prompt = client.post(f"{address}/answer", json=body).raise_for_status().json()["prompt"]
        return prompt and [option["move"] for option in prompt["options"] if "move" in option]

    page.goto(f"/races/{race}")
    early(phone, "gear")
    page.tap('.gear[data-gear="2"]')
    early(phone, "move")
    expect(page.locator(".car.to-move")).to_have_count(1)
    first = page.locator(".wish").first.get_attribute("data-move")
    page.tap("#give-orders")
    expect(page.locator(".given")).to_contain_text("Orders for round 2")

    server.restart()
    ada(move=next(cell for cell in ada(gear=2) if cell[0] != first[0]))
    assert phone.record()["log"][5] == {"move": first}

    adas = ada(gear=1)
    early(phone, "gear")
    page.tap('.gear[data-gear="2"]')
    early(phone, "move")
    taken = next(cell for cell in adas if page.locator(f'.wish[data-move="{cell}"]').count())
    page.tap(f'.wish[data-move="{taken}"]')
    page.tap("#order-extras")
    page.get_by_role("button", name="Done").tap()
    page.tap("#give-orders")
    early(phone, "given")
    ada(move=taken)
    expect(page.locator("#subline")).to_have_text(
        "None of your cells can be played: another car is on your first choice."
    )
    assert phone.waiting() == "move"
    console_errors[:] = [error for error in console_errors if not re.search("WebSocket|net::ERR_", error)]
