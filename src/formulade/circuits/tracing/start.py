"""The chequered line, and the grid behind it."""

import numpy as np

from formulade.circuits.measures import GRID_SLOTS
from formulade.circuits.tracing.arrays import Array, at, read, smooth
from formulade.circuits.tracing.lanes import ROWS_A_LANE, Patch, Strand
from formulade.circuits.tracing.scan import LANE, Scan
from formulade.circuits.tracing.track import Track


def place_line(scan: Scan, track: Track, tap: complex) -> None:
    """At the chequers, if there are some near the tapped cell, or else just behind that cell."""
    tapped = min(track.cells, key=lambda cell: abs(cell.centre - tap))
    cell_rows = track.length / LANE * ROWS_A_LANE
    rows = tapped.middle + np.arange(-2 * cell_rows, 2 * cell_rows, 0.5)
    lanes = {cell.lane for cell in track.cells if abs(cell.middle - tapped.middle) < cell_rows}
    # Chequers are the only marks that change from light to dark all the way across every lane.
    changes = [
        np.abs(np.diff(read(scan.light, lane.points(rows, np.linspace(0.1, 0.9, 10))), axis=1))
        for lane in lanes
    ]
    busy = np.min([smooth(np.median(change, axis=1), 3) for change in changes], axis=0)
    if busy.max() > 2.5 * np.median(busy) + 0.02:
        strong = np.maximum(busy - busy.max() / 2, 0)
        line = float(at(rows, np.average(np.arange(len(rows)), weights=strong))) + 0.12 * cell_rows
    else:
        line = tapped.middle - 0.25 * cell_rows
    track.line = line - track.first_row
    firsts: dict[Strand, Patch] = {}
    for cell in sorted(track.cells, key=track.past_line):
        if 0 <= track.past_line(cell) < 1.6 * cell_rows:
            firsts.setdefault(cell.lane, cell).first = True


def find_grid(scan: Scan, track: Track) -> tuple[list[Patch], bool]:
    """Evenly spaced cells of the two outer lanes, pole first, and whether marks in them bear that out."""
    behind = sorted(track.cells, key=track.past_line, reverse=True)
    near = [cell.lane.slot for cell in behind[:12]]
    before = {(cell.lane.slot, following): cell for cell in track.cells for following in cell.next[:1]}
    files = []
    for slot in min(near), max(near):
        file = [next(cell for cell in behind if cell.lane.slot == slot)]
        while len(file) < 18 and (cell := before.get((slot, file[-1]))):
            file.append(cell)
        marks = _whitened(scan, file)
        marks[0] *= track.rows - track.past_line(file[0]) > 0.45 * (file[0].front.row - file[0].back.row)
        files.append((file, np.minimum(marks, np.sort(marks)[-4:][0])))
    half = GRID_SLOTS // 2
    best: tuple[float, list[Patch]] = (-np.inf, [])
    for spacing in 2, 3, 1:
        slots, contrast = [], 0.0
        for file, marks in files:
            rows = [np.arange(first, len(file), spacing)[:half] for first in range(min(5, len(file)))]
            chosen = max(rows, key=lambda row: marks[row].sum() - 0.01 * row[0])
            slots += [file[index] for index in chosen]
            contrast += marks[chosen].sum() / half - np.median(marks)
        if contrast > best[0] + 0.01:
            best = contrast, slots
    return sorted(best[1], key=behind.index), best[0] > 0.06


def _whitened(scan: Scan, file: list[Patch]) -> Array:
    """A slot has a bracket or a number that is lighter than the same part of the lane's other cells."""
    along, across = np.linspace(0.3, 0.92, 16), np.linspace(0.17, 0.83, 12)
    light = np.array([read(scan.light, cell.points(along, across)).ravel() for cell in file])
    light -= np.median(light, axis=1, keepdims=True)
    return np.asarray(np.percentile(light - np.percentile(light, 35, axis=0), 92, axis=1))
