"""`formulade circuit import`"""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from formulade.circuits.importing import MOST_BYTES, ColumnOrder, Direction
from formulade.cli.options import AsJson
from formulade.errors import BadFileError, writing_to
from formulade.reading import read_bytes

if TYPE_CHECKING:
    from formulade.circuits.importing.outline import FoundLap, Outline

_POINTS_A_LINE = 5


def import_circuit(
    outline: Annotated[
        Path, typer.Argument(help="An OpenStreetMap export, or GeoJSON, GPX, TCX, KML, KMZ, SVG or CSV.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The layout file to write.")],
    loop: Annotated[int, typer.Option(min=1, help="Which of the file's laps. The likeliest is 1.")] = 1,
    order: Annotated[ColumnOrder | None, typer.Option(help="The columns of a table with no header.")] = None,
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
    as_json: AsJson = False,
) -> None:
    """Turn an outline into a circuit."""
    from formulade.circuits.importing.delimited import OrderError
    from formulade.circuits.importing.fitting import fit_lap, tidy_name
    from formulade.circuits.importing.outline import read_outline
    from formulade.circuits.layout import read_layout

    data = read_bytes(outline, MOST_BYTES)
    if output.exists() and output.samefile(outline):
        raise BadFileError("The circuit would replace its own outline. Give it another file name.")
    try:
        found = read_outline(data, order)
    except OrderError as error:
        raise BadFileError(
            "{doubt} Say which comes first: --order lat,lon or --order lon,lat.", doubt=error
        ) from error
    if loop > len(found.laps):
        raise BadFileError("There is no lap {n}: the file holds {count}.", n=loop, count=len(found.laps))
    chosen, title = found.laps[loop - 1], outline.stem.replace("_", " ")
    title = tidy_name(chosen.name) or (title.title() if title.islower() else title)
    layout = fit_lap(chosen.loop, title, direction, lap, start)
    document = layout.model_dump(mode="json", exclude_none=True, exclude_unset=True)
    if name is not None:
        document["name"] = name
        layout = read_layout(document)
    with writing_to(output):
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(_readable(document), encoding="utf-8")

    corners, stops = len(layout.corners), sum(corner.stops for corner in layout.corners)
    if as_json:
        facts = {"title": layout.name, "lap": layout.lap, "corners": corners, "stops": stops}
        read = {"loop": loop, "loops": len(found.laps), "doubts": list(map(str, chosen.doubts))}
        print(json.dumps({"file": str(output), **facts, **read}))
    else:
        print(f"Wrote {output}: {layout.name}, {layout.lap} cells, {corners} corners, {stops} stops.")
    for line in _what_was_read(found, loop, direction):
        typer.echo(line, err=as_json)


def _what_was_read(found: "Outline", loop: int, direction: Direction | None) -> Iterator[str]:
    from formulade.circuits.importing.fitting import tidy_name

    def told(lap: "FoundLap", direction: Direction | None = None) -> str:
        length = f"{lap.length / 1000:.2f} km, " if found.in_metres else ""
        return length + (direction or ("clockwise" if lap.clockwise else "anticlockwise"))

    chosen = found.laps[loop - 1]
    yield f"The lap is {told(chosen, direction)}."
    for doubt in chosen.doubts:
        yield f"Check it. {doubt}"
    if len(found.laps) > 1:
        more = " or more" * found.may_hold_more
        yield f"Found {len(found.laps)} laps{more}, and took number {loop}. --loop N takes another:"
        for number, lap in enumerate(found.laps, 1):
            yield f"{number:4}  {told(lap)}  {tidy_name(lap.name)}".rstrip()


def _readable(document: dict[str, Any]) -> str:
    """Set out like the built-in layouts: a few points, or one corner, to a line."""

    def rows(items: list[object], across: int) -> str:
        lines = (json.dumps(items[first : first + across])[1:-1] for first in range(0, len(items), across))
        return "[\n    " + ",\n    ".join(lines) + "\n  ]"

    fields = {key: json.dumps(value, ensure_ascii=False) for key, value in document.items()}
    fields["points"] = rows([list(map(round, point)) for point in document["points"]], _POINTS_A_LINE)
    fields["corners"] = rows(document["corners"], 1)
    return "{\n" + ",\n".join(f'  "{key}": {text}' for key, text in fields.items()) + "\n}\n"
