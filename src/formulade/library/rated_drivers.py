"""A person's part in a finished race that is rated, as both ratings are given it."""

from typing import NamedTuple


class RatedDriver(NamedTuple):
    person: str
    seats: list[int]
    entries: list[int]
    """The entries of the race's log, from 0, that they chose themselves."""
    places: list[float]
    """The place that counts for each of those cars, from 1."""
