"""What is asked of every page: no serious fault for axe, no sideways scrolling, and nothing but Italian."""

import re
from functools import cache

from formulade.circuits import builtin
from formulade.circuits.lookup import built_in
from formulade.language import language
from formulade.play.setup import default_seats
from tests.bots.studies import BOARD
from tests.browser.tabs import painted
from tools.environment import ROOT

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 640}
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_COLOUR_RULES = ["color-contrast", "link-in-text-block"]
# Colours are slow to check. They alone differ between light and dark, and they are the same at every size.
_VIEWS = [
    ("light", DESKTOP, {}),
    ("dark", DESKTOP, {"runOnly": _COLOUR_RULES}),
    ("dark", PHONE, {"rules": {rule: {"enabled": False} for rule in _COLOUR_RULES}}),
]
# Each rule has one impact, and those that could find nothing serious need not run.
_LEAVE_OUT_LESSER_RULES = """axe.configure({ rules: axe._audit.rules
  .filter(({ impact }) => ["minor", "moderate"].includes(impact))
  .map(({ id }) => ({ id, enabled: false })) })"""
_RUN_AXE = """async (options) => {
  const { violations } = await axe.run({ exclude: ["#board .slide", ".thumbnail > svg"] },
    { ...options, resultTypes: ["violations"], preload: false });
  return violations.filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`));
}"""
# Hidden text counts too, as a click may show it.
_TEXTS = """() => [...document.querySelectorAll("*")]
  .filter((element) => !element.closest('script, style, noscript, code, [lang="en"], [translate="no"]'))
  .flatMap((element) => [
    ...[...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    ...["title", "aria-label", "aria-valuetext", "placeholder", "alt", "label", "data-question", "data-yes"]
      .map((name) => element.getAttribute(name) ?? ""),
  ])"""
# The tour's own names, the suggested teams, the months of a date, and paper.
_NAMES = """Ada Bruno Cleo Club Rossa Blu Aquila Borealis Cometa Delta Eclipse Italiano Letter
gen feb mar apr mag giu lug ago set ott nov dic"""


def _words(text):
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"{\w*}|\S+://\S+|\b[0-9a-f]{32,}", " ", text).lower()))


@cache
def _italian():
    boards = [built_in(name) for name in builtin.names()]
    boards.append(BOARD)
    names = [name for board in boards for name in (board.name, *board.corners)]
    names += [seat.name for seat in default_seats("Ada")]
    return _words(" ".join([*language("it").messages.values(), *names, _NAMES]))


def untranslated(page):
    """Each text with a word that is neither in the Italian catalogue nor a name."""
    return sorted({text.strip() for text in set(page.evaluate(_TEXTS)) if _words(text) - _italian()})


def axe_faults(page, options):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
        page.evaluate(_LEAVE_OUT_LESSER_RULES)
    with painted(page):
        return page.evaluate(_RUN_AXE, options)


def faults_of(page):
    faults = [f"not Italian: {text}" for text in untranslated(page)]
    for scheme, size, options in _VIEWS:
        page.emulate_media(color_scheme=scheme)
        page.set_viewport_size(size)
        view = f"{scheme}, {size['width']} px"
        faults += [f"{view}: {fault}" for fault in axe_faults(page, options)]
        if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
            faults.append(f"{view}: the page scrolls sideways")
    page.set_viewport_size(DESKTOP)
    return faults
