"""Cheap tabs: each is wiped and lent to the next test, and paints nothing unless it is asked to."""

import json
from collections import defaultdict
from contextlib import contextmanager

# Nothing undoes these calls, so a tab that has had one is not lent again.
_LASTING = ["add_init_script", "expose_binding", "expose_function", "on", "once", "route", "route_web_socket"]
_LASTING += ["set_default_timeout", "set_extra_http_headers"]
_LASTING_IN_A_CONTEXT = [*_LASTING, "grant_permissions", "set_geolocation", "set_offline"]
_OF_THE_CLOCK = ["install", "pause_at", "set_fixed_time", "set_system_time"]
_WIPE = """(preferences) => {
  sessionStorage.clear();
  localStorage.clear();
  for (const name in preferences) localStorage[`formulade.${name}`] = JSON.stringify(preferences[name]);
}"""
# Painting in software is half of a page's cost. A clear page is still laid out, and takes clicks as usual.
_CLEAR = """window.unpainted = new CSSStyleSheet();
unpainted.replaceSync("@media screen { html, dialog, ::backdrop { opacity: 0 !important } }");
document.adoptedStyleSheets = [unpainted];"""


@contextmanager
def painted(page):
    """For a screenshot, and for axe, which passes over what is clear."""
    page.evaluate("unpainted.disabled = true")
    yield
    page.evaluate("unpainted.disabled = false")


def _watch(thing, methods, calls):
    def noting(name, method):
        return lambda *args, **options: calls.append(name) or method(*args, **options)

    for name in methods:
        setattr(thing, name, noting(name, getattr(thing, name)))


class Tab:
    """A page in a context of its own. `errors` is where its console's errors go."""

    def __init__(self, context):
        self.context, self.errors, self._context_changes = context, [], []
        context.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        context.on("weberror", lambda crash: self.errors.append(crash.error.stack))
        context.add_init_script(_CLEAR)
        _watch(context, _LASTING_IN_A_CONTEXT, self._context_changes)
        _watch(context.clock, _OF_THE_CLOCK, self._context_changes)
        self._open_page()

    def _open_page(self):
        self.page, self._page_changes = self.context.new_page(), []
        _watch(self.page, _LASTING, self._page_changes)
        self._park()

    def _park(self):
        # On the same site, so that the tab keeps its process, with the scripts that it has compiled.
        self.page.goto("/static/js/offline.js")

    def prepare(self, errors, preferences, viewport, reduced_motion):
        """As a visitor who has never been here, but has these preferences."""
        self.context.clear_cookies()
        self.page.evaluate(_WIPE, preferences)
        self.page.set_viewport_size(viewport)
        self.page.emulate_media(color_scheme="light", media="null", reduced_motion=reduced_motion)
        self.errors = errors

    def put_away(self):
        """False if it can't be used again."""
        self.errors = []
        if self._context_changes:
            return False
        for page in self.context.pages:
            if page is not self.page or self._page_changes:
                page.close()
        if self.page.is_closed():
            self._open_page()
        else:
            self._park()
            self.page.mouse.move(0, 0)
        return True


class Tabs:
    """The idle tabs of one browser, by the options of their contexts."""

    def __init__(self, browser, timeout):
        self._browser, self._timeout = browser, timeout
        self._idle, self._lent = defaultdict(list), []

    def lend(self, **options):
        idle = self._idle[json.dumps(options, sort_keys=True)]
        if not idle:
            context = self._browser.new_context(**options)
            context.set_default_timeout(self._timeout)
            idle.append(Tab(context))
        tab = idle.pop()
        # A service worker would stay on.
        self._lent.append((tab, idle if options["service_workers"] == "block" else None))
        return tab

    def take_back(self, keep):
        lent, self._lent = self._lent, []
        for tab, idle in reversed(lent):
            if keep and idle is not None and tab.put_away():
                idle.append(tab)
            else:
                tab.context.close()
