"""Turns what users bring into checked values, or into one clear error."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ValidationError, model_validator
from pydantic_core import ErrorDetails

from formulade.errors import BadFileError, FormuladeError

Json = dict[str, Any]

MAX_FILE_BYTES = 4_000_000

_Model = TypeVar("_Model", bound=BaseModel)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
# In order of trust. Nearly any bytes are some UTF-16, and any UTF-8 is some Windows-1252.
_ENCODINGS = {"utf_32": 0, "utf_16": 1, "utf_8": 2, "cp1252": 3, "utf_16_le": 4, "utf_16_be": 4}
_MOST_MESS = 3
"""Lets through a short table that is full of accents or signs, but not one in which every other byte is 0."""


def _not_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise BadFileError("must be a whole number")
    return value


def _printable(text: str) -> str:
    # Lone surrogates can't be stored or sent, and control characters break terminals and XML.
    if _UNPRINTABLE.search(text):
        raise BadFileError("has a character that can't be shown")
    if not text.strip():
        raise BadFileError("can't be empty")
    return text


Whole = Annotated[int, BeforeValidator(_not_boolean)]
Printable = AfterValidator(_printable)


class NullsLeftOut(BaseModel):
    """Reads `null` in an optional field as the field left out, which is what most writers mean by it."""

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: object) -> object:
        if not isinstance(data, dict) or None not in data.values():
            return data
        optional = {name for name, field in cls.model_fields.items() if not field.is_required()}
        return {name: value for name, value in data.items() if value is not None or name not in optional}


def check_size(size: int, limit: int = MAX_FILE_BYTES) -> None:
    if size > limit:
        raise BadFileError("The file is larger than the limit of {limit} MB.", limit=format(limit / 1e6, "g"))


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise BadFileError("Can't read {file}: {reason}.", file=path, reason=reason) from error
    check_size(len(data), limit)
    return data


def decode(data: bytes) -> str:
    """The text of a file in any encoding that editors and spreadsheets save."""
    from charset_normalizer import from_bytes

    fits = from_bytes(data, cp_isolation=list(_ENCODINGS), threshold=_MOST_MESS, preemptive_behaviour=False)
    if not fits:
        raise BadFileError("This is not text in UTF-8, UTF-16 or Windows-1252.")
    return str(min(fits, key=lambda fit: _ENCODINGS[fit.encoding])).strip("\ufeff\x1a\0")


def separator_of(text: str, among: str = ",;\t|") -> str:
    """What parts the cells of a table. It is the first of `among` for a table of one column."""
    from clevercsv import Detector

    # A sample, without the rarer quotes and escapes: the library takes minutes over one long line.
    lines = [line[:200] for line in text.splitlines() if line.strip()]
    sample = re.sub(r"['~\\/\0]", "", "\n".join(lines[:: len(lines) // 50 + 1]))
    dialect = Detector().detect(sample, delimiters=among, method="consistency")
    return (dialect and dialect.delimiter) or among[0]


def _refuse_constant(word: str) -> None:
    raise BadFileError("{word} is not a number that JSON allows.", word=word)


def parse_json(data: bytes) -> object:
    text = decode(data)
    if not text.strip():
        raise BadFileError("The file is empty.")
    try:
        return json.loads(text, parse_constant=_refuse_constant)
    except json.JSONDecodeError as error:
        raise BadFileError(
            "This is not valid JSON: see line {line}, column {column}.", line=error.lineno, column=error.colno
        ) from error
    except BadFileError:
        raise
    except (RecursionError, ValueError) as error:
        raise BadFileError("The file has a number too long, or is nested too deeply.") from error


def _complaint(detail: ErrorDetails) -> FormuladeError:
    kind, limits = detail["type"], detail.get("ctx", {})
    if isinstance(own := limits.get("error"), FormuladeError):
        return own
    if kind == "missing":
        return BadFileError("is missing")
    if kind == "extra_forbidden":
        return BadFileError("is not a known field")
    if kind == "literal_error" and detail["input"] == limits["expected"]:
        return BadFileError("must be a number")
    if kind == "literal_error" and " or " not in limits["expected"]:
        return BadFileError("must be {choice}", choice=limits["expected"])
    if kind == "literal_error":
        return BadFileError("must be one of {choices}", choices=limits["expected"].replace(" or ", ", "))
    if kind == "greater_than_equal":
        return BadFileError("must be at least {limit}", limit=limits["ge"])
    if kind == "less_than_equal":
        return BadFileError("must be at most {limit}", limit=limits["le"])
    if kind.endswith("too_short"):
        return BadFileError("is too short (at least {limit})", limit=limits["min_length"])
    if kind.endswith("too_long"):
        return BadFileError("is too long (at most {limit})", limit=limits["max_length"])
    if kind.startswith("int_"):
        return BadFileError("must be a whole number")
    if kind.startswith(("float_", "finite_")):
        return BadFileError("must be a number")
    if kind.startswith("string_"):
        return BadFileError("must be text")
    if kind.startswith("bool_"):
        return BadFileError("must be true or false")
    if kind in ("list_type", "tuple_type"):
        return BadFileError("must be a list")
    if kind in ("model_type", "dict_type"):
        return BadFileError("must be a JSON object")
    return BadFileError("is not valid ({reason})", reason=detail["msg"])


def validated(model: type[_Model], data: object) -> _Model:
    """`data` as a `model`. The error names the first field at fault, as in `cars[2].gear`."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        detail = error.errors()[0]
        parts = (part for part in detail["loc"] if part != "[key]")
        field = "".join(f"[{part}]" if isinstance(part, int) else f".{part[:40]}" for part in parts)
        complaint = _complaint(detail)
        if field:
            raise BadFileError("“{field}” {complaint}.", field=field[1:], complaint=complaint) from error
        if detail["type"] == "model_type":
            raise BadFileError("The file must hold one JSON object.") from error
        raise complaint from error
