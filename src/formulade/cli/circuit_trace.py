"""`formulade circuit trace`"""

import json
from pathlib import Path
from typing import Annotated

import typer

from formulade.errors import BadFileError


def trace_circuit(
    picture: Annotated[Path, typer.Argument(help="A PNG, JPEG, WebP or PDF of a board.")],
    start: Annotated[str, typer.Option(metavar="X,Y", help="A cell at the line, in the picture's pixels.")],
    towards: Annotated[str, typer.Option(metavar="X,Y", help="A cell a few further on.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The draft to write, for the cell editor.")],
    via: Annotated[
        list[str] | None, typer.Option(metavar="X,Y", help="A point on a short cut to take. May be repeated.")
    ] = None,
    page: Annotated[int, typer.Option(min=1, help="Which page of a PDF.")] = 1,
    name: Annotated[str | None, typer.Option(help="By default, the file's name.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Find a board's cells, arrows and corners in a picture of it."""
    from formulade.circuits.graph.bare import read_graph
    from formulade.circuits.graph.complete import complete
    from formulade.circuits.importing.fitting import tidy_name
    from formulade.circuits.pictures import MOST_BYTES
    from formulade.circuits.pictures.embedding import embedded
    from formulade.circuits.pictures.reading import read_picture
    from formulade.circuits.tracing import trace
    from formulade.reading import read_bytes

    taps = _point(start, "--start"), _point(towards, "--towards")
    points = [_point(point, "--via") for point in via or ()]
    title = picture.stem.replace("_", " ")
    title = tidy_name(title.title() if title.islower() else title) or "Traced circuit"
    title = read_graph({"name": title if name is None else name}).name
    data = read_bytes(picture, MOST_BYTES)
    if output.exists() and output.samefile(picture):
        raise BadFileError("The circuit would replace its own picture. Give it another file name.")
    kept = read_picture(data, page)
    tracing = trace(kept.full_size(), *taps, via=points, name=title)
    graph, whole = tracing.graph, complete(tracing.graph)
    graph.extra["picture"] = embedded(kept)
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_text(graph.model_dump_json(exclude_defaults=True), encoding="utf-8")
    except OSError as error:
        raise BadFileError("Can't write {file}: {reason}.", file=output, reason=error.strerror) from error

    if as_json:
        told = tracing.model_dump(mode="json", exclude={"graph"})
        told["problems"] = [{"reason": str(flaw.reason), "at": flaw.at} for flaw in whole.problems]
        fields = {"id", "centre", "outline", "next", "corner"}
        cells = [
            cell.model_dump(include=fields) | {"lane": whole.cells.get(cell.id, {}).get("lane")}
            for cell in graph.cells
        ]
        print(json.dumps({"file": str(output), "cells": cells, **told}))
        return
    print(f"Wrote {output}: {graph.name}, {len(graph.cells)} cells, {len(graph.corners)} corners.")
    for doubt in tracing.doubts:
        guess = (
            f" The guess is {graph.corners[doubt.corner].stops}."
            if doubt.kind == "stops" and doubt.corner
            else ""
        )
        print("- At {:.0f},{:.0f}: ".format(*doubt.at) + doubt.text + guess)
    for fork in tracing.forks:
        for way in fork.ways:
            if not way.taken:
                print(
                    "The road forks at {:.0f},{:.0f}. --via {:.0f},{:.0f} takes the other way.".format(
                        *fork.at, *way.via
                    )
                )
    for flaw in whole.problems:
        print(f"To mend: {flaw.reason}" + (" (at {:g}, {:g})".format(*flaw.at) if flaw.at else ""))


def _point(text: str, option: str) -> tuple[float, float]:
    try:
        x, y = map(float, text.split(","))
    except ValueError as error:
        raise typer.BadParameter("give two numbers of pixels, such as 640,120.", param_hint=option) from error
    return x, y
