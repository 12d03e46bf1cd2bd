"""What is asked of every page: no serious fault for axe, room for its words, and only one language."""

import re
from functools import cache

from babel.dates import get_day_names, get_month_names

from formulade.circuits import builtin
from formulade.circuits.lookup import built_in
from formulade.language import LANGUAGES, language
from formulade.play.rivals import CAST
from tests.bots.studies import BOARD
from tests.browser.tabs import painted
from tools.environment import ROOT
from tools.translations import catalogue_of

DESKTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 640}
AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_COLOUR_RULES = ["color-contrast", "link-in-text-block"]
_VIEWS = [("light", DESKTOP), ("dark", DESKTOP), ("dark", PHONE), ("light", PHONE)]
# Axe is slow, and the words change nothing that it looks at, so it is loaded in only one language.
# Colours alone differ between light and dark, and they are the same at every size.
_AXE_RUNS = {
    ("fr", "light", 1280): {},
    ("fr", "dark", 1280): {"runOnly": _COLOUR_RULES},
    ("fr", "dark", 360): {"rules": {rule: {"enabled": False} for rule in _COLOUR_RULES}},
}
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
  .filter((element) => !element.closest('script, style, noscript, code, body [lang="en"], [translate="no"]'))
  .flatMap((element) => [
    ...[...element.childNodes].filter((node) => node instanceof Text).map((node) => node.data),
    ...["title", "aria-label", "aria-valuetext", "placeholder", "alt", "label", "data-question", "data-yes"]
      .map((name) => element.getAttribute(name) ?? ""),
  ])"""
# A control whose words are wider than it is, and not cut short on purpose.
_SPILLING = """() => [...document.querySelectorAll("button, a.button, summary, h1, h2, h3, th")]
  .filter((each) => each.clientWidth > 1 && each.scrollWidth > each.clientWidth + 2)
  .filter((each) => getComputedStyle(each).textOverflow !== "ellipsis" && each.innerText.trim())
  .map((each) => each.innerText)"""
# The tour's own names, the suggested teams, and paper.
_NAMES = "Ada Bruno Cleo Club Rossa Blu Aquila Borealis Cometa Delta Eclipse Letter Formulade Formula"


def _words(text):
    return set(re.findall(r"[^\W\d_]{3,}", re.sub(r"{\w*}|\S+://\S+|\b[0-9a-f]{32,}", " ", text).lower()))


def _sentences(code):
    if code != "en":
        return language(code).messages.values()
    return [each.id if isinstance(each.id, str) else " ".join(each.id) for each in catalogue_of("it")]


@cache
def _vocabulary(code):
    boards = [*map(built_in, builtin.names()), BOARD]
    names = [name for board in boards for name in (board.name, *board.corners)]
    names += [rival.name for rival in CAST.values()]
    for width in ("abbreviated", "wide"):
        names += [*get_month_names(width, locale=code).values(), *get_day_names(width, locale=code).values()]
    return _words(" ".join([*_sentences(code), *names, *LANGUAGES.values(), _NAMES]))


def untranslated(page, code):
    """Each text with a word that is neither in the language's catalogue nor a name."""
    return sorted({text.strip() for text in set(page.evaluate(_TEXTS)) if _words(text) - _vocabulary(code)})


def axe_faults(page, options):
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text(encoding="utf-8"))
        page.evaluate(_LEAVE_OUT_LESSER_RULES)
    with painted(page):
        return page.evaluate(_RUN_AXE, options)


def faults_of(page, code, whole=False):
    """`whole` runs all of axe in every view."""
    faults = [f"not {LANGUAGES[code]}: {text}" for text in untranslated(page, code)]
    runs = {(code, scheme, size["width"]): {} for scheme, size in _VIEWS} if whole else _AXE_RUNS
    measured = []
    for scheme, size in _VIEWS:
        options, view = runs.get((code, scheme, size["width"])), f"{scheme}, {size['width']} px"
        if page.viewport_size != size:
            page.set_viewport_size(size)
        if options is not None:
            page.emulate_media(color_scheme=scheme)
            faults += [f"{view}: {fault}" for fault in axe_faults(page, options)]
        if size not in measured:
            measured.append(size)
            faults += [f"{size['width']} px: no room for {text!r}" for text in page.evaluate(_SPILLING)]
            if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
                faults.append(f"{size['width']} px: the page scrolls sideways")
    page.set_viewport_size(DESKTOP)
    return faults
