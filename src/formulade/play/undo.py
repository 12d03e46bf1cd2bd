"""The moments that a game can go back to: a driver's last move, and the latest turns, for the host."""

from __future__ import annotations

from typing import NamedTuple

from formulade.errors import IllegalAnswerError
from formulade.play.secret_dice import SecretDice
from formulade.play.weekend import Weekend

MOST_TURNS_BACK = 20


class Bookmark(NamedTuple):
    """A moment at which a person was asked."""

    actions: int
    seat: int
    weekend: Weekend
    dice: SecretDice
    unverified: tuple[str, ...]

    @property
    def round(self) -> int:
        return self.weekend.race.round if self.weekend.race else 0


class Undo(NamedTuple):
    moves: tuple[Bookmark, ...] = ()
    """Those that may be taken back: one driver's move, and then its tows."""
    turns: tuple[Bookmark, ...] = ()
    """The starts of people's latest turns."""
    last_die: int = -1
    """How many actions came before the latest die. Going back does not unsee it."""

    @property
    def last_mover(self) -> int | None:
        return self.moves[-1].seat if self.moves else None

    def after(self, mark: Bookmark, own_move: bool) -> Undo:
        """Any other choice or typed die led to a roll, so no move before it can be taken back."""
        last = self.turns[-1] if self.turns else None
        if last and (last.seat, last.round) == (mark.seat, mark.round):
            return self._replace(moves=(*self.moves, mark) if own_move else ())
        return Undo((mark,) if own_move else (), (*self.turns[1 - MOST_TURNS_BACK :], mark), self.last_die)

    def before(self, mark: Bookmark) -> Undo:
        moves, turns = (tuple(m for m in marks if m.actions < mark.actions) for marks in self[:2])
        return Undo(moves, turns, self.last_die)

    def last_move(self) -> Bookmark:
        if not self.moves:
            raise IllegalAnswerError("There is no move to take back: a roll can never be made again.")
        return self.moves[-1]

    def turn_after(self, actions: int) -> Bookmark:
        for mark in self.turns:
            if mark.actions == actions:
                return mark
        raise IllegalAnswerError("The race can go back only to one of the last {n} turns.", n=MOST_TURNS_BACK)
