"""A made-up circuit, written in each format that the importer reads."""

import json
from itertools import pairwise

import numpy as np
import shapely

from formulade.circuits.centre_line import trace
from formulade.circuits.importing.fitting import fit_lap
from formulade.circuits.importing.lines import evenly, size, xy
from formulade.circuits.importing.outline import read_outline

# In metres with y downwards, clockwise: a hairpin, a chicane and two straights that nearly touch.
CORNERS = np.array(
    [500, 1300, 1320 + 30j, 800 + 40j, 780 + 400j, 500 + 420j, 480 + 460j, 100 + 600j, -100 + 300j, 0, 500]
)
LOOP = evenly(CORNERS, 240)
LONGITUDES = 9 + LOOP.real / 111_195 / np.cos(np.radians(60))
LATITUDES = 60 - LOOP.imag / 111_195
DEGREES = np.column_stack([LONGITUDES, LATITUDES]).round(7).tolist()
METRES = xy(LOOP.conj()).round(2).tolist()
PATH = "M" + " L".join(f"{x:g},{y:g}" for x, y in xy(CORNERS)) + "Z"
TURNED = " ".join(f"{-y},{-x}" for x, y in xy(CORNERS))
DECOY = '<path d="M0 0h5000l-900 4000z"/>'


def lap_in(text, order=None):
    return read_outline(text if isinstance(text, bytes) else text.encode(), order).laps[0]


def layout_in(text, name="Test", **options):
    return fit_lap(lap_in(text).loop, name, **options)


def is_the_loop(lap, within=25):
    """The same shape, size, start and direction."""
    line = evenly(np.append(lap.loop, lap.loop[0]), len(LOOP))
    return np.abs(line - line[0] - (LOOP - LOOP[0])).max() < within


def normalised(line):
    line = evenly(line, 300, closed=True)
    return (line - line.mean()) / size(line)


def centre_line(layout):
    return normalised(trace(layout.points, layout.lap, layout.line).position(np.arange(layout.lap)) @ [1, 1j])


def unlikeness(one, other):
    return shapely.hausdorff_distance(*(shapely.LinearRing(xy(normalised(line))) for line in (one, other)))


def table(header, row, points):
    return "\n".join([header, *(row.format(*point, n=n) for n, point in enumerate(points))])


def feature(kind, coordinates, **properties):
    return {
        "type": "Feature",
        "properties": properties,
        "geometry": {"type": kind, "coordinates": coordinates},
    }


def gpx(opening, tag, closing):
    points = "".join(f'<{tag} lat="{lat}" lon="{lon}"><ele>9</ele></{tag}>' for lon, lat in DEGREES)
    return f'<?xml version="1.0"?><gpx xmlns="http://www.topografix.com/GPX/1/1">{opening}{points}{closing}</gpx>'


def svg(body):
    return f'<svg xmlns="http://www.w3.org/2000/svg">{body}</svg>'


FILES = {
    "feature": json.dumps(feature("LineString", [[*point, 140] for point in DEGREES])),
    "polygon": json.dumps({"type": "Polygon", "coordinates": [DEGREES]}),
    "pieces": json.dumps(feature("MultiLineString", [DEGREES[:60], DEGREES[150:], DEGREES[59:151][::-1]])),
    "collection": json.dumps(
        {
            "features": [
                feature("Point", DEGREES[9]),
                feature("LineString", DEGREES[5:20]),
                feature("LineString", DEGREES),
            ]
        }
    ),
    "track": gpx("<trk><trkseg>", "trkpt", "</trkseg></trk>"),
    "route": gpx("<rte>", "rtept", "</rte>"),
    "placemarks": '<kml xmlns="http://www.opengis.net/kml/2.2"><Placemark><Point><coordinates>9,60</coordinates>'
    "</Point></Placemark><Placemark><LineString><coordinates>"
    + table("", "{0},{1},0", DEGREES)
    + "</coordinates></LineString></Placemark></kml>",
    "kml track": "<kml><Track>" + table("", "<coord>{0} {1} 9</coord>", DEGREES) + "</Track></kml>",
    "path": svg(f'<path d="M-9e3,-9e3H9e3V9e3H-9e3Z"/><circle r="5000"/><path d="{PATH}"/>'),
    "transforms": svg(f'<g transform="scale(1,-1)"><polygon transform="rotate(90)" points="{TURNED}"/></g>'),
    "reused, on a rounded page": svg(
        f'<rect x="-500" y="-500" width="3000" height="2000" rx="20"/>'
        f'<defs><path id="lap" d="{PATH}"/></defs>'
        '<path d="M-490-500H2500V1500H-500V-490Q-500-500-490-500Z"/>'
        '<use href="#lap" x="5"/><path d="M0 0l9 5l-9 5z"/>'
    ),
    **{
        f"a longer layer hidden by {how}": svg(f'{sheet}<g {hiding}>{DECOY}</g><path d="{PATH}"/>')
        for how, sheet, hiding in [
            ("a class", "<style>.st0, #x { display: none }</style>", 'class="a st0"'),
            (
                "a rule that must win",
                "<style>g { display: none !important }</style>",
                'style="display:inline"',
            ),
            ("visibility", "", 'visibility="hidden"'),
            ("its style", "", 'style="fill:red; visibility: Hidden"'),
            ("opacity", "", 'opacity="0.0"'),
        ]
    },
    "shown in a hidden layer": svg(
        f'<g visibility="hidden">{DECOY}<path visibility="visible" d="{PATH}"/></g>'
    ),
    "style transform": svg(
        f'<g style="transform: rotate(90deg) scaleX(-1) translate(5px, 0)"><polygon points="{TURNED}"/></g>'
    ),
    "inner viewBox": svg(
        '<svg width="100" height="100" viewBox="0 0 200 50" preserveAspectRatio="none">'
        f'<path transform="scale(2 .5)" d="{PATH}"/></svg>'
    ),
    "line elements": svg(
        "".join(f'<line x1="{a}" y1="{b}" x2="{c}" y2="{d}"/>' for (a, b), (c, d) in pairwise(xy(CORNERS)))
    ),
    "kml with an overlay and spaces": '<kml xmlns:gx="gx"><GroundOverlay><gx:LatLonQuad><coordinates>'
    "8,59 10,59 10,61 8,61</coordinates></gx:LatLonQuad></GroundOverlay><Placemark><LineString><coordinates>"
    + table("", "{0}, {1} , 0", DEGREES)
    + "</coordinates></LineString></Placemark></kml>",
    "garmin route": '<gpx xmlns:gpxx="garmin"><rte>'
    + "".join(
        table(f'<rtept lon="{lon}" lat="{lat}"><extensions>', '<gpxx:rpt lon="{0}" lat="{1}"/>', between)
        + "</extensions></rtept>"
        for (lon, lat), *between in np.reshape(DEGREES, (5, -1, 2))
    )
    + "</rte></gpx>",
    "waypoints beside an empty track": gpx("", "wpt", "<trk><name>Empty</name><trkseg/></trk>"),
    "points": json.dumps({"features": [feature("Point", point) for point in DEGREES]}),
    "accelerations": table("a_lat,a_long,x_m,y_m", "1,2,{0},{1}", METRES),
    "headings run together": table("LONGDD,LATDD", "{0},{1}", DEGREES),
    "bare path": PATH,
    "x and y": table("# x_m,y_m,w_tr_right_m", "{0},{1},5.1", METRES),
    "y and x": table("Exported today\n\nn\tY\tX", "{n}\t{1}\t{0}", METRES),
    "units in the cells": table("x;y", "{0} m;{1} m", METRES),
    "no header": table("", "{n} {0} {1}", METRES),
    "latitude first": table("time,Latitude,Longitude,ele", "10:{n},{1},{0},140", DEGREES),
    "decimal commas": table("lon;lat", "{0};{1}", DEGREES).replace(".", ","),
    "degrees called x and y": table("X,Y", "{0},{1}", DEGREES),
}
BARE_DEGREES = table("", "{1},{0}", DEGREES)
