"""The cast of computer drivers. Each colour has one at each level, so a colour and a level name a rival."""

from collections.abc import Sequence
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


def listed_cast() -> list[dict[str, str]]:
    """For the forms that seat them."""
    return [rival._asdict() for rival in CAST.values()]


class Neighbour(Protocol):
    """Someone who is already on the grid."""

    @property
    def name(self) -> str: ...
    @property
    def colour(self) -> str: ...


def _unlike(beside: Sequence[Neighbour]) -> list[str]:
    """Each colour that is in use keeps out the rivals who would look most like it."""
    free = list(COLOURS)
    for used in list(dict.fromkeys(each.colour for each in beside))[: len(free)]:
        free.remove(min(free, key=lambda each: dist(bytes.fromhex(each[1:]), bytes.fromhex(used[1:]))))
    return free


def _plain(name: str) -> str:
    return " ".join(name.casefold().split()).rstrip(".")


def _of_colour(colour: str, wanted: str, beside: Sequence[Neighbour]) -> Rival:
    """If someone has that rival's name, the nearest in level steps in."""
    names = {_plain(each.name) for each in beside}
    free = [level for level in LEVELS if _plain(CAST[colour, level].name) not in names] or [wanted]
    return CAST[colour, min(free, key=lambda level: abs(LEVELS.index(level) - LEVELS.index(wanted)))]


def field_of(levels: Sequence[str], beside: Sequence[Neighbour] = ()) -> list[Rival]:
    """A rival for each of these levels, for as long as there are colours left."""
    colours = _unlike(beside)
    return [_of_colour(colour, level, beside) for colour, level in zip(colours, levels, strict=False)]


def rival_for(level: str, liked: str, beside: Sequence[Neighbour]) -> Rival:
    """For one seat on a grid: at that level if possible, and then in the `liked` colour."""
    free = (_of_colour(colour, level, beside) for colour in _unlike(beside))
    return min(free, key=lambda rival: (rival.driver != level, rival.colour != liked))


def is_rival(seat: Neighbour) -> bool:
    return seat.name in _SURNAMES.get(seat.colour, ())


def is_in_the_way(rival: Neighbour, other: Neighbour) -> bool:
    return _plain(rival.name) == _plain(other.name) or rival.colour not in _unlike([other])


def field_round(level: str, beside: Sequence[Neighbour] = (), count: int = len(COLOURS)) -> list[Rival]:
    """Up to `count` rivals: a third at this level, a third one below and a third one above.

    From one level to the next, the weakest third make way and the rest stay.
    """
    middle = LEVELS.index(level)
    colours = _unlike(beside)[:count]
    steps = (middle + 1 - (middle + 1 + COLOURS.index(colour)) % 3 for colour in colours)
    return field_of([LEVELS[min(max(step, 0), len(LEVELS) - 1)] for step in steps], beside)
