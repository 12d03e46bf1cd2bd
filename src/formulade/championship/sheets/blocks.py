"""Finds the blocks in a file, each a row of headings with the rows under it, and picks those of results."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

from formulade.championship.sheets import cells
from formulade.championship.sheets.headings import Columns, columns_of, heading, is_header, roles_in
from formulade.errors import BadFileError

HEADER_WITHIN = 200

_STANDINGS = re.compile(
    r"standing|classific|table|total|summary|riepilogo|champion|campionato|leaderboard|overall|general|ranking"
    r"|driver|piloti|points|punti|classement|pilotes|recap"
)
_NOT_RACING = re.compile(r"quali|practice|^fp\d|shootout|provelibere|^grid$|griglia|essais|^grille")
_UNNAMED_TAB = re.compile(r"(sheet|foglio|tabella|feuil(le)?)? ?\d?", re.IGNORECASE)
_NOT_A_RACE = re.compile(
    r"^(|n|nr|num|id|index|unnamed\d*|age|eta|gap|diff|inc|avg|best|q\d|fl|poles?|dnfs|ritiri|giri|media)$"
    r"|^(abandons|tours|ecart|moyenne)$"
    r"|laps?$|rank|pos(ition)?s?$|^grid|^start|^qual|stops?$|points|punti|number|average|(driver|team|cust|car)id"
)


@dataclass
class Block:
    tab: str
    title: str
    """The line above the headings, or the tab's name if this block has the tab to itself."""
    top: int
    header: list[str]
    rows: list[list[str]]
    used: dict[int, str] = field(default_factory=dict)
    """What each column has been read as."""

    @cached_property
    def columns(self) -> Columns:
        with self.at(self.top):
            return columns_of(self.header, self.rows)

    @cached_property
    def races(self) -> list[int]:
        """The columns of a grid, which has a race in each. There are none in another kind of block."""
        timed = self.has("position") and not {"laps", "tours"}.isdisjoint(map(heading, self.header))
        if timed or self.has("race", "round"):
            return []
        known = {n for found in roles_in(self.header).values() for n in found}
        races = []
        for n, cell in enumerate(self.header):
            held = [row[n] for row in self.rows[:200] if row[n].strip()]
            named = n not in known and not _NOT_A_RACE.search(heading(cell))
            if named and 2 * sum(map(cells.starts_as_result, held)) > len(held):
                races.append(n)
        # One such column beside the positions is more likely some figure from a single race.
        return races if len(races) > self.has("position") else []

    @property
    def names_races(self) -> bool:
        return self.has("race", "round", "date") and not self.races

    @property
    def is_standings(self) -> bool:
        if self.races or self.has("race", "status", "pole"):
            return False
        return self.has("tally") or not (self.names_races or self.has("position"))

    def has(self, *roles: str) -> bool:
        return any(role in self.columns for role in roles)

    def take(self, role: str, read_as: str = "", most: int = 1) -> list[int]:
        """The best columns for the role, which are noted as used."""
        found = self.columns.get(role, [])[:most]
        self.used.update(dict.fromkeys(found, read_as or role))
        return found

    @contextmanager
    def at(self, row: int) -> Iterator[None]:
        """Says where a refusal's cause is, by the row's number in a spreadsheet."""
        try:
            yield
        except BadFileError as error:
            raise self.located(row, error) from error

    def located(self, row: int, cause: BadFileError) -> BadFileError:
        if self.tab:
            return BadFileError("Tab “{tab}”, row {row}: {cause}", tab=self.tab, row=row, cause=cause)
        return BadFileError("Row {row}: {cause}", row=row, cause=cause)


def is_racing(session: str) -> bool:
    return not _NOT_RACING.search(cells.letters(session))


def result_blocks(tabs: Mapping[str, list[list[str]]]) -> list[Block]:
    """Workbooks often hold one season in several shapes, so only the fullest shape is taken."""
    found = [block for tab, rows in tabs.items() for block in _blocks_in(tab, rows)]
    blocks = [
        block
        for block in found
        if block.races or (block.has("position", "points") and not block.is_standings)
    ]
    if not blocks:
        raise _no_results(found)
    blocks = [block for block in blocks if not _is_titled_as_other(block)] or blocks
    return [b for b in blocks if b.names_races] or [b for b in blocks if b.races] or blocks


def _is_titled_as_other(block: Block) -> bool:
    drivers = [row[n] for n in block.columns.get("driver", [])[:1] for row in block.rows if row[n]]
    once_each = len(set(drivers)) == len(drivers) and not block.races
    # A race's own result is a “classifica” or “classement” too, so a title with more to it is a race's.
    words = [cells.letters(word) for word in re.findall(r"[^\W\d_]{4,}", block.title)]
    words = [word for word in words if not re.match("final|season|stagione|saison", word)]
    standings = bool(words) and all(map(_STANDINGS.match, words))
    return not is_racing(block.title) or (once_each and standings)


def _no_results(found: list[Block]) -> BadFileError:
    if any(block.has("points", "total", "tally") for block in found):
        return BadFileError("This sheet holds standings. They are counted from the result of each race.")
    if found:
        return BadFileError("The sheet has no “position” column, and no column for each race.")
    return BadFileError("The sheet needs a row with the headings “race”, “driver” and “position”.")


def _blocks_in(tab: str, rows: list[list[str]]) -> Iterator[Block]:
    near = list(enumerate(rows[:HEADER_WITHIN]))
    tops = [n for n, row in near if is_header(row)][:1]
    tops = tops or [n for n, row in near if is_header(row, needs=()) and len(cells.filled(row)) > 1][:1]
    if not tops:
        return
    for n, row in enumerate(rows[tops[0] + 1 :], tops[0] + 1):
        if row == rows[tops[-1]] or (not any(map(str.isdigit, row)) and _is_later_header(row)):
            tops.append(n)
    for top, end in zip(tops, [*tops[1:], len(rows)], strict=True):
        above = next(filter(None, map(cells.filled, reversed(rows[max(0, top - 2) : top]))), [])
        title = above[0] if len(above) == 1 else ""
        if len(tops) == 1 and not _UNNAMED_TAB.fullmatch(tab):
            title = tab
        width = len(rows[top])
        body = [row + [""] * (width - len(row)) for row in rows[top + 1 : end]]
        yield Block(tab, cells.tidy(title or tab)[: cells.LONGEST_NAME], top + 1, rows[top], body)


def _is_later_header(row: list[str]) -> bool:
    return is_header(row) and not any(cell.upper() in ("DNF", "NC", "DSQ", "DNS", "DNQ") for cell in row)
