"""How well pictures of boards are traced with no correction, against GP Online's files of the same boards.

Usage: python benchmarks/tracing.py FOLDER

A cell is right if its outline holds the middle of exactly one of the file's cells, and an arrow if it joins
two right cells as the file does. Each share is right / (right + missing + extra). The taps are a cell at the
line and the fourth after it.
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import numpy as np
import shapely

from formulade.circuits.graph.bare import BareGraph, Point
from formulade.circuits.graph.complete import complete
from formulade.circuits.graph.gp_online import picture_name, read_gp_online
from formulade.circuits.pictures.reading import read_picture
from formulade.circuits.tracing import trace
from formulade.errors import BadFileError

CELLS, ARROWS, CORRECTIONS, SECONDS = 0.95, 0.88, 25, 30


class Score(NamedTuple):
    cells: float
    arrows: float
    corrections: Counter[str]


def taps(truth: BareGraph) -> tuple[Point, Point]:
    cells = {cell.id: cell for cell in truth.cells}
    start = on = next(cell for cell in truth.cells if cell.first)
    for _ in range(4):
        on = next(cells[name] for name in on.next if not cells[name].pit)
    return start.centre, on.centre


def score(found: BareGraph, truth: BareGraph) -> Score:
    """A correction is a cell to add or remove, an arrow, a cell's kind, a corner's stops, a box or a slot."""
    outlines = np.array([shapely.Polygon(cell.outline) for cell in found.cells])
    holds = shapely.intersects(outlines[:, None], shapely.points([cell.centre for cell in truth.cells]))
    same = {
        truth.cells[row.argmax()].id: cell
        for cell, row in zip(found.cells, holds, strict=True)
        if row.sum() == 1
    }
    names = {cell.id: name for name, cell in same.items()}
    wanted = {(cell.id, target) for cell in truth.cells for target in cell.next}
    drawn = {
        (names.get(cell.id, f"extra {cell.id}"), names.get(target, f"extra {target}"))
        for cell in found.cells
        for target in cell.next
    }
    pairs = [(cell, same[cell.id]) for cell in truth.cells if cell.id in same]
    stops = {
        true.corner
        for true, cell in pairs
        if true.corner
        and cell.corner
        and truth.corners[true.corner].stops != found.corners[cell.corner].stops
    }
    corrections = Counter(
        adds=len(truth.cells) - len(same),
        removals=len(found.cells) - len(same),
        # A removed cell takes its arrows with it, but those of an added one have to be drawn.
        arrows=len(wanted - drawn) + sum(set(arrow) <= same.keys() for arrow in drawn - wanted),
        kinds=sum((true.pit, true.corner is None) != (cell.pit, cell.corner is None) for true, cell in pairs),
        stops=len(stops),
        boxes=len(set(truth.boxes) - {names.get(name) for name in found.boxes}),
        slots=len(set(truth.grid) - {names.get(name) for name in found.grid}),
    )
    cells = len(same) / (len(truth.cells) + len(found.cells) - len(same))
    return Score(cells, len(wanted & drawn) / len(wanted | drawn), +corrections)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    pictures = {file.name.lower(): file for file in folder.iterdir()}
    scores, slowest = [], 0.0
    print(f"{'Board':18} Cells  Arrows  Seconds  Doubts  Problems  Corrections")
    for file in sorted(folder.glob("*.dat")):
        data = file.read_bytes()
        names = [picture_name(data), *(f"{file.stem}.{kind}" for kind in ("png", "jpg", "jpeg", "webp"))]
        picture = next((pictures[name.lower()] for name in names if name.lower() in pictures), None)
        if picture is None:
            continue
        truth = read_gp_online(data, file.stem)
        began = time.perf_counter()
        try:
            tracing = trace(read_picture(picture.read_bytes()).full_size(), *taps(truth))
        except BadFileError as error:
            scores.append(Score(0, 0, Counter(adds=len(truth.cells))))
            print(f"{file.stem:18} {error}")
            continue
        seconds = time.perf_counter() - began
        slowest = max(slowest, seconds)
        scores.append(got := score(tracing.graph, truth))
        kinds = ", ".join(f"{count} {kind}" for kind, count in got.corrections.items())
        print(
            f"{file.stem:17} {got.cells:6.1%}  {got.arrows:6.1%}  {seconds:7.1f}  {len(tracing.doubts):6}"
            f"  {len(complete(tracing.graph).problems):8}  {got.corrections.total():3}  {kinds}"
        )
    if not scores:
        parser.error(f"{folder} has no .dat file with its picture.")
    cells, arrows = np.mean([got[:2] for got in scores], axis=0)
    most = max(got.corrections.total() for got in scores)
    print(f"Mean: {cells:.1%} of cells (target {CELLS:.0%}), {arrows:.1%} of arrows (target {ARROWS:.0%})")
    print(f"Most corrections: {most} (aim {CORRECTIONS}). Slowest: {slowest:.1f} s (target {SECONDS} s)")
    return int(cells < CELLS or arrows < ARROWS or slowest > SECONDS)


if __name__ == "__main__":
    sys.exit(main())
