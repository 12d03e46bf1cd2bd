"""A short race in Firefox, and in WebKit, which is Safari's engine."""

import json

import pytest

from formulade.circuits.lookup import built_in
from tests.browser.other_browsers import Firefox, WebKit
from tests.browser.screen import CENTRE_ONCE_STILL, until
from tests.web.racing import mid_race

_NOTE_FAULTS = """(() => {
  window.faults = [];
  addEventListener("error", ({ message }) => faults.push(message));
  addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
})()"""
_READY = "!document.documentElement.ariaBusy && document.getElementById('incomplete').hidden"


@pytest.fixture(params=[Firefox, WebKit])
def tab(request, tmp_path, pytestconfig):
    if not (program := request.param.find()):
        stop = pytest.fail if pytestconfig.getoption("--require-browser") else pytest.skip
        stop(f"{request.param.__name__} is not installed.")
    with request.param.launch(program, tmp_path) as running:
        yield running


def test_a_short_race_is_clicked_to_the_podium(tab, server):
    def click(selector):
        tab.click(*tab.evaluate(f"({CENTRE_ONCE_STILL})(document.querySelector({selector!r}))"))

    def asked_after(kind):
        return until(lambda: (now := tab.evaluate("document.body.dataset.waiting")) != kind and now)

    tab.goto(f"{server.url}/new")
    until(lambda: tab.evaluate(_READY))
    assert tab.evaluate("document.querySelectorAll('.seat').length") == 10
    tab.evaluate("""localStorage.setItem("formulade.pace", '"fast"')""")
    # Both are on the last straight. Bruno is out of the way, and Ada is too far back to finish in one roll.
    record, grid = mid_race(rival="rookie"), built_in("monza").grid
    record["cars"] = [car | {"lap": 1} for car in record["cars"]]
    record["cars"][0] |= {"cell": grid[8].id, "gear": 2}
    record["cars"][1] |= {"cell": grid[0].id, "gear": 3}
    sent = json.dumps({"method": "POST", "body": json.dumps(record)})
    tab.goto(server.url + tab.evaluate(f"fetch('/api/records', {sent}).then((reply) => reply.json())")["url"])
    tab.evaluate(_NOTE_FAULTS)

    kind, moves = asked_after(None), 0
    while kind != "over":
        click('.gear[data-gear="2"]' if kind == "gear" else ".marker.free circle")
        moves += kind == "move"
        kind = asked_after(kind)
    assert moves >= 2
    assert set(
        tab.evaluate("[...document.querySelectorAll('.podium strong')].map((it) => it.textContent)")
    ) == {"Ada", "Bruno"}
    assert tab.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(242, 241, 236)"
    assert tab.evaluate("faults") == []
