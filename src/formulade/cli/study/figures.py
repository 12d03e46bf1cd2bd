"""How each seat has fared, and how sure that is."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.console import Console
from rich.table import Column, Table

from formulade.bots.intervals import Interval, mean_interval, share_interval
from formulade.cli.study.series import Row


class Tally(NamedTuple):
    bot: str
    races: int = 0
    wins: int = 0
    outs: int = 0
    rounds: int = 0
    squares: int = 0

    def plus(self, row: Row) -> "Tally":
        rounds = row.rounds or 0
        return Tally(
            self.bot,
            self.races + 1,
            self.wins + (row.place == 1),
            self.outs + (row.rounds is None),
            self.rounds + rounds,
            self.squares + rounds**2,
        )

    def figures(self) -> dict[str, tuple[float | None, Interval | None]]:
        finishes = self.races - self.outs
        mean = self.rounds / finishes if finishes else None
        return {
            "wins": (self.wins / self.races, share_interval(self.wins, self.races)),
            "out": (self.outs / self.races, share_interval(self.outs, self.races)),
            "rounds": (mean, mean_interval(finishes, self.rounds, self.squares)),
        }

    def document(self) -> dict[str, object]:
        figures = self.figures().items()
        intervals = {f"{name}_interval": interval for name, (_, interval) in figures}
        return {"bot": self.bot, **{name: value for name, (value, _) in figures}, **intervals}


def added(tallies: Sequence[Tally], rows: Sequence[Row]) -> list[Tally]:
    """With one more race, all at once: Ctrl-C never leaves a race half counted."""
    before = tallies or [Tally(row.bot) for row in rows]
    return [tally.plus(row) for tally, row in zip(before, rows, strict=True)]


def show(title: str, tallies: Sequence[Tally]) -> None:
    columns = (Column(heading, justify="right", no_wrap=True) for heading in ("Wins %", "Out %", "Rounds"))
    table = Table("Seat", Column("Bot", overflow="fold"), *columns, box=None)
    for seat, tally in enumerate(tallies, 1):
        figures = tally.figures()
        shares = (_cell(*figures[name], scale=100) for name in ("wins", "out"))
        table.add_row(str(seat), tally.bot, *shares, _cell(*figures["rounds"]))
    note = "In brackets, 95% intervals: Wilson's for shares, Student's t for rounds."
    Console(markup=False, emoji=False, highlight=False).print(title, table, note, sep="\n")


def _cell(value: float | None, interval: Interval | None, scale: int = 1) -> str:
    if value is None:
        return "–"
    bounds = f" ({interval[0] * scale:.1f}–{interval[1] * scale:.1f})" if interval else ""
    return f"{value * scale:.1f}{bounds}"
