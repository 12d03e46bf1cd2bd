"""A bare graph: a board as someone has entered or traced it, in a picture's pixels with y downwards.

It may be unfinished: arrows may be missing, and ids may name nothing. What is left as None is worked out.
"""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from formulade.circuits.board_file import MAX_CELLS, MOST_CORNERS, BlackRoll, Name
from formulade.reading import Whole, validated

Number = Annotated[float, Field(ge=-1e15, le=1e15)]
Point = tuple[Number, Number]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class BareCell(_Part):
    """A straight cell, unless it is in the `pit` lane or has a `corner`, which is a key of the graph's."""

    id: Name
    centre: Point
    next: list[Name] = Field(default_factory=list, max_length=12)
    corner: Name | None = None
    pit: bool = False
    first: bool = False
    """The first cell past the line in its lane. One such cell is enough to place the line."""
    outline: Annotated[list[Point], Field(min_length=3, max_length=200)] | None = None
    lane: Literal[0, 1, 2, 3] | None = None
    level: Literal[0, 1] | None = None

    # What a whole board said of the cell. Whoever moves or reshapes the cell should clear these.
    heading: Number | None = None
    progress: Number | None = None
    touches: Annotated[list[Name], Field(max_length=60)] | None = None
    extra: dict[str, Any] = Field(default_factory=dict)


class BareCorner(_Part):
    stops: Whole = Field(default=1, ge=1, le=3)
    name: Name | None = None
    inside: Literal["left", "right"] | None = None
    extra: dict[str, Any] = Field(default_factory=dict)


class WeatherTable(_Part):
    """The highest rolls of the black die that mean rain and changeable weather."""

    rain: BlackRoll = 3
    changeable: BlackRoll = 8


class BareGraph(_Part):
    format: Literal[1] = 1
    name: Name = "Unnamed circuit"
    cells: list[BareCell] = Field(default_factory=list, max_length=MAX_CELLS)
    corners: dict[Name, BareCorner] = Field(default_factory=dict, max_length=MOST_CORNERS)
    grid: list[Name] = Field(default_factory=list, max_length=100)
    grid_in_order: bool = False
    """Whether `grid` runs from pole back. If not, it is sorted."""
    boxes: list[Name] = Field(default_factory=list, max_length=100)
    boxes_in_order: bool = False
    weather: WeatherTable = WeatherTable()
    extra: dict[str, Any] = Field(default_factory=dict)
    """Further fields for the top level of the board, such as its scenery or its picture."""


def read_graph(data: object) -> BareGraph:
    """Check parsed JSON, or raise `BadFileError`. Only completing it shows whether it can be raced."""
    return validated(BareGraph, data)
