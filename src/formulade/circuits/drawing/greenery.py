"""Meadows and trees: a park's scattered copses, or a forest of firs."""

import numpy as np

from formulade.circuits.centre_line import Floats
from formulade.circuits.drawing import svg
from formulade.circuits.drawing.ground_plan import softened
from formulade.circuits.drawing.site import Site

_MOST_TREES = 750
_TREE_REACH = 21  # its crown and its shadow
_TIERS = ((1, 0), (0.68, -0.11), (0.32, -0.22))  # each one's size, and its lean towards the sun

# Each kind of tree is a radius, and its colours from shade to sunlight.
_BROADLEAVES = (
    (16, ("#2f6630", "#3d7a37", "#519143")),
    (13, ("#3b7030", "#4e8a38", "#6aa548")),
    (10, ("#557a2c", "#719636", "#92b24a")),
)
_FIRS = (
    (14, ("#1d4a31", "#285f3b", "#3a7849")),
    (12, ("#235233", "#316b3e", "#47874e")),
    (10, ("#2f6630", "#3f7d39", "#5a9a48")),
)


def draw_meadows(site: Site) -> str:
    """Lighter and darker grass, which stops short of the picture's edge."""
    return "".join(
        svg.filled(svg.path(softened(site.patches(26, 50, 120).intersection(site.frame), 45), 0.6, 0), shade)
        for shade in ("#588e42", "#629949")
    )


def draw_woods(site: Site, *, forest: bool) -> str:
    """Woods on the land that is left, and a few lone trees between them."""
    land = site.free(_TREE_REACH)
    woods = site.patches(90, 60, 130) if forest else site.patches(60, 40, 95)
    spots = np.vstack([site.scatter(land.difference(woods), 120), site.scatter(land.intersection(woods), 27)])
    return draw_trees(site, spots, firs=forest)


def draw_trees(site: Site, spots: Floats, *, firs: bool = False) -> str:
    """All the trees of a kind are one set of dots, stroked again for each tier of their crowns."""
    spots = site.random.permutation(spots)[:_MOST_TREES]
    kinds = _FIRS if firs else _BROADLEAVES
    # With square caps, a level dot and a slanting one make a fir's eight-pointed star.
    dot = "h.1m-.1 0l.1.1" if firs else "h.1"
    shapes = shadows = crowns = ""
    for kind, (radius, colours) in enumerate(kinds):
        name = f"fd-trees-{kind}"
        dots = "".join(f"M{x:.0f} {y:.0f}{dot}" for x, y in spots[kind :: len(kinds)])
        shapes += svg.element("defs", svg.tiled(dots, id=name))
        shadows += svg.use(name, x=3, y=4, stroke_width=1.85 * radius)
        for colour, (size, lean) in zip(colours, _TIERS, strict=True):
            crowns += svg.use(
                name, x=lean * radius, y=lean * radius, stroke=colour, stroke_width=2 * size * radius
            )
    layers = shapes + svg.element("g", shadows, stroke="#000", stroke_opacity=0.18) + crowns
    return svg.element("g", layers, stroke_linecap="square" if firs else "round")
