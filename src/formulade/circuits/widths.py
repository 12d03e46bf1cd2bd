"""How wide the track is at each cell, on a board whose lanes may end and begin."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from typing import Any, Literal

Side = Literal["left", "middle", "right", "middle_left", "middle_right", "only", "pits"]

_SIDES: dict[int, tuple[Side, ...]] = {
    1: ("only",),
    2: ("left", "right"),
    3: ("left", "middle", "right"),
    4: ("left", "middle_left", "middle_right", "right"),
}


def lanes_abreast(document: Mapping[str, Any]) -> dict[str, list[int]]:
    """For each track cell, the lanes that there are at its progress, from the left."""
    track = {cell["id"]: cell for cell in document["cells"] if cell["lane"] != "pit"}
    marks = sorted({cell["progress"] for cell in track.values()})
    lanes: list[set[int]] = [set() for _ in marks]
    for cell in track.values():
        start = bisect_left(marks, cell["progress"])
        lanes[start].add(cell["lane"])
        for step in (track[name] for name in cell["next"] if name in track):
            if step["lane"] == cell["lane"]:
                end = bisect_right(marks, step["progress"])
                for here in lanes[start:end] if end > start else lanes[start:] + lanes[:end]:
                    here.add(cell["lane"])
    return {name: sorted(lanes[bisect_left(marks, cell["progress"])]) for name, cell in track.items()}


def sides(document: Mapping[str, Any]) -> dict[str, Side]:
    """What a driver would call each cell's lane."""
    abreast = lanes_abreast(document)
    return {
        cell["id"]: _SIDES[len(lanes)][lanes.index(cell["lane"])]
        if (lanes := abreast.get(cell["id"]))
        else "pits"
        for cell in document["cells"]
    }
