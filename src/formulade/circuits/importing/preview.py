"""An outline as the page draws it, before anything is saved."""

import numpy as np
import shapely

from formulade.circuits.importing.fitting import tidy_name
from formulade.circuits.importing.lines import Line, size, xy
from formulade.circuits.importing.outline import Outline, readings_of
from formulade.reading import Json

_SIZE = 10_000
_FAINTEST_DETAIL = 3


def readings(data: bytes) -> list[Json]:
    return list(map(_drawn, readings_of(data)))


def _drawn(outline: Outline) -> Json:
    loops = np.concatenate([lap.loop for lap in outline.laps])
    middle, scale = loops.mean(), _SIZE / size(loops)

    def plain(line: Line) -> object:
        shape = shapely.LineString(xy((line - middle) * scale)).simplify(
            _FAINTEST_DETAIL, preserve_topology=False
        )
        return shapely.get_coordinates(shape).round().tolist()

    laps = [
        {
            "name": tidy_name(lap.name),
            "points": xy((lap.loop - middle) * scale).round(2).tolist(),
            "metres": lap.length if outline.in_metres else None,
            "clockwise": lap.clockwise,
            "doubts": lap.doubts,
        }
        for lap in outline.laps
    ]
    return {"laps": laps, "more": outline.may_hold_more, "lines": list(map(plain, outline.lines))}
