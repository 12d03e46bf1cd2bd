"""Pictures to trace, each with the graph that it shows."""

from itertools import pairwise
from xml.etree import ElementTree

import cv2
import numpy as np

from formulade.circuits.drawing import draw_board, poses
from formulade.circuits.drawing.raster import as_png
from formulade.circuits.graph.bare import BareCell, BareGraph
from formulade.circuits.graph.strip import bare_graph


def encoded(picture):
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()


def photographed(document, seed):
    """One of our own boards: tilted, blurred, unevenly lit and grainy."""
    random = np.random.default_rng(seed)
    svg = draw_board(document)
    left, top, *size = map(float, ElementTree.fromstring(svg).attrib["viewBox"].split())
    picture = cv2.imdecode(np.frombuffer(as_png(svg, round(max(size))), np.uint8), cv2.IMREAD_COLOR)
    height, width = picture.shape[:2]
    frame = np.float32([(0, 0), (1, 0), (1, 1), (0, 1)])
    tilted = frame + (1 - 2 * frame) * random.uniform(0, 0.08, (4, 2))
    tilt = cv2.getPerspectiveTransform(*(np.float32(each * (width, height)) for each in (frame, tilted)))
    picture = cv2.GaussianBlur(cv2.warpPerspective(picture, tilt, (width, height)), (0, 0), 0.8)
    light = cv2.resize(random.uniform(0.65, 1.15, (3, 3)), (width, height), interpolation=cv2.INTER_CUBIC)
    picture = picture * light[..., None] * (0.92, 1, 1.05) + random.normal(0, 2, (height, width, 1))
    truth, places = bare_graph(document), poses(document)
    for cell in truth.cells:
        x, y, scale = tilt @ (places[cell.id][0] - left - 0.5, places[cell.id][1] - top - 0.5, 1)
        cell.centre = (x / scale, y / scale)
    return encoded(picture.clip(0, 255).astype(np.uint8)), truth


def ring_road(lanes, missing=(), short_cut=False):
    """A round board in another style: black lines on pale grey, clockwise from the top, with no corners.

    The outer lane lacks the cells whose numbers are `missing`. A short cut runs across the lower part.
    """
    width, radius, count, middle = 14, 120, 28, 170 + 170j
    picture = np.full((340, 340, 3), (70, 140, 90), np.uint8)

    def paint(points):
        ring = [np.rint(np.stack([points.real, points.imag], axis=1) * 16).astype(np.int32)]
        cv2.fillPoly(picture, ring, (195, 190, 190), cv2.LINE_AA, 4)
        cv2.polylines(picture, ring, True, (40, 40, 40), 1, cv2.LINE_AA, 4)

    def place(lane, along):
        return middle - 1j * (radius + (lanes / 2 - lane) * width) * np.exp(2j * np.pi * along / count)

    if short_cut:
        bend = middle + 200j
        for lane in range(lanes):
            for back, front in pairwise(np.arange(-3.5, 4) + lane % 2 / 2 - 0.25):
                arc = -1j * np.exp(0.17j * np.linspace(back, front, 4))
                edges = 150 + (lane - lanes / 2 + np.array([0, 1])) * width
                paint(bend + np.concatenate([arc * edges[0], arc[::-1] * edges[1]]))
    cells = {}
    for lane in range(lanes):
        for number in range(count):
            if lane or number not in missing:
                along = number + lane % 2 / 2 + np.linspace(-0.5, 0.5, 5)
                paint(np.concatenate([place(lane, along), place(lane + 1, along[::-1])]))
                centre = place(lane + 0.5, along[2])
                cells[lane, number] = BareCell(
                    id=f"{lane}/{number}", centre=(centre.real, centre.imag), first=number == 0
                )
    for (lane, number), cell in cells.items():
        steps = [(lane, number + 1), (lane - 1, number + lane % 2), (lane + 1, number + lane % 2)]
        cell.next = [cells[to, on % count].id for to, on in steps if (to, on % count) in cells]
    return picture, BareGraph(cells=list(cells.values()))
