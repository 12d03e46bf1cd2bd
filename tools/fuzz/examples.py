"""The sound inputs that get damaged: the released files, and others for the fields that those leave out."""

import json
from pathlib import Path
from typing import Any

RELEASED = Path(__file__).parents[2] / "tests" / "released" / "0.1"

# With a bot in it, each changed race would wait seconds for the solver, and learn nothing about the reader.
RACE, TRIAL, BOARD, LAYOUT = (
    json.loads((RELEASED / f"{name}.json").read_bytes().replace(b'"club"', b'"person"'))
    for name in ("race", "time-trial", "board", "layout")
)
BUILD = {"tyres": 6, "brakes": 3, "fuel": 3, "chassis": 3, "engine": 3, "suspension": 2}
RULES = {"book": "formula-de", "slipstream": "once", "compounds": True, "points": 20, "home_tyres": 2}
RULES |= {"stock_only": False, "pit_gear": 4, "redline": True, "forgiving": True, "qualifying": False}
_CAR = {"cell": "L20", "lap": 1, "gear": 3, "stops": 0, "build": BUILD, "wear": {"tyres": 1}, "home": True}
POSITION = {
    "board": "monza",
    "laps": 3,
    "round": 4,
    "weather": "changeable",
    "rules": RULES,
    "debris": ["L22"],
    "cars": [
        {"name": "Ada", **_CAR, "compound": "soft", "fitted": 1, "mechanics": 1},
        {"name": "Bruno", "colour": "#1f6fe5", "driver": "person"},
    ],
    "log": [{"gear": 3}],
}
ANSWERS: list[dict[str, Any]] = [
    *({"gear": 1}, {"die": 2}, {"move": "L1"}, {"retire": True}, {"ready": True, "lap": 0}),
    *({"tyres": "soft"}, {"pit": "long", "compound": "hard", "repair": {"engine": 1}}),
]
KIN = [
    *ANSWERS,
    *({"book": book} for book in ("formula-d", "formula-d-basic")),
    *({"grid": grid} for grid in ("die", "timed", "given")),
    {"weather": "rain", "compound": "wet", "driver": "person", "online": True, "grid_order": [1, 0]},
    {"level": 1, "lane": "pit", "trial": True, "own_dice": True, "pool": 18},
]
FIGURE_OF_EIGHT = {
    **LAYOUT,
    "lap": 120,
    "points": [[0, 0, 70], [900, 0, 70], [900, 400], [300, 400], [300, -400], [-500, -400], [-500, 0]],
    "corners": [{"name": "Hook", "at": 2, "stops": 2, "cells": 8, "inside": "right"}],
    "line": 4.5,
    "over": [3.5],
    "scenery": {"theme": "town", "water": [[-600, 600], [1000, 600]]},
}

_LOOP = [
    (0, 0),
    (300, 0),
    (600, 0),
    (900, 0),
    (950, 200),
    (900, 400),
    (450, 300),
    (0, 400),
    (-50, 200),
    (0, 0),
]
_DEGREES = [[round(9 + x / 78_000, 6), round(45 + y / 111_000, 6)] for x, y in _LOOP]
GEOJSON = {
    "type": "FeatureCollection",
    "features": [
        {"properties": {"name": "Lake"}, "geometry": {"type": "LineString", "coordinates": part}}
        for part in (_DEGREES[:6], _DEGREES[5:])
    ],
}
GPX = "<gpx><trk><name>Lake</name><trkseg>{}</trkseg></trk></gpx>".format(
    "".join(f'<trkpt lat="{lat}" lon="{lon}"/>' for lon, lat in _DEGREES)
)
_PATH = "M0 0 h600 a150 150 0 0 1 0 300 Q400 200 300 300 L0 300 C-200 300 -200 0 0 0z"
SVGS = [
    _PATH,
    f'<svg><title>Lake</title><g transform="rotate(30) scale(2,1) skewX(5)"><path d="{_PATH}"/></g></svg>',
    '<svg><rect width="900" height="400" rx="90"/><ellipse cx="5" rx="50" ry="20"/><circle r="4"/></svg>',
    '<svg><polygon transform="matrix(1 0 0 1 5 5) translate(3)" points="0,0 900,0 900,400 0,400"/></svg>',
]
TABLES = [
    "x,y\n" + "".join(f"{x},{y}\n" for x, y in _LOOP),
    '"time";"lat";"lon"\n' + "".join(f"{n};{lat};{lon}\n" for n, (lon, lat) in enumerate(_DEGREES)),
    "".join(f"{lat} {lon}\n" for lon, lat in _DEGREES),
]
