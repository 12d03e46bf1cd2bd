"""From a picture of a board to its cells. OpenCV is loaded only when a picture is traced."""

from collections.abc import Callable, Sequence

from formulade.circuits.graph.bare import Point
from formulade.circuits.tracing.result import Doubt, Fork, Prong, Tracing

__all__ = ["Doubt", "Fork", "Prong", "Tracing", "trace"]


def trace(
    picture: bytes,
    start: Point,
    towards: Point,
    *,
    via: Sequence[Point] = (),
    name: str = "Traced circuit",
    progress: Callable[[float], None] = lambda share: None,
) -> Tracing:
    """Trace an upright PNG, JPEG or WebP from a cell at the line, `towards` one a few cells on.

    The lap passes each point of `via`. `progress` is told shares that rise to 1.
    Raises `BadFileError` if no track can be made out there.
    """
    from formulade.circuits.tracing.steps import trace_picture

    return trace_picture(picture, start, towards, via, name, progress)
