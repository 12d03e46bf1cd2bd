"""The site as an app. The browser's side of push and the push service are stand-ins, and the rest is real."""

import json

import pytest
from playwright.sync_api import expect

from formulade.live.race import now
from formulade.store.database import open_database
from formulade.web.startup.app import make_app
from formulade.web.startup.settings import Settings
from tests.browser.in_process import served
from tests.browser.screen import until
from tests.browser.tour import made
from tests.web.racing import set_up
from tests.web.services import CHAT, Device, Services

SUBSCRIBING = """
const bytes = (text) => Uint8Array.from(text, (letter) => letter.charCodeAt(0));
const subscription = (key) => ({
  toJSON: () => (%s),
  options: { applicationServerKey: bytes(atob(key.replaceAll("-", "+").replaceAll("_", "/"))) },
  unsubscribe: async () => localStorage.removeItem("ours"),
});
Object.defineProperty(Notification, "permission", { get: () => localStorage.permission ?? "default" });
Notification.requestPermission = async () => (localStorage.permission = "granted");
PushManager.prototype.getSubscription = async () => localStorage.ours && subscription(localStorage.ours);
PushManager.prototype.subscribe = async (to) => subscription(localStorage.ours = to.applicationServerKey);
"""
# The headless shell has no notifications to show.
IN_THE_WORKER = """async (push) => {
  const [shown, opened, waits] = [[], [], []];
  registration.getNotifications = async () => [];
  registration.showNotification = async (title, options) => shown.push({ title, ...options, close() {} });
  clients.openWindow = async (path) => opened.push(path);
  const tell = (type, fields) => {
    dispatchEvent(Object.assign(new Event(type), fields, { waitUntil: (wait) => waits.push(wait) }));
    return Promise.all(waits);
  };
  await tell("push", { data: { json: () => push } });
  await tell("notificationclick", { notification: shown[0] });
  return [shown.map(({ title, body }) => [title, body]), opened];
}"""


@pytest.fixture
def server(tmp_path):
    """In this process, so that its courier can be kept from the network."""
    services, database = Services(), open_database(tmp_path)
    app = services.serve(make_app(database, Settings(webhook_hosts=(CHAT,))))
    with served(app, services=services, courier=app.state.courier) as running:
        yield running
    database.dispose()


def lobby(page, **fields):
    race = made(page, "/api/races", set_up("Ada", "Bruno", online=True, grid="given", **fields))["id"]
    page.goto(f"/races/{race}")
    return race


def test_turned_on_in_the_lobby_shown_with_the_tab_closed_and_turned_off_in_the_menu(
    new_screen, server, monkeypatch
):
    page, device = new_screen(service_workers="allow").page, Device(server.services)
    page.context.add_init_script(SUBSCRIBING % json.dumps(device.subscription))
    race = lobby(page)
    page.get_by_label("Notify me on this device").click()
    expect(page.locator("#notify-state")).to_contain_text("On.")
    made(page, f"/api/races/{race}/start", {"seen": 0})
    page.wait_for_selector("body[data-waiting]", state="attached")
    # Afresh, since the lobby's last word may cross the race screen's first.
    page.goto("/how-to-play")
    with page.expect_response(
        lambda reply: reply.url.endswith("/attention") and reply.request.post_data_json["in_view"]
    ):
        page.goto(f"/races/{race}")
    for on in (True, False):
        device.pushes()
        made(page, f"/api/races/{race}/pause", {"seen": 0, "on": on})
        server.courier.deliver()
    assert device.pushes() == []

    page.goto("/how-to-play")
    # A closing page's last word may be lost, and then its attention takes 45 seconds to lapse.
    monkeypatch.setattr("formulade.live.notices.courier.now", lambda: now() + 46_000)
    server.courier.deliver()
    (push,) = until(device.pushes)
    shown, opened = page.context.service_workers[0].evaluate(IN_THE_WORKER, push)
    assert (shown, opened) == ([["Your turn · Monza", "Ada to play"]], [f"/races/{race}"])

    page.goto(f"/races/{race}")
    page.click("#open-menu")
    expect(page.locator("#notify-state")).to_contain_text("On.")
    with page.expect_response(lambda reply: reply.request.method == "DELETE"):
        page.uncheck("#notify")
    page.reload()
    expect(page.locator("#notify")).not_to_be_checked()


def test_the_app_installs_lets_links_in_and_has_a_page_for_no_connection(new_screen, server, console_errors):
    page = new_screen(service_workers="allow", locale="it").page
    race = lobby(page)
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    tools = page.context.new_cdp_session(page)
    assert tools.send("Page.getAppManifest")["errors"] == []
    faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    # To a browser, this name is another site.
    page.goto(f"{server.url.replace('127.0.0.1', 'localhost')}/offline")
    with page.expect_navigation() as arrival:
        page.evaluate("(link) => location.assign(link)", f"{server.url}/races/{race}/lobby#invitation")
    assert (arrival.value.status, arrival.value.from_service_worker) == (200, True)
    expect(page.locator("#invite")).to_be_visible()
    server.stop()
    page.reload()
    expect(page.locator("html[lang=it] #again")).to_have_css("background-color", "rgb(215, 31, 39)")
    assert page.url.endswith("#invitation")
    console_errors.clear()


def test_a_driver_gives_an_id_and_an_iphone_is_told_how_to_be_notified(phone, console_errors):
    page = phone.page
    page.add_init_script("delete window.Notification; navigator.standalone = false")
    lobby(page)
    expect(page.locator("#notify-state")).to_contain_text("Add to Home Screen")
    page.get_by_text("Post turns to Discord or Slack").click()
    page.get_by_label("The webhook’s address").fill(f"{CHAT}/hook")
    page.get_by_role("button", name="Connect").click()
    page.get_by_text("are posted to").scroll_into_view_if_needed()
    page.get_by_text("Mention me on Discord").click()
    for typed, said in [("ada#1", "17 to 19 digits"), ("80351110224678912", "You are mentioned")]:
        page.get_by_label("Your Discord user ID").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#mention")).to_contain_text(said)
    assert "422" in console_errors.pop()
