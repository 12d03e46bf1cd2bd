"""The longest and shortest ways through each corner, as printed on its flag."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any


def corner_ways(document: Mapping[str, Any]) -> dict[str, tuple[int, int]]:
    """For each corner, the most and the fewest of its cells that a car drives on by the arrows."""
    # A way into or out of the pit lane is not one through the corner.
    track = {cell["id"]: cell for cell in document["cells"] if cell["lane"] != "pit"}
    zones: dict[str | None, dict[str, list[str]]] = defaultdict(dict)
    entries = set()
    for name, cell in track.items():
        steps = zones[cell.get("corner")][name] = [step for step in cell["next"] if step in track]
        entries |= {step for step in steps if track[step].get("corner") != cell.get("corner")}
    return {corner["name"]: _ways(zones[corner["name"]], entries) for corner in document["corners"]}


def _ways(zone: Mapping[str, list[str]], entries: set[str]) -> tuple[int, int]:
    reached = entries & zone.keys()
    lengths = []
    # No way is longer than the corner has cells, whatever loops a stranger's arrows make.
    for length in range(1, len(zone) + 1):
        ahead = {step for cell in reached for step in zone[cell]}
        reached = {step for step in ahead if step in zone}
        if reached != ahead:
            lengths.append(length)
        if not reached:
            break
    return max(lengths, default=0), min(lengths, default=0)
