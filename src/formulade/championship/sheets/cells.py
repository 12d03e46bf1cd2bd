"""What the text in one cell means: a name, a position or a number of points."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from formulade.championship.results import MOST_POINTS, Unplaced
from formulade.errors import BadFileError

MOST_ROWS = 100_000
LONGEST_NAME = 200
LONGEST_NOTE = 2_000
NOTHING = {"", "\\N", "NaN", "nan", "NULL", "null", "NA", "N/A", "n/a", "None"}
"""How databases and data frames write an empty cell."""
FAILED_FORMULA = "#FORMULA!"
"""What a workbook's formula reads as when it has no value."""

_STATUSES: dict[Unplaced | None, str] = {
    "DNF": "dnf ret rit retired retirement ritirato ritirata ritiro r out fuori eliminated eliminato "
    "eliminata didnotfinish abd abandon horscourse elimine eliminee",
    "NC": "nc n ncl notclassified unclassified nonclassificato nonclassificata nonclasse nonclassee",
    "DSQ": "dsq d e dq disq disqualified ex exc excl excluded sq squal squalificato squalificata squalifica "
    "es escluso esclusa disqualifie disqualifiee exclu exclue",
    "DNS": "dns w np didnotstart nonpartito nonpartita wd wth withdrawn withdrew nonpartant nonpartante "
    "forf forfait",
    "DNQ": "dnq f nq dnpq npq didnotqualify didnotprequalify nonqualificato nonqualificata nonqualifie "
    "nonqualifiee",
    None: "absent absente abs assente ass dna dnp td po c inj",
}
_STATUS = {word: status for status, words in _STATUSES.items() for word in words.split()}

_REMARK = re.compile(r"(?<=\S)\s?[(\[][^()\[\]]*[)\]]$")
_PLACE = re.compile(
    r"(?:p|pos\.?|[#=t])? ?([0-9]{1,6})(?:[.,]0*)?(?:e\+?0+)? ?"
    r"(?:st|nd|rd|th|[°oa^]|er?|[èe]?re|[èe]me|nde|de)?(?: place| posto)?[*†‡=]?"
)
_MARKED = re.compile(r"\(?([0-9]+|Ret|Abd\.?|DNF|DSQ|DNS|NC) ?[PF†‡*~/)]")
_NUMBER = re.compile(
    r"([-+]?) ?((?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?)(?: ?(?:pts?|points?|punt[io])\.?)?"
    r" ?(?:[*†‡]|\[\w+\])*"
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_SPREADSHEET_ERROR = re.compile(
    r"#(?:N/[AD]|(?:REF|RIF|VALUE|VALORE|VALEUR|DIV/0|NUM|NOMBRE|NULL?|SPILL|FORMULA)!|N[AO]ME\?|NOM\?)"
)
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff]"
)
# A raised digit is a footnote: 1² is not 12.
_SIGNS = str.maketrans(
    {"½": ".5", **dict.fromkeys("−–\u2010\u2011\u2012\u2014", "-"), **dict.fromkeys("⁰¹²³⁴⁵⁶⁷⁸⁹", "")}
)


def tidy(text: str) -> str:
    """Without stray spaces or invisible characters."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def filled(row: list[str]) -> list[str]:
    return [text for cell in row if (text := cell.strip())]


def listed(names: Iterable[str]) -> str:
    """The first few, for a message."""
    distinct = list(dict.fromkeys(names))
    return ", ".join(distinct[:8]) + "…" * (len(distinct) > 8)


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


@lru_cache(maxsize=1000)
def name_in(text: str) -> str:
    name = tidy(text)
    if len(name) > LONGEST_NAME:
        raise BadFileError("A name has at most {limit} characters.", limit=LONGEST_NAME)
    if _SPREADSHEET_ERROR.fullmatch(name):
        raise BadFileError(
            "A formula has no value ({value}). Mend it in a spreadsheet and save the file again.", value=name
        )
    return name


def note_in(text: str) -> str:
    if len(text) > LONGEST_NOTE:
        raise BadFileError("A note has at most {limit} characters.", limit=LONGEST_NOTE)
    return _INVISIBLE.sub("", text).strip()


@lru_cache(maxsize=1000)
def position_in(text: str) -> int | Unplaced | None:
    """None for a driver marked as absent."""
    plain = _REMARK.sub("", _plain(text))
    if (match := _PLACE.fullmatch(plain)) and (place := int(match[1])):
        return place
    if plain == "-":
        return None
    if (word := letters(plain)) in _STATUS:
        return _STATUS[word]
    if not plain:
        raise BadFileError("The position is missing. Give a number, a word such as DNF, or “absent”.")
    raise BadFileError(
        "“{value}” is not a position. Give a number from 1, or DNF, DNS, DNQ, DSQ or NC.",
        value=tidy(text)[:40],
    )


def is_position(text: str) -> bool:
    try:
        position_in(text)
    except BadFileError:
        return False
    return True


def unmarked(text: str) -> str:
    """A grid's cell without its marks for pole, the fastest lap or a dropped score: “1P F”, “(2)”."""
    return match[1] if (match := _MARKED.match(text.strip())) else text


def starts_as_result(text: str) -> bool:
    """Whether this could be a cell of a grid, which holds positions or points."""
    return is_position(unmarked(text)) or bool(re.fullmatch(r"0|[0-9]{1,2}[.,][05]", text.strip()))


@lru_cache(maxsize=1000)
def status_in(text: str) -> Unplaced | None:
    """What a remark beside a position says, if it is one of the words for having none."""
    return _STATUS.get(letters(_REMARK.sub("", text[:60])))


@lru_cache(maxsize=1000)
def points_in(text: str) -> float:
    plain = _plain(text)
    if plain == "-" or plain in NOTHING or text in NOTHING:
        return 0
    if plain[0] + plain[-1] == "()":
        plain = "-" + plain[1:-1]
    elif plain[-1] == "-":
        plain = "-" + plain[:-1]
    match = _NUMBER.fullmatch(plain)
    if match and _THOUSANDS.fullmatch(match[2]):
        raise BadFileError(
            "“{value}” can be read in two ways. Use a decimal point, and no thousands mark.", value=plain
        )
    if not match or abs(points := float(match[1] + match[2].replace(",", "."))) > MOST_POINTS:
        raise BadFileError(
            "“{value}” is not a number of points. Give one such as 2 or -1.5, up to {limit}.",
            value=tidy(text)[:40],
            limit=MOST_POINTS,
        )
    return int(points) if points.is_integer() else points


def award_in(text: str) -> tuple[float, bool]:
    """A result's points, and whether they are in brackets: “(6)” is a score that was dropped."""
    bracketed = text.startswith("(") and text.endswith(")")
    return points_in(text[1:-1] if bracketed else text), bracketed


def penalty_in(text: str) -> float:
    # A bare 5 under “Penalty” may be points taken, points given, seconds or grid places.
    if (points := points_in(text)) > 0:
        raise BadFileError("Write the penalty as points with a minus sign, such as -{points}.", points=points)
    return points


def _plain(text: str) -> str:
    text = name_in(text)
    return unicodedata.normalize("NFKC", text.translate(_SIGNS)).casefold().removeprefix("'")
