"""`formulade circuit import`"""

import json
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from formulade.errors import BadFileError
from formulade.reading import read_bytes

_POINTS_A_LINE = 5


class Direction(StrEnum):
    CLOCKWISE = "clockwise"
    ANTICLOCKWISE = "anticlockwise"


def import_circuit(
    outline: Annotated[Path, typer.Argument(help="A closed line, as GeoJSON, GPX, KML, SVG or CSV.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The layout file to write.")],
    direction: Annotated[
        Direction | None, typer.Option(case_sensitive=False, help="By default, the outline's own.")
    ] = None,
    lap: Annotated[
        int | None, typer.Option(help="Cells in a lap, 50 to 300. By default, more for a twistier outline.")
    ] = None,
    start: Annotated[
        float | None, typer.Option(help="Where the start line goes, as a fraction of the outline's lap.")
    ] = None,
    name: Annotated[str | None, typer.Option(help="By default, the name in the file, or of it.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Turn an outline into a circuit."""
    from formulade.circuits.importing import import_outline
    from formulade.circuits.importing.formats import MOST_BYTES
    from formulade.circuits.layout import read_layout

    data = read_bytes(outline, MOST_BYTES)
    if output.exists() and output.samefile(outline):
        raise BadFileError("The circuit would replace its own outline. Give it another file name.")
    title = outline.stem.replace("_", " ")
    layout, order_guessed = import_outline(
        data,
        title.title() if title.islower() else title,
        direction=direction.value if direction else None,
        lap=lap,
        start=start,
    )
    document = layout.model_dump(mode="json", exclude_none=True, exclude_unset=True)
    if name is not None:
        document["name"] = name
        layout = read_layout(document)
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(_readable(document), encoding="utf-8")
    except OSError as error:
        raise BadFileError("Can't write {file}: {reason}.", file=output, reason=error.strerror) from error

    corners, stops = len(layout.corners), sum(corner.stops for corner in layout.corners)
    if as_json:
        print(
            json.dumps(
                {
                    "file": str(output),
                    "title": layout.name,
                    "lap": layout.lap,
                    "corners": corners,
                    "stops": stops,
                }
            )
        )
    else:
        print(f"Wrote {output}: {layout.name}, {layout.lap} cells, {corners} corners, {stops} stops.")
    if order_guessed:
        typer.echo(
            "The table has no header, so it was read as latitude, then longitude. "
            "If the circuit is mirrored, add the first line lon,lat and import it again.",
            err=True,
        )


def _readable(document: dict[str, Any]) -> str:
    """Set out like the built-in layouts: a few points, or one corner, to a line."""

    def rows(items: list[object], across: int) -> str:
        lines = (json.dumps(items[first : first + across])[1:-1] for first in range(0, len(items), across))
        return "[\n    " + ",\n    ".join(lines) + "\n  ]"

    fields = {key: json.dumps(value, ensure_ascii=False) for key, value in document.items()}
    fields["points"] = rows([list(map(round, point)) for point in document["points"]], _POINTS_A_LINE)
    fields["corners"] = rows(document["corners"], 1)
    return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in fields.items()) + "\n}\n"
