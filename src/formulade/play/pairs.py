"""Two cars for one person. Seats, or a championship's drivers, that have the same `pair` are theirs."""

from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import Annotated, Protocol

from pydantic import Field

from formulade.errors import BadFileError
from formulade.reading import Whole

PairNumber = Annotated[Whole, Field(ge=0, le=2**53)]


class Pairable(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def colour(self) -> str: ...
    @property
    def pair(self) -> int | None: ...
    @property
    def second(self) -> bool: ...


def pair_of(cars: Sequence[Pairable], number: int) -> list[int]:
    """That car and its person's other one, if they have two. Their first car comes first."""
    if (pair := cars[number].pair) is None:
        return [number]
    return sorted((n for n, car in enumerate(cars) if car.pair == pair), key=lambda n: cars[n].second)


def check_pair(cars: Sequence[Pairable], number: int) -> None:
    first, *others = (cars[n] for n in pair_of(cars, number))
    if others and (len(others) > 1 or first.second or not others[0].second):
        raise BadFileError("{name} needs one first car and one second car.", name=first.name)
    if others and others[0].colour != first.colour:
        raise BadFileError("{name}’s two cars must have one colour.", name=first.name)


def second_name(first: str, taken: Iterable[str] = ()) -> str:
    """“Ada II”, short enough for a race."""
    used, endings = {name.casefold() for name in taken}, chain(["II"], (f"II-{n}" for n in count(2)))
    names = (f"{first[: 39 - len(ending)].rstrip()} {ending}" for ending in endings)
    return next(name for name in names if name.casefold() not in used)
