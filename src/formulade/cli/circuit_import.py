"""`formulade circuit import`"""

import json
from collections.abc import Iterable, Iterator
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
        Path,
        typer.Argument(
            help="An OpenStreetMap export; GeoJSON, GPX, TCX, KML, KMZ, SVG or CSV; or GP Online's .dat."
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", help="The layout or board file to write.")],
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
    picture: Annotated[Path | None, typer.Option(help="The picture of a board from GP Online.")] = None,
    as_json: AsJson = False,
) -> None:
    """Turn an outline, or a board from GP Online, into a circuit."""
    from formulade.circuits.graph.gp_online import is_gp_online
    from formulade.circuits.importing.delimited import OrderError
    from formulade.circuits.importing.fitting import fit_lap, tidy_name
    from formulade.circuits.importing.outline import read_outline
    from formulade.circuits.layout import read_layout

    data = read_bytes(outline, MOST_BYTES)
    if output.exists() and output.samefile(outline):
        raise BadFileError("The circuit would replace its own outline. Give it another file name.")
    title = outline.stem.replace("_", " ")
    title = title.title() if title.islower() else title
    if is_gp_online(data):
        if (loop, order, direction, lap, start) != (1, None, None, None, None):
            raise BadFileError(
                "A board from GP Online keeps its cells, so it takes only --name and --picture."
            )
        title = tidy_name(title) or "Unnamed circuit"
        _import_board(data, title if name is None else name, picture, output, as_json)
        return
    if picture:
        raise BadFileError("Only a board from GP Online takes --picture, and this file is not one.")
    try:
        found = read_outline(data, order)
    except OrderError as error:
        raise BadFileError(
            "{doubt} Say which comes first: --order lat,lon or --order lon,lat.", doubt=error
        ) from error
    if loop > len(found.laps):
        raise BadFileError("There is no lap {n}: the file holds {count}.", n=loop, count=len(found.laps))
    chosen = found.laps[loop - 1]
    title = tidy_name(chosen.name) or title
    layout = fit_lap(chosen.loop, title, direction, lap, start)
    document = layout.model_dump(mode="json", exclude_none=True, exclude_unset=True)
    if name is not None:
        document["name"] = name
        layout = read_layout(document)
    corners, stops = len(layout.corners), sum(corner.stops for corner in layout.corners)
    facts = {"title": layout.name, "lap": layout.lap, "corners": corners, "stops": stops}
    read = {"loop": loop, "loops": len(found.laps), "doubts": list(map(str, chosen.doubts))}
    _write(output, _readable(document), facts | read, _what_was_read(found, loop, direction), as_json)


def _import_board(data: bytes, title: str, picture: Path | None, output: Path, as_json: bool) -> None:
    from formulade.cli.circuit_gp_online import import_board

    document, facts, notes = import_board(data, title, picture)
    if picture and output.exists() and output.samefile(picture):
        raise BadFileError("The circuit would replace its own picture. Give it another file name.")
    _write(output, json.dumps(document, separators=(",", ":")), facts, notes, as_json)


def _write(output: Path, text: str, facts: dict[str, Any], notes: Iterable[str], as_json: bool) -> None:
    with writing_to(output):
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(text, encoding="utf-8")
    if as_json:
        print(json.dumps({"file": str(output), **facts}))
    else:
        print(
            "Wrote {file}: {title}, {lap} cells, {corners} corners, {stops} stops.".format(
                file=output, **facts
            )
        )
    for line in notes:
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
