"""An online race on a phone: a poor connection, small buttons, and a screen that is not being looked at."""

import pytest
from playwright.sync_api import expect

from tests.browser.tour import made
from tests.web.racing import set_up

# A headless browser has no screen to keep on, shows no notifications, and has no push service.
_STAND_INS = """
  window.asks = [];
  Document.prototype.hasFocus = () => false;
  Object.defineProperty(Notification, "permission", { value: "granted" });
  ServiceWorkerRegistration.prototype.getNotifications = async () => [];
  ServiceWorkerRegistration.prototype.showNotification = async function (title) {
    asks.push(`${title}, by ${new URL(this.active.scriptURL).pathname}`);
  };
  PushManager.prototype.subscribe = () => Promise.reject(new DOMException("", "AbortError"));
  WakeLock.prototype.request = async (kind) => (asks.push(kind), { released: false });"""
_BOXES = """(all) => all.map((each) => each.getBoundingClientRect()).filter(({ width }) => width)
  .map(({ left, right, top, bottom }) => [left, right, top, bottom])"""


@pytest.fixture
def race(phone):
    plan = set_up("Ada", "Bruno", online=True, grid="given", turn_seconds=86_400)
    url = f"/races/{made(phone.page, '/api/races', plan)['id']}"
    made(phone.page, f"/api{url}/start", {"seen": 0})
    return url


def test_a_message_is_kept_until_it_is_sent(phone, race, console_errors):
    page = phone.page
    page.goto(race)
    page.tap("#unfold")
    box = page.get_by_label("Say something")
    page.route("**/chat", lambda route: route.abort(), times=1)
    box.fill("Ciao")
    box.press("Enter")
    expect(page.locator("#toast")).to_contain_text("can't be reached")
    expect(box).to_have_value("Ciao")
    page.get_by_label("Send").tap()
    expect(page.locator("#commentary .chat")).to_have_text(["Ada: Ciao"])
    expect(box).to_have_value("")
    expect(page.locator("#toast")).to_be_empty(timeout=1000)
    assert "ERR_FAILED" in console_errors.pop()


def test_the_bar_has_room_for_a_finger_and_for_the_clock(phone, race):
    page = phone.page
    page.goto(race)
    expect(page.locator("#turn-clock")).to_be_visible()
    buttons = page.locator(".bar :is(a, button)").evaluate_all(_BOXES)
    assert min(min(right - left, bottom - top) for left, right, top, bottom in buttons) >= 44
    [clock] = page.locator("#turn-clock").evaluate_all(_BOXES)
    assert buttons[0][1] <= clock[0] < clock[1] <= buttons[1][0] < buttons[-1][1] <= 360


def test_a_dashboard_stays_awake_and_a_service_worker_says_whose_turn_it_is(new_screen, phone, race):
    page = new_screen(viewport=phone.page.viewport_size, is_mobile=True, service_workers="allow").page
    page.context.add_cookies(phone.page.context.cookies())
    page.add_init_script(_STAND_INS)
    page.goto(f"{race}?view=phone")
    page.wait_for_function("() => asks.length === 2")
    assert page.evaluate("asks") == ["screen", "Your turn, by /service-worker.js"]
