"""What the race screen plays and when it keeps quiet, and what a slow server looks like."""

from playwright.sync_api import expect

from tests.browser.screen import known_as
from tests.web.racing import mid_race

_LISTEN = """
  window.heard = [];
  for (const { prototype } of [AudioScheduledSourceNode, AudioBufferSourceNode]) {
    const { start } = prototype;
    prototype.start = function (...when) {
      heard.push([this.type ?? "noise", this.frequency?.value]);
      start.apply(this, when);
    };
  }"""


def listening(new_screen, pace):
    screen = new_screen(pace=pace, muted=False)
    screen.page.add_init_script(_LISTEN)
    screen.open_record(mid_race(rival="person"))
    return screen


def heard_in_a_turn(screen, gear):
    screen.page.evaluate("heard.length = 0")
    screen.page.click(f'.gear[data-gear="{gear}"]')
    screen.page.locator(".choice").first.click()
    screen.page.wait_for_selector('body[data-waiting="gear"]', state="attached")
    return screen.page.evaluate("heard")


def test_the_die_rattles_and_a_higher_gear_has_a_higher_note(new_screen):
    screen = listening(new_screen, "fast")
    third, first = heard_in_a_turn(screen, 3), heard_in_a_turn(screen, 1)
    assert third[0][0] == "noise"
    assert dict(third)["sawtooth"] > dict(first)["sawtooth"]


def test_instant_pace_is_silent(new_screen):
    assert heard_in_a_turn(listening(new_screen, "instant"), 3) == []


def test_the_mute_is_remembered(new_screen):
    screen = listening(new_screen, "fast")
    screen.page.get_by_role("button", name="Mute", pressed=False).click()
    screen.page.reload()
    assert heard_in_a_turn(screen, 3) == []
    screen.page.get_by_role("button", name="Mute", pressed=True).click()
    assert heard_in_a_turn(screen, 1) != []


def test_a_slow_start_says_so_and_a_failed_one_can_be_tried_again(screen, console_errors):
    page, held = screen.page, []
    known_as(page, "Ada")
    page.route("/api/quick-race*", lambda route: held.append(route))
    page.goto("/")
    button = page.get_by_role("button", name="Quick race")
    button.click()
    expect(page.locator("#wait")).to_contain_text("Getting the cars ready")
    button.click(force=True)
    [only] = held
    only.fulfill(status=503, json={"error": "Busy."})
    expect(page.locator("#toast")).to_have_text("Busy.")
    expect(page.locator("#wait")).to_be_empty()
    expect(button).not_to_have_attribute("aria-busy", "true")
    console_errors[:] = [error for error in console_errors if "status of 503" not in error]


def test_sound_is_woken_by_a_key_itself_as_safari_needs(new_screen):
    screen = new_screen(pace="fast")
    screen.page.add_init_script(
        """window.woken = [];
        Object.defineProperty(BaseAudioContext.prototype, "state", { value: "interrupted" });
        AudioContext.prototype.resume = async () => woken.push(window.event?.type);"""
    )
    screen.open_record(mid_race())
    screen.page.keyboard.press("Shift")
    assert screen.page.evaluate("woken") == ["keydown"]
