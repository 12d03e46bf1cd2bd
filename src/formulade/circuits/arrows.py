"""How cells join: the steps that a car may take, and the neighbours that it can collide with."""

from bisect import bisect_right
from collections.abc import Iterator

from formulade.circuits.cells import LaneCell, Lanes

# In cells. A lane change that gained less than this would look like a step sideways.
_LEAST_GAIN = 0.2
_LEAST_CONTACT = 0.05


def steps(lanes: Lanes) -> dict[str, list[str]]:
    """Each cell's next cells, the one in its own lane first."""
    lap = lanes[0][-1].front
    fronts = [[cell.front for cell in lane] for lane in lanes]
    found: dict[str, list[LaneCell]] = {}
    for lane in lanes:
        for index, cell in enumerate(lane):
            found[cell.id] = [lane[(index + 1) % len(lane)]]
            for side in _lanes_beside(cell):
                beside = bisect_right(fronts[side], (cell.front + _LEAST_GAIN) % lap)
                target = lanes[side][beside % len(lanes[side])]
                if _may_change_lane(cell, target):
                    found[cell.id].append(target)
    for zone in dict.fromkeys(cell.zone for cell in lanes[1] if cell.zone):
        _drop_detours([[cell for cell in lane if cell.zone is zone] for lane in lanes], found)
    return {name: [target.id for target in targets] for name, targets in found.items()}


def touches(lanes: Lanes, next_cells: dict[str, list[str]]) -> dict[str, list[str]]:
    """Each cell's neighbours: those that share an edge with it, or a step."""
    pairs = [(cell, target) for cell, targets in next_cells.items() for target in targets]
    pairs += _side_by_side(lanes)
    found: dict[str, set[str]] = {cell: set() for cell in next_cells}
    for one, other in pairs:
        found[one].add(other)
        found[other].add(one)
    return {cell: sorted(neighbours) for cell, neighbours in found.items()}


def _lanes_beside(cell: LaneCell) -> tuple[int, ...]:
    return (0, 2) if cell.lane == 1 else (1,)


def _may_change_lane(cell: LaneCell, target: LaneCell) -> bool:
    """A corner's arrows follow the racing line: in before the apex, out after it, any way at the exit."""
    zone = cell.zone
    if zone is None or target.zone is None or cell.front >= zone.end - 0.5:
        return True
    inwards = abs(target.lane - zone.inside) < abs(cell.lane - zone.inside)
    before_apex = cell.front < (zone.start + zone.end) / 2 - _LEAST_GAIN
    return inwards == before_apex


def _drop_detours(corner: Lanes, found: dict[str, list[LaneCell]]) -> None:
    """Remove the arrows by which weaving would give a longer way through than the outside lane."""
    longest = max(len(lane) for lane in corner)
    remaining = {cell.id: len(lane) - index for lane in corner for index, cell in enumerate(lane)}
    driven = dict.fromkeys(remaining, 1)
    for cell in sorted((cell for lane in corner for cell in lane), key=lambda cell: cell.front):
        found[cell.id] = [
            target for target in found[cell.id] if driven[cell.id] + remaining.get(target.id, 0) <= longest
        ]
        for target in found[cell.id]:
            if target.id in driven:
                driven[target.id] = max(driven[target.id], driven[cell.id] + 1)


def _side_by_side(lanes: Lanes) -> Iterator[tuple[str, str]]:
    """The one pair a side that meets across the start line is left out: a step joins it anyway."""
    for lane in lanes[0], lanes[2]:
        fronts = [cell.front for cell in lane]
        for middle in lanes[1]:
            first = bisect_right(fronts, middle.back + _LEAST_CONTACT)
            last = bisect_right(fronts, middle.front - _LEAST_CONTACT)
            yield from ((middle.id, cell.id) for cell in lane[first : last + 1])
