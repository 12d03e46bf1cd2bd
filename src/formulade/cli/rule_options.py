"""The rulebook options that `simulate` and `solve` share."""

from pathlib import Path

from formulade.engine.rulebook import Rules
from formulade.errors import BadFileError
from formulade.reading import parse_json, read_bytes, validated
from formulade.records.reader import RulesFile


def chosen_rules(source: str, book: str | None, slipstream: bool, compounds: bool, stock: bool) -> Rules:
    """The rules in `source`, with the flags on top."""
    inline = source.lstrip().startswith(("{", "["))
    try:
        document = parse_json(source.encode(errors="replace") if inline else read_bytes(Path(source)))
        chosen = validated(RulesFile, document).model_dump()
    except BadFileError as reason:
        raise BadFileError("--rules: {reason}", reason=reason) from reason
    if unknown := [key for key in document if key not in chosen] if isinstance(document, dict) else []:
        raise BadFileError("--rules: there is no rule called “{name}”.", name=unknown[0][:80])
    flags = {
        "book": book,
        "slipstream": chosen["slipstream"] or slipstream,
        "compounds": compounds,
        "stock_only": stock,
    }
    return validated(RulesFile, chosen | {name: value for name, value in flags.items() if value}).rules()
