"""The system's own Firefox and WebKit, which Playwright can't drive. Each speaks a standard protocol."""

import json
import os
import re
import signal
import socket
import subprocess
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from tests.browser.screen import until
from tools.programs import system_firefox, system_webkit


@contextmanager
def _running(command, home, **options):
    places = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(home))
    with subprocess.Popen(command, env=os.environ | places, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def _click_at(x, y):
    steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
    steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
    return {"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]}


class Firefox:
    """By WebDriver BiDi."""

    find = staticmethod(system_firefox)

    def __init__(self, line):
        self._line = line
        self._ask("session.new", capabilities={})
        self._tab = self._ask("browsingContext.getTree")["contexts"][0]["context"]

    @classmethod
    @contextmanager
    def launch(cls, program, home):
        # With no names to look up, it can't call home.
        settings = 'user_pref("network.dns.disabled", true);\nuser_pref("network.proxy.type", 0);\n'
        (home / "user.js").write_text(settings)
        command = [program, "--headless", "--profile", home, "--remote-debugging-port", "0"]
        with _running(command, home, stderr=subprocess.PIPE, text=True) as process:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None, open_timeout=None) as line:
                yield cls(line)

    def _ask(self, method, **params):
        self._line.send(json.dumps({"id": 1, "method": method, "params": params}))
        reply = json.loads(self._line.recv(timeout=90))
        assert reply["type"] == "success", reply
        return reply["result"]

    def goto(self, url):
        self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, expression):
        script = f"Promise.resolve({expression}).then((value) => JSON.stringify(value ?? null))"
        reply = self._ask(
            "script.evaluate", expression=script, target={"context": self._tab}, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def click(self, x, y):
        self._ask("input.performActions", context=self._tab, **_click_at(x, y))


class WebKit:
    """By classic WebDriver. It can't do without a display, so it gets a virtual one."""

    find = staticmethod(system_webkit)

    def __init__(self, driver):
        self._driver, self._session = driver, "/session"
        self._session += "/" + self._ask("", capabilities={})["sessionId"]
        self._ask("/window/rect", width=1280, height=800)

    @classmethod
    @contextmanager
    def launch(cls, program, home):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        # With no graphics card, compositing takes most of the time.
        command = [
            "xvfb-run",
            "--auto-servernum",
            "env",
            "WEBKIT_DISABLE_COMPOSITING_MODE=1",
            program,
            f"--port={port}",
        ]
        driver = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=90, trust_env=False)

        def listening():
            with socket.socket() as probe:
                return probe.connect_ex(("127.0.0.1", port)) == 0

        with _running(command, home), driver:
            until(listening)
            yield cls(driver)

    def _ask(self, route, **body):
        reply = self._driver.post(self._session + route, json=body)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def goto(self, url):
        self._ask("/url", url=url)

    def evaluate(self, expression):
        return self._ask("/execute/sync", script=f"return {expression}", args=[])

    def click(self, x, y):
        self._ask("/actions", **_click_at(x, y))
