"""Brings each catalogue into line with the source, and lists what is left to translate."""

from collections.abc import Mapping
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from formulade import errors
from formulade.language import IN_A_SCRIPT, LANGUAGES, LOCALES

TRANSLATED = [code for code in LANGUAGES if code != "en"]
Sentence = str | tuple[str, ...]
"""One sentence, or its singular and plural."""

_HEADER = r"""msgid ""
msgstr ""
"Language: {code}\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: {plurals}\n"

"""
_PACKAGE = Path(errors.__file__).parent
_READERS = [
    # The command line speaks English only.
    ("cli/**", "ignore"),
    ("study/**", "ignore"),
    ("**.py", "python"),
    ("**.html", "jinja2.ext:babel_extract"),
    ("**.js", "javascript"),
]
_ERRORS = [name for name in vars(errors) if name.endswith("Error")]


def sentences() -> dict[Sentence, bool]:
    """Everything that a page can show, and whether a script says it."""
    keywords = {"ngettext": (1, 2), **dict.fromkeys(["_", "gettext", *_ERRORS])}
    options = {"**.html": {"silent": "false"}, "**.js": {"parse_template_string": True, "jsx": False}}
    found: dict[Sentence, bool] = {}
    for file, _, sentence, _, _ in extract_from_dir(_PACKAGE, _READERS, options, keywords):  # type: ignore[arg-type]
        found[sentence] = found.get(sentence, False) or file.endswith(".js")
    return found


def catalogue_of(code: str) -> Catalog:
    with (LOCALES / f"{code}.po").open("rb") as file:
        return read_po(file)


def update(code: str, known: Catalog, wanted: Mapping[Sentence, bool]) -> None:
    catalogue = Catalog(fuzzy=False)
    catalogue.mime_headers = [("Plural-Forms", known.plural_forms)]
    for sentence, in_a_script in wanted.items():
        blank = "" if isinstance(sentence, str) else ("", "")
        old = known.get(sentence)
        message = catalogue.add(sentence, old.string if old and type(old.id) is type(sentence) else blank)
        message.flags.clear()
        if in_a_script:
            message.auto_comments = [IN_A_SCRIPT]
    for message in catalogue:
        if message.id and message.string in ("", ("", "")):
            print(f"{code}: {message.id}")
    with (LOCALES / f"{code}.po").open("wb") as file:
        file.write(_HEADER.format(code=code, plurals=catalogue.plural_forms).encode())
        write_po(file, catalogue, width=0, no_location=True, omit_header=True, sort_output=True)


def main() -> None:
    wanted = sentences()
    for code in TRANSLATED:
        update(code, catalogue_of(code), wanted)


if __name__ == "__main__":
    main()
