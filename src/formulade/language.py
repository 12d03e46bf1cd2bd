"""English and Italian. The English sentence is the key, in templates, scripts and errors alike."""

from functools import cache
from pathlib import Path

from babel.messages.pofile import read_po
from starlette.requests import Request

from formulade.errors import FormuladeError

LANGUAGES = {"en": "English", "it": "Italiano"}
LOCALES = Path(__file__).with_name("locales")


class Language:
    def __init__(self, code: str) -> None:
        self.code = code
        self.messages: dict[str, str] = {}
        if code != "en":
            with (LOCALES / f"{code}.po").open("rb") as file:
                for message in read_po(file):
                    self._add(message.id, message.string)

    def _add(self, english: object, translated: object) -> None:
        if isinstance(english, str) and isinstance(translated, str):
            if english and translated:
                self.messages[english] = translated
        elif isinstance(english, list | tuple) and isinstance(translated, list | tuple):
            for pair in zip(english, translated, strict=True):
                self._add(*pair)

    def gettext(self, sentence: str, /, **values: object) -> str:
        return self.messages.get(sentence, sentence).format(**values)

    def ngettext(self, one: str, many: str, n: int, /, **values: object) -> str:
        # Both languages keep the singular for 1 alone.
        return self.gettext(one if n == 1 else many, n=n, **values)

    def explain(self, error: FormuladeError) -> str:
        values = {k: self.explain(v) if isinstance(v, FormuladeError) else v for k, v in error.values.items()}
        return self.gettext(error.sentence, **values)


language = cache(Language)


def language_of(request: Request) -> Language:
    """The one chosen with the switch, or else the browser's favourite among ours."""
    if (chosen := request.cookies.get("language")) in LANGUAGES:
        return language(chosen)
    wishes = [
        wish.strip().lower().partition(";q=")
        for wish in request.headers.get("accept-language", "").split(",")
    ]
    # Weights have the form 0.8 or 1, so they sort as text.
    wishes.sort(key=lambda wish: wish[2] or "9", reverse=True)
    codes = (tag.partition("-")[0] for tag, _, _ in wishes)
    return language(next((code for code in codes if code in LANGUAGES), "en"))
