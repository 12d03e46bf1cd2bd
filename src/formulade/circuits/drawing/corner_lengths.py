"""The longest and shortest ways through each corner, as printed on its flag."""

from collections.abc import Mapping
from typing import Any


def corner_ways(document: Mapping[str, Any]) -> dict[str, tuple[int, int]]:
    """For each corner, the most and the fewest of its cells that a car drives on by the arrows."""
    return {corner["name"]: _ways(document, corner["name"]) for corner in document["corners"]}


def _ways(document: Mapping[str, Any], name: str) -> tuple[int, int]:
    zone = {cell["id"]: cell["next"] for cell in document["cells"] if cell.get("corner") == name}
    entered = {step for cell in document["cells"] if cell["id"] not in zone for step in cell["next"]}
    reached = entered & zone.keys()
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
