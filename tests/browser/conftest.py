"""Pages in a real Chromium, on the shared `server`. A console error on any of them fails the test."""

import json

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.screen import PATIENCE_MS, Screen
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


@pytest.fixture
def console_errors():
    """A test that provokes an error on purpose takes it off this list."""
    errors = []
    yield errors
    assert errors == []


@pytest.fixture
def new_screen(browser, server, console_errors):
    """Each call is another visitor, with Playwright's options for a context."""
    contexts = []

    def visit(pace="instant", **options):
        usual = {"viewport": {"width": 1280, "height": 800}, "locale": "en", "reduced_motion": "reduce"}
        # With the service worker in between, a test could not hold back or fail a request.
        usual["service_workers"] = "block"
        stored = [{"name": "formulade.pace", "value": json.dumps(pace)}]
        state = {"origins": [{"origin": server.url, "localStorage": stored}]}
        context = browser.new_context(base_url=server.url, storage_state=state, **{**usual, **options})
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("console", lambda line: line.type == "error" and console_errors.append(line.text))
        context.on("weberror", lambda crash: console_errors.append(crash.error.stack))
        return Screen(context.new_page())

    yield visit
    for context in contexts:
        context.close()


@pytest.fixture
def screen(new_screen):
    return new_screen()


@pytest.fixture
def phone(new_screen):
    return new_screen(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
