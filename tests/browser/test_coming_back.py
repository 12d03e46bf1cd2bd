"""A solo player over two days: the daily challenge, a career, and a puzzle made from her own mistake."""

import time
from itertools import count
from types import SimpleNamespace
from urllib.parse import urlsplit

import httpx
import pytest
from playwright.sync_api import expect

from formulade.bots.roster import make_bot
from formulade.library.puzzles import Puzzles
from formulade.play.challenge import Conditions
from formulade.store.database import open_database
from formulade.web.startup.app import make_app
from tests.browser.in_process import served
from tests.browser.screen import give_name, until
from tests.web.racing import Player

DAY = 24 * 3600


@pytest.fixture
def server(tmp_path, monkeypatch):
    """With the same dice in every run, and a clock that starts at noon and that `wait` moves on."""
    passed, seeds = [DAY * 3 // 2 - int(time.time()) % DAY], (f"{n:064x}" for n in count())
    clock = SimpleNamespace(time_ns=lambda: time.time_ns() + sum(passed) * 10**9)
    monkeypatch.setattr("formulade.live.race.time", clock)
    for module in ("races", "daily"):
        monkeypatch.setattr(f"formulade.live.{module}.new_seed", lambda: next(seeds))
    # So that only the Rookie Cup's circuits are solved.
    monkeypatch.setattr("formulade.web.routes.career.prepare_round", lambda *_: None)
    monkeypatch.setattr("formulade.play.challenge.conditions_on", lambda _: Conditions("monza", "sun"))
    app = make_app(database := open_database(tmp_path))
    with served(app, races=app.state.races, database=database, wait=passed.append) as running:
        yield running
    database.dispose()


def drive(screen, server, dawdles_in=None):
    """The race on screen, to its end. The first answer is clicked, and the rest go through the API.

    She drives as `champion` would, except that she may take the lowest gear in one round.
    """
    page, bot = screen.page, make_bot("champion")
    page.wait_for_url("/races/*")
    screen.waiting()
    screen.click_an_answer()
    screen.answer_taken()
    address = urlsplit(page.url).path
    # A page that is left open would act out every turn.
    page.goto("about:blank")
    cookies = {cookie["name"]: cookie["value"] for cookie in page.context.cookies()}
    with httpx.Client(base_url=server.url, cookies=cookies, timeout=None) as client:
        ada = Player(client, httpx.Response(201, json={"id": address.rpartition("/")[2]}))
        until(lambda: ada.look() or ada.prompt)
        while ada.prompt:
            track = server.races.game(ada.id).weekend.on_track
            if ada.prompt["kind"] == "gear" and track.round == dawdles_in:
                ada.answer(gear=min(option["gear"] for option in ada.prompt["options"]))
            else:
                ada.answer(**bot.answer(track))
        ada.watch_to_the_end()
    page.goto(address)
    assert screen.waiting() == "over"
    return server.races.get(ada.id)


def test_two_days_of_challenges_a_puzzle_from_her_own_mistake_and_promotion(screen, server):
    page = screen.page

    def press(name, role="button"):
        page.get_by_role(role, name=name, exact=True).click()

    page.goto("/daily")
    press("Drive today’s lap")
    give_name(page, "Ada")
    drive(screen, server)
    press("The day’s table", "link")
    expect(page.locator("#days-table tr.own")).to_contain_text("Ada")
    expect(page.locator("#drive")).to_have_count(0)

    page.goto("/")
    expect(page.get_by_text("Finish the season in the top 3 to go up to the Amateur Cup.")).to_be_visible()
    press("Start your career")
    first_round = drive(screen, server, dawdles_in=2)

    server.wait(DAY)
    page.goto("/")
    expect(page.get_by_role("heading", name="Welcome back, Ada")).to_be_visible()
    page.get_by_text("Take the challenge").click()
    press("Drive today’s lap")
    drive(screen, server)
    press("The day’s table", "link")
    assert "2 days in a row" in page.input_value("#line")

    puzzles = Puzzles(server.database, first_round.owner)
    mistake = puzzles.get(until(lambda: puzzles.progress().due)[0])
    assert (mistake.position.round, mistake.mistake) == (2, {"gear": 1})
    page.goto("/")
    press("Solve a puzzle", "link")
    expect(page.locator("#puzzle-title")).to_have_text("From a race of yours")
    page.click(f'.gear[data-gear="{mistake.right[0]["gear"]}"]')
    expect(page.locator("#subline")).to_contain_text("You have put this mistake right.")

    page.goto("/")
    press("Next round")
    drive(screen, server)
    with page.expect_navigation():
        press("Next round")
    drive(screen, server)
    press("Final standings", "link")
    expect(page.get_by_role("heading", name="Promoted!")).to_be_visible()
    expect(page.locator("#drivers .own.going-up")).to_contain_text("Ada")
    expect(page.locator("#ladder [aria-current]")).to_contain_text("Amateur Cup")
    expect(page.get_by_role("button", name="Start the Amateur Cup")).to_be_enabled()
