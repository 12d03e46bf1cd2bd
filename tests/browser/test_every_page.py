"""The tour of every page, in each language, in light and dark, on a desktop and a phone."""

from urllib.parse import urlsplit

import pytest
from starlette.routing import compile_path

from formulade.language import LANGUAGES
from formulade.store.database import open_database
from formulade.web.startup.app import make_app
from tests.browser.inspection import faults_of
from tests.browser.tour import LEGS
from tests.web.test_permissions import routes_of


def test_the_tour_takes_in_every_page(tmp_path):
    database = open_database(tmp_path)
    paths = {route[4:] for route in routes_of(make_app(database)) if route.startswith("GET ")}
    database.dispose()
    pages = {path for path in paths if not path.startswith(("/api/", "/health")) and "." not in path}
    pictures = {"/races/{race_id}/picture", "/circuits/{name}/picture"}
    redirects = {"/puzzles"}
    assert {route for routes in LEGS.values() for route in routes} == pages - pictures - redirects


@pytest.mark.parametrize("code", LANGUAGES)
@pytest.mark.parametrize("walk", LEGS, ids=lambda walk: walk.__name__)
def test_pages_are_accessible_fit_and_are_translated(walk, code, new_screen, console_errors, pytestconfig):
    screen, faults, seen = new_screen(locale=code), [], set()
    whole = pytestconfig.getoption("--whole-tour")
    for state in walk(screen):
        seen.add(urlsplit(screen.page.url).path)
        faults += [f"{state}: {fault}" for fault in faults_of(screen.page, code, whole)]
    assert not faults, "\n".join(faults)
    assert [route for route in LEGS[walk] if not any(map(compile_path(route)[0].match, seen))] == []
    # The tour asks for a missing page, and opens a broken link.
    if walk.__name__ == "front_pages":
        console_errors[:] = [error for error in console_errors if "status of 4" not in error]


@pytest.mark.parametrize(
    ("code", "foreign", "axe_finds"),
    [
        ("en", "Gomme", []),
        ("it", "Tyres", []),
        (
            "fr",
            "Tyres",
            ["light, 1280 px: button-name", "dark, 1280 px: color-contrast", "dark, 360 px: button-name"],
        ),
    ],
)
def test_the_inspection_finds_what_it_looks_for(new_screen, code, foreign, axe_finds):
    page = new_screen(locale=code).page
    page.goto("/me")
    page.evaluate(
        """(word) => {
          const main = document.querySelector("main");
          main.innerHTML = `<button></button><input placeholder="${word}"><h2>Formulade</h2><p>Ada</p>`;
          main.querySelector("h2").style.cssText = "width: 20px; overflow-wrap: normal";
          Object.assign(main.lastChild.style, { color: "#222", width: "500px" });
        }""",
        foreign,
    )
    assert {fault.partition(" at ")[0] for fault in faults_of(page, code)} == {
        f"not {LANGUAGES[code]}: {foreign}",
        *axe_finds,
        "1280 px: no room for 'Formulade'",
        "360 px: no room for 'Formulade'",
        "360 px: the page scrolls sideways",
    }
