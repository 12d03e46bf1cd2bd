"""The layout file: the short description of a circuit that the builder turns into a board.

A *place* on the lap is a fractional point index: 3 is the middle of the bend at point 3, and 3.5
is halfway from there to the next bend. So corners and the line follow when a point is dragged.
"""

from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from formulade.errors import BadFileError
from formulade.reading import Json, Printable, Whole, validated

LONGEST_NAME = 40
MOST_POINTS = 400
USUAL_CORNER_CELLS = {1: 4, 2: 9, 3: 15}


def _radius_above_zero(point: tuple[float, ...]) -> tuple[float, ...]:
    if len(point) == 3 and point[2] <= 0:
        raise BadFileError("must have a radius above 0")
    return point


Name = Annotated[str, Field(min_length=1, max_length=LONGEST_NAME), Printable]
Coordinate = Annotated[float, Field(ge=-100_000, le=100_000)]
AlongTheLap = Annotated[float, Field(ge=0, lt=MOST_POINTS)]
Point = Annotated[
    tuple[Coordinate, ...], Field(min_length=2, max_length=3), AfterValidator(_radius_above_zero)
]
Side = Literal["left", "right"]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class LayoutCorner(_Part):
    """A corner, centred on the place `at`. Its length and inside are worked out unless given."""

    name: Name
    at: AlongTheLap
    stops: Whole = Field(ge=1, le=3)
    cells: Whole | None = Field(default=None, ge=3, le=30)
    inside: Side | None = None

    @property
    def length(self) -> int:
        """The cells of its middle lane."""
        return self.cells or USUAL_CORNER_CELLS[self.stops]


class Climate(_Part):
    """The highest rolls of the black die that mean rain and changeable weather."""

    rain: Whole = Field(default=3, ge=0, le=20)
    changeable: Whole = Field(default=8, ge=0, le=20)


class Scenery(_Part):
    """What surrounds the track. `water` is a shoreline, in the centre line's units."""

    theme: Literal["park", "town", "forest"] = "park"
    water: tuple[tuple[Coordinate, Coordinate], ...] = Field(default=(), max_length=100)


class RoughLayout(_Part):
    """A layout that the editor can show, though it may need mending.

    `points` are `[x, y]` or `[x, y, radius]`, in driving order, with y downwards.
    Where the track crosses itself, a stretch with a place in `over` goes on top.
    """

    format: Literal[1]
    name: Name
    lap: Whole = Field(ge=50, le=300)
    points: tuple[Point, ...] = Field(min_length=3, max_length=MOST_POINTS)
    line: AlongTheLap
    pit_side: Side
    corners: tuple[LayoutCorner, ...] = Field(min_length=1, max_length=24)
    over: tuple[AlongTheLap, ...] = Field(default=(), max_length=24)
    weather: Climate = Climate()
    scenery: Scenery = Scenery()

    def document(self) -> Json:
        """As its file has it."""
        return self.model_dump(mode="json", exclude_none=True)

    @model_validator(mode="after")
    def _on_the_lap(self) -> Self:
        if self.line >= len(self.points):
            raise BadFileError("The start line lies beyond the last point.")
        if any(place >= len(self.points) for place in self.over):
            raise BadFileError("A bridge lies beyond the last point.")
        for corner in self.corners:
            if corner.at >= len(self.points):
                raise BadFileError("{corner} lies beyond the last point.", corner=corner.name)
        return self


class Layout(RoughLayout):
    """A circuit, as the builder takes it."""

    @model_validator(mode="after")
    def _parts_agree(self) -> Self:
        if self.weather.changeable < self.weather.rain:
            raise BadFileError("In the weather table, changeable can't be lower than rain.")
        names = [corner.name for corner in self.corners]
        for name in names:
            if names.count(name) > 1:
                raise BadFileError("Two corners are called {corner}.", corner=name)
        return self


def read_layout(data: object) -> Layout:
    """Check parsed JSON, or raise `BadFileError`. Only building shows whether the shape is usable."""
    return validated(Layout, data)
