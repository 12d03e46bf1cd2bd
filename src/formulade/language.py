"""English, French and Italian. The English sentence is the key, in templates, scripts and errors alike."""

import re
import unicodedata
from functools import cache
from gettext import c2py
from pathlib import Path
from typing import TYPE_CHECKING

from babel import Locale, negotiate_locale
from babel.messages.pofile import read_po

from formulade.errors import FormuladeError

if TYPE_CHECKING:
    from starlette.requests import Request

LANGUAGES = {"en": "English", "fr": "Français", "it": "Italiano"}
LOCALES = Path(__file__).with_name("locales")
COOKIE = "language"
IN_A_SCRIPT = "in a script"
"""A catalogue's comment on each sentence that the browser needs."""
_WISH = re.compile(r"([a-z][a-z\d-]*)\s*(?:;\s*q=([01](?:\.\d*)?))?")
_DE = re.compile(r"(?<!\S)de (?=\{(\w+)\})")
_ENGLISH = Locale("en")
_COUNTS = range(200)
"""Enough to meet every plural form that a catalogue has."""


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self._locale = Locale(code)
        self.messages: dict[str, str] = {}
        """Translations. A plural's key has its form, as in `{n} cell|other`."""
        self.for_scripts: dict[str, str] = {}
        """Those that every page carries. The rest are put in by the server."""
        if code == "en":
            return
        with (LOCALES / f"{code}.po").open("rb") as file:
            catalogue = read_po(file)
        # A catalogue numbers the forms that Babel and the browser name.
        number = c2py(catalogue.plural_expr)
        forms = {self._locale.plural_form(n): number(n) for n in _COUNTS}
        for message in catalogue:
            if isinstance(message.id, str):
                found = {message.id: message.string}
            else:
                found = {f"{message.id[0]}|{form}": (message.string or ())[n] for form, n in forms.items()}
            translated = {key: str(text) for key, text in found.items() if key and text}
            self.messages.update(translated)
            if IN_A_SCRIPT in message.auto_comments:
                self.for_scripts.update(translated)

    def _filled(self, text: str, values: dict[str, object]) -> str:
        def elided(de: re.Match[str]) -> str:
            """French writes “de Paul” but “d’Inès”, which no catalogue can know."""
            value = unicodedata.normalize("NFD", str(values[de[1]]))
            return "d’" if value.lower().startswith(tuple("aeiou")) else de[0]

        return (_DE.sub(elided, text) if self.code == "fr" else text).format(**values)

    def gettext(self, sentence: str, /, **values: object) -> str:
        return self._filled(self.messages.get(sentence, sentence), values)

    def ngettext(self, one: str, many: str, n: int, /, **values: object) -> str:
        forms = (self.messages.get(f"{one}|{form}") for form in (self._locale.plural_form(n), "other"))
        english = one if _ENGLISH.plural_form(n) == "one" else many
        return self._filled(next(filter(None, forms), english), {"n": n, **values})

    def explain(self, error: FormuladeError) -> str:
        values = {k: self.explain(v) if isinstance(v, FormuladeError) else v for k, v in error.values.items()}
        return self.gettext(error.sentence, **values)


language = cache(Language)


def language_of(request: "Request") -> Language:
    """The one chosen with the switch, or else the browser's favourite among ours."""
    wishes = _WISH.findall(request.headers.get("accept-language", "").lower())
    weights = {tag: float(weight or 1) for tag, weight in wishes}
    liked = sorted((tag for tag in weights if weights[tag]), key=lambda tag: -weights[tag])
    chosen = request.cookies.get(COOKIE, "").lower()
    return language(negotiate_locale([chosen, *liked], LANGUAGES, sep="-", aliases={}) or "en")
