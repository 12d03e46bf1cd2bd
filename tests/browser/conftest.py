"""Pages in a real Chromium, on a real server. A console error on any of them fails the test."""

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.inspection import DESKTOP, PHONE
from tests.browser.screen import PATIENCE_MS, Screen
from tests.browser.tabs import Tabs
from tests.web.servers import QuickServer
from tools.programs import system_chromium

expect.set_options(timeout=PATIENCE_MS)


# Playwright keeps an event loop running in the thread, which must not outlast the tests that use it.
@pytest.fixture(scope="package")
def browser(pytestconfig):
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(executable_path=system_chromium(), args=["--disable-gpu"])
        except Error as error:
            stop = pytest.fail if pytestconfig.getoption("--require-browser") else pytest.skip
            stop(f"No Chromium: install it, or set FORMULADE_CHROMIUM. {error.message.splitlines()[0]}")
        yield chromium
        chromium.close()


@pytest.fixture(scope="package")
def tabs(browser):
    return Tabs(browser, PATIENCE_MS)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    """Shared by the tests, as a tab's cache goes by the port. Any of them may `restart()` it."""
    with QuickServer(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def console_errors():
    """A test that provokes an error on purpose takes it off this list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_screen(tabs, server, console_errors):
    """Each call is another visitor, with Playwright's options for a context."""

    def visit(pace="instant", viewport=DESKTOP, reduced_motion="reduce", muted=None, **options):
        # With the service worker in between, a test could not hold back or fail a request.
        tab = tabs.lend(**{"base_url": server.url, "locale": "en", "service_workers": "block", **options})
        # Instant pace is silent anyway, and a speaker that has been woken keeps two processes busy.
        muted = pace == "instant" if muted is None else muted
        preferences = {"pace": pace, "sound": False} if muted else {"pace": pace}
        tab.prepare(console_errors, preferences, viewport, reduced_motion)
        return Screen(tab.page)

    yield visit
    # A test's own server ends with the test.
    tabs.take_back(keep=isinstance(server, QuickServer))


@pytest.fixture
def screen(new_screen):
    return new_screen()


@pytest.fixture
def phone(new_screen):
    return new_screen(viewport=PHONE, has_touch=True, is_mobile=True)
