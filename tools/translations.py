"""Brings the Italian catalogue into line with the source, and lists what is left to translate."""

from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from formulade import errors
from formulade.language import LOCALES

ITALIAN = LOCALES / "it.po"

_HEADER = rb"""msgid ""
msgstr ""
"Language: it\n"
"Content-Type: text/plain; charset=utf-8\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\n"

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


def sentences() -> Iterator[str | tuple[str, ...]]:
    """Everything that a page can show: a sentence, or its singular and plural."""
    keywords = {"ngettext": (1, 2), **dict.fromkeys(["_", "gettext", *_ERRORS])}
    options = {"**.html": {"silent": "false"}, "**.js": {"parse_template_string": True, "jsx": False}}
    for _, _, sentence, _, _ in extract_from_dir(_PACKAGE, _READERS, options, keywords):  # type: ignore[arg-type]
        yield sentence


def italian() -> Catalog:
    with ITALIAN.open("rb") as file:
        return read_po(file)


def main() -> None:
    known, catalogue = italian(), Catalog(fuzzy=False)
    for sentence in sentences():
        blank = "" if isinstance(sentence, str) else ("", "")
        old = known.get(sentence)
        message = catalogue.add(sentence, old.string if old and type(old.id) is type(sentence) else blank)
        message.flags.clear()
    for message in catalogue:
        if message.id and message.string in ("", ("", "")):
            print(message.id)
    with ITALIAN.open("wb") as file:
        file.write(_HEADER)
        write_po(file, catalogue, width=0, no_location=True, omit_header=True, sort_output=True)


if __name__ == "__main__":
    main()
