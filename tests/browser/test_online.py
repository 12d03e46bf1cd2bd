"""Three players and a spectator, each in a browser of their own."""

import re
from itertools import cycle
from urllib.parse import urlsplit

from playwright.sync_api import expect

from benchmarks.clicks import sensible_answer
from tests.browser.screen import give_name, keep_two_cars, until

NAME = "<i>Carla</i>"
ASKED = 'body[data-waiting]:not([data-waiting=""], [data-waiting="others"])'
SAME_FOR_ALL = "#results :is(.podium, .classification), #results > :not(.stack)"
"""All of the results but the ratings, which are each driver's own."""


def invite_two_guests(host):
    page = host.page
    page.goto("/new")
    keep_two_cars(page)
    page.get_by_label("Who drives car 2").select_option("guest")
    page.click("#add-guest")
    page.fill('[name="laps"]', "1")
    page.select_option('[name="grid"]', "timed")
    page.get_by_role("button", name="Get the invitation").click()
    give_name(page, "Ada")
    return page.locator(".share input").input_value(), page.get_by_label("The watching link").input_value()


def join(guest, invitation, name):
    guest.page.goto(invitation)
    guest.page.get_by_label("Your name").fill(name)
    guest.page.click("#enter")
    expect(guest.page.locator("#state")).to_contain_text("You have a seat")


def take_turns(players, answers):
    """False once the race is over."""

    def asked_or_over():
        asked = next((each for each in players if each.prompt()), None)
        return asked or players[0]._from_server("?seen=1000000")["over"]

    for _ in range(answers):
        if (player := until(asked_or_over)) is True:
            return False
        player.page.wait_for_selector(ASKED, state="attached")
        player.click_an_answer()
        player.answer_taken()
    return True


def answer_unseen(players, screens, stage=None):
    """By the API, up to that stage or to the end, which the last player drives to and the others retire from.

    The pages hear it all, but laying it out would be slow.
    """
    for screen in screens:
        screen.page.evaluate("document.body.style.display = 'none'")
    race, seen = f"/api{urlsplit(players[0].page.url).path}", 0
    for player in cycle(players):
        request = player.page.request
        update = request.get(f"{race}?seen={seen}").json()
        while not (there := _has_come_to(stage, update)):
            seen = update["first"] + len(update["frames"])
            if not update["prompt"]:
                break
            answer = sensible_answer(update["prompt"]) if player is players[-1] else {"retire": True}
            reply = request.post(f"{race}/answer", data={"seen": seen, "answer": answer})
            if not reply.ok:
                break
            update = reply.json()
        if there:
            break
    for screen in screens:
        screen.page.evaluate("document.body.style.display = ''")


def _has_come_to(stage, update):
    return update["over"] or stage in [each["changes"].get("stage", "") for each in update["frames"]]


def told(screen):
    return screen.page.locator("#commentary p").all_text_contents()


def test_a_race_is_finished_through_a_dropped_connection_and_a_restart(new_screen, server, console_errors):
    host, bruno, carla, spectator = screens = [new_screen() for _ in range(4)]
    invitation, watching = invite_two_guests(host)
    join(bruno, invitation, "Bruno")
    join(carla, invitation, NAME)
    spectator.page.goto(watching)
    expect(spectator.page.locator("#seats")).to_contain_text(NAME)
    host.page.get_by_role("button", name="Start the race").click()
    for screen in screens:
        screen.page.wait_for_selector("#board")
    players = screens[:3]
    assert [player.waiting() for player in players] == ["ready"] * 3

    # All three are on their qualifying laps, and one loses the network.
    for player in players:
        take_turns([player], 3)
    bruno.page.context.set_offline(True)
    expect(bruno.page.locator("#offline")).to_be_visible()
    carla.page.get_by_label("Say something").fill("<b>ciao</b>")
    carla.page.keyboard.press("Enter")
    take_turns([host], 4)
    bruno.page.context.set_offline(False)
    expect(bruno.page.locator("#commentary .chat")).to_have_text([f"{NAME}: <b>ciao</b>"])

    answer_unseen(players, screens, "race")
    assert host.stage() == "race"
    take_turns(players, 4)
    server.restart()
    take_turns(players, 4)
    answer_unseen(players, screens)

    for screen in screens:
        screen.page.wait_for_selector('body[data-waiting="over"]', state="attached")
    results = [screen.page.locator(SAME_FOR_ALL).all_text_contents() for screen in screens]
    assert NAME in results[0][1]
    assert results[1:] == [results[0]] * 3
    # What each page pieced together from its sockets is what a fresh one reads.
    for screen in (bruno, spectator):
        pieced = told(screen)
        screen.page.reload()
        screen.waiting()
        assert len(pieced) > 20
        assert told(screen) == pieced
    console_errors[:] = [error for error in console_errors if not re.search("WebSocket|net::ERR_", error)]
