"""The cast of computer drivers. Each colour has one at each level, so a colour and a level name a rival."""

from collections.abc import Iterable, Sequence
from math import dist
from typing import NamedTuple, Protocol

from formulade.bots.roster import LEVELS

_SURNAMES = {
    "#e0262d": ("Bellomo", "Dufay", "Hartog", "Quiroga", "Ashdown", "Valcourt"),
    "#1f6fe5": ("Tibbs", "Jansky", "Gualdi", "Amrani", "Nyholm", "Castell"),
    "#ffd21f": ("Pruitt", "Moreau", "Eklof", "Zielak", "Ibarrola", "Okudera"),
    "#17b065": ("Seixas", "Whitlow", "Banerji", "Lacombe", "Drexel", "Farrant"),
    "#ff8a1c": ("Yardley", "Corvino", "Kessner", "Udeh", "Rozsa", "Marangos"),
    "#9a5be8": ("Abelard", "Hirose", "Vukas", "Thorne", "Galvani", "Sandoz"),
    "#2cd0e0": ("Novak", "Estrela", "Rahimi", "Joubin", "Wexler", "Kalnins"),
    "#ff7db8": ("Fiorito", "Ulmer", "Okafor", "Pellerin", "Tachiki", "Brandvik"),
    "#f4f4f0": ("Dimmock", "Lind", "Zanolli", "Cardew", "Mwangi", "Ravel"),
    "#a8d62b": ("Ibsen", "Garrido", "Tremont", "Haldane", "Sobolev", "Achebe"),
}
COLOURS = tuple(_SURNAMES)


class Rival(NamedTuple):
    name: str
    colour: str
    driver: str
    """Their level, under the name that a seat has for it."""


CAST = {
    (colour, level): Rival(name, colour, level)
    for colour, names in _SURNAMES.items()
    for level, name in zip(LEVELS, names, strict=True)
}


class Neighbour(Protocol):
    """Someone who is already on the grid."""

    @property
    def name(self) -> str: ...
    @property
    def colour(self) -> str: ...


def _unlike(colours: Iterable[str]) -> list[str]:
    """Each colour that is in use keeps out the rivals who would look most like it."""
    free = list(COLOURS)
    for used in list(colours)[: len(free)]:
        free.remove(min(free, key=lambda each: dist(bytes.fromhex(each[1:]), bytes.fromhex(used[1:]))))
    return free


def field_of(levels: Sequence[str], beside: Sequence[Neighbour] = ()) -> list[Rival]:
    """A rival for each of these levels, for as long as there are colours left.

    If someone has a rival's name, the nearest in level of that colour steps in.
    """
    names = {each.name.casefold().rstrip(".") for each in beside}

    def rival(colour: str, wanted: str) -> Rival:
        free = [level for level in LEVELS if CAST[colour, level].name.casefold() not in names] or [wanted]
        return CAST[colour, min(free, key=lambda level: abs(LEVELS.index(level) - LEVELS.index(wanted)))]

    return list(map(rival, _unlike(each.colour for each in beside), levels))


def field_round(level: str, beside: Sequence[Neighbour] = (), count: int = len(COLOURS)) -> list[Rival]:
    """Up to `count` rivals: a third at this level, a third one below and a third one above.

    From one level to the next, the weakest third make way and the rest stay.
    """
    middle = LEVELS.index(level)
    colours = _unlike(each.colour for each in beside)[:count]
    steps = (middle + 1 - (middle + 1 + COLOURS.index(colour)) % 3 for colour in colours)
    return field_of([LEVELS[min(max(step, 0), len(LEVELS) - 1)] for step in steps], beside)
