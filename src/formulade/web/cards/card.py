"""One rule, as the pages show it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from formulade.circuits.lookup import built_in
from formulade.circuits.part_names import part_names
from formulade.engine.car import Car, Points, stock_build
from formulade.engine.rulebook import Rules
from formulade.language import Language


@dataclass(frozen=True)
class Card:
    topic: str
    """What gauges, flags and commentary lines open it by. Its diagram has the same name."""
    title: str
    icon: str
    lines: Sequence[str]
    """All that a driver needs, which is what the summary prints. Empty ones are left out."""
    more: Sequence[str] = ()
    table: Sequence[Sequence[object]] = ()
    """The first row holds the headings."""
    figures: Mapping[str, object] = field(default_factory=dict)
    """For the diagram."""
    in_use: bool = True
    """False for an option that the rulebook has, but that was not chosen."""


def when(holds: object, line: str) -> str:
    return line if holds else ""


def in_words(cost: Points, words: Language) -> str:
    names = part_names(words.gettext)
    return ", ".join(f"{names[part]} −{n}" for part, n in cost.items())


def span(lowest: int, highest: int) -> str:
    return str(lowest) if lowest == highest else f"{lowest}–{highest}"


def sample_car(rules: Rules) -> Car:
    """A car that can pay for anything, to ask the engine its prices with."""
    return Car("", 0, built_in("monza").grid[0], wear=dict.fromkeys(stock_build(rules), 99))
