"""How each seat has fared, and how sure that is."""

from collections.abc import Sequence
from typing import NamedTuple

from formulade.study.intervals import Interval, mean_interval, share_interval
from formulade.study.series import CarRow


class Tally(NamedTuple):
    bot: str
    races: int = 0
    wins: int = 0
    outs: int = 0
    rounds: int = 0
    squares: int = 0

    def plus(self, row: CarRow) -> "Tally":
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


def added(tallies: Sequence[Tally], rows: Sequence[CarRow]) -> list[Tally]:
    """With one more race."""
    before = tallies or [Tally(row.bot) for row in rows]
    return [tally.plus(row) for tally, row in zip(before, rows, strict=True)]
