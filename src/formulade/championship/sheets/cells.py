"""What the text in one cell means: a heading, a name, a position or an adjustment."""

import re
import unicodedata
from collections.abc import Sequence

from formulade.championship.results import MOST_POINTS, Status
from formulade.errors import BadFileError

COLUMNS = ("race", "driver", "position", "team", "adjustment", "note")
REQUIRED = COLUMNS[:3]
MOST_ROWS = 100_000
LONGEST_NAME = 200
LONGEST_NOTE = 2_000

# Without accents, spaces or punctuation. Where a sheet has two for one column, the earlier is used.
_HEADINGS = {
    "race": "race gara racename nomegara grandprix granpremio gp corsa event evento circuit circuito "
    "track pista round prova tappa races gare",
    "driver": "driver pilota drivername nomepilota player giocatore concorrente name nome drivers piloti",
    "position": "position posizione finishingposition finishposition finalposition posizionefinale "
    "posizionediarrivo posizionedarrivo piazzamento pos place posto finish arrivo result risultato",
    "team": "team scuderia squadra teamname constructor costruttore teams",
    "adjustment": "adjustment adjustments adj pointsadjustment rettifica rettifiche correzione correzioni "
    "aggiustamento variazione modifica bonusmalus",
    "bonus": "bonus bonuspoints puntibonus",
    "penalty": "penalty penalties penaltypoints penalita penalizzazione malus",
    "note": "note notes nota comment comments commento commenti remarks osservazioni",
}
_HEADING = {word: (n, column) for column, words in _HEADINGS.items() for n, word in enumerate(words.split())}

_STATUSES: dict[Status | None, str] = {
    "DNF": "dnf ret rit retired retirement ritirato ritirata ritiro r out fuori eliminated eliminato "
    "eliminata didnotfinish",
    "NC": "nc ncl notclassified unclassified nonclassificato nonclassificata",
    "DSQ": "dsq dq disq disqualified ex exc excl excluded sq squal squalificato squalificata squalifica "
    "es escluso esclusa",
    "DNS": "dns np didnotstart nonpartito nonpartita wd wth withdrawn withdrew",
    "DNQ": "dnq nq dnpq npq didnotqualify didnotprequalify nonqualificato nonqualificata",
    None: "absent abs assente ass dna dnp",
}
_STATUS = {word: status for status, words in _STATUSES.items() for word in words.split()}

_REMARK = re.compile(r"(?<=\S)\s?[(\[][^()\[\]]*[)\]]$")
_PLACE = re.compile(
    r"(?:p|pos\.?|#)? ?([0-9]{1,6})(?:[.,]0*)? ?(?:st|nd|rd|th|[°oa^])?(?: place| posto)?[*†]?"
)
_NUMBER = re.compile(
    r"([-+]?) ?((?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?)(?: ?(?:pts?|points?|punt[io])\.?)?"
)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_SPREADSHEET_ERROR = re.compile(
    r"#(?:N/[AD]|(?:REF|RIF|VALUE|VALORE|DIV/0|NUM|NULL|SPILL|FORMULA)!|N[AO]ME\?)"
)
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff]"
)
_DASHES = str.maketrans(dict.fromkeys("−–\u2010\u2011\u2012\u2014", "-"))


def tidy(text: str) -> str:
    """Without stray spaces or invisible characters."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def letters(text: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text).casefold()))


def headings_in(cells: Sequence[str]) -> dict[str, list[int]]:
    """For each column that the row names, where its best heading is: more than once, if it is repeated."""
    found = sorted(
        (heading, index)
        for index, cell in enumerate(cells)
        if 0 < len(cell) < 60 and (heading := _HEADING.get(letters(_REMARK.sub("", cell.strip()))))
    )
    best: dict[str, int] = {}
    columns: dict[str, list[int]] = {}
    for (preference, column), index in found:
        if best.setdefault(column, preference) == preference:
            columns.setdefault(column, []).append(index)
    return columns


def is_header(cells: Sequence[str]) -> bool:
    return headings_in(cells).keys() >= set(REQUIRED)


def name_in(text: str) -> str:
    name = tidy(text)
    if len(name) > LONGEST_NAME:
        raise BadFileError("A name has at most {limit} characters.", limit=LONGEST_NAME)
    _check_value(name)
    return name


def note_in(text: str) -> str:
    if len(text) > LONGEST_NOTE:
        raise BadFileError("A note has at most {limit} characters.", limit=LONGEST_NOTE)
    return _INVISIBLE.sub("", text).strip()


def position_in(text: str) -> int | Status | None:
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


def adjustment_in(text: str) -> float:
    plain = _plain(text)
    if plain in ("", "-", "n/a"):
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
            "“{value}” is not an adjustment. Give points such as 2 or -1.5, up to {limit}.",
            value=tidy(text)[:40],
            limit=MOST_POINTS,
        )
    return int(points) if points.is_integer() else points


def penalty_in(text: str) -> float:
    # A bare 5 under “Penalty” may be points taken, points given, seconds or grid places.
    if (points := adjustment_in(text)) > 0:
        raise BadFileError("Write the penalty as points with a minus sign, such as -{points}.", points=points)
    return points


def _plain(text: str) -> str:
    text = name_in(text)
    return unicodedata.normalize("NFKC", text).translate(_DASHES).casefold().removeprefix("'")


def _check_value(text: str) -> None:
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise BadFileError(
            "A formula has no value ({value}). Mend it in a spreadsheet and save the file again.", value=text
        )
