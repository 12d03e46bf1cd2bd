"""The rules in force: one frozen value that every rule reads."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rules:
    book: str = "formula-de"
    slipstream: bool = False
    compounds: bool = False
