"""What tracing gives back. Every point is in the picture's pixels."""

from typing import Literal

from pydantic import BaseModel

from formulade.circuits.graph.bare import BareGraph, Point

DoubtKind = Literal["stops", "cell", "arrows", "corner", "gap", "pits", "boxes", "grid"]


class Doubt(BaseModel):
    """A place for the player to check. `corner` is a key of the graph's corners."""

    kind: DoubtKind
    at: Point
    cells: list[str]
    corner: str | None = None
    text: str


class Prong(BaseModel):
    """One branch of a fork. Tracing again with `via` among the points to pass takes it."""

    line: list[Point]
    via: Point
    taken: bool


class Fork(BaseModel):
    at: Point
    ways: list[Prong]


class Tracing(BaseModel):
    graph: BareGraph
    doubts: list[Doubt]
    forks: list[Fork]
