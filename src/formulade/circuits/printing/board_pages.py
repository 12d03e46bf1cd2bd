"""The pages that show the board: its tiles or its poster, and the assembly map."""

from itertools import product

from formulade.circuits.printing.pen import RULER, SOFT, Gettext, Pen
from formulade.circuits.printing.tiling import BORDER, Printout, Tile, Tiling

BOARD_FORM = "board"
MARGIN = 15

_MARK_FROM, _MARK_TO = 1, 6  # a crop mark's ends, from the picture's edge


def draw_tile(pen: Pen, printout: Printout, tiling: Tiling, tile: Tile, _: Gettext) -> None:
    pen.begin_page(*tiling.page)
    x, y = tiling.origin(tile)
    width, height = min(tiling.window[0], printout.width - x), min(tiling.window[1], printout.height - y)
    right, bottom = BORDER + width, BORDER + height
    canvas = pen.canvas
    canvas.saveState()
    window = canvas.beginPath()
    window.rect(BORDER, BORDER, width, height)
    canvas.clipPath(window, stroke=0)
    _place_board(pen, printout, BORDER - x, BORDER - y, 1)
    canvas.restoreState()

    for (x, across), (y, down) in product(((BORDER, -1), (right, 1)), ((BORDER, -1), (bottom, 1))):
        pen.line(x + across * _MARK_FROM, y, x + across * _MARK_TO, y)
        pen.line(x, y + down * _MARK_FROM, x, y + down * _MARK_TO)
    foot = tiling.page[1] - BORDER + 4.5
    pen.ruler(BORDER + 3, foot)
    if tiling.overlap:
        pen.text(tile.label, BORDER + 3, BORDER - 1.8, 5, bold=True)
        _mark_joins(pen, tiling, tile, right, bottom)
    else:
        pen.text(_size(printout, _), BORDER + RULER + 25, foot, 2.8)
    pen.text(printout.name, BORDER + 17, BORDER - 1.8, colour=SOFT, room=60)


def _mark_joins(pen: Pen, tiling: Tiling, tile: Tile, right: float, bottom: float) -> None:
    """Names each neighbour, and dashes the line where a later one's cut edge goes, which then hides it."""
    above, below, before, after = (
        other.label if (other := Tile(tile.row + down, tile.column + across)) in tiling.tiles else None
        for down, across in ((-1, 0), (1, 0), (0, -1), (0, 1))
    )
    width, height = tiling.page
    if above:
        pen.text(f"↑ {above}", width - 45, BORDER - 1.8, bold=True, align="middle")
    if below:
        pen.text(f"↓ {below}", width - 45, height - BORDER + 4.5, bold=True, align="middle")
    if before:
        pen.text(f"↑ {before}", BORDER - 1.8, height / 2, bold=True, align="middle", turn=-90)
    if after:
        pen.text(f"↑ {after}", right + 1.8, height / 2, bold=True, align="middle", turn=90)
    x, y = BORDER + tiling.step[0] + 0.1, BORDER + tiling.step[1] + 0.1
    for neighbour, (x1, y1, x2, y2) in ((after, (x, BORDER, x, bottom)), (below, (BORDER, y, right, y))):
        if neighbour:
            pen.line(x1, y1, x2, y2, 0.2, "#ffffff")
            pen.canvas.setDash([2, 2])
            pen.line(x1, y1, x2, y2)
            pen.canvas.setDash([])


def draw_map(pen: Pen, printout: Printout, tiling: Tiling, page: tuple[float, float], _: Gettext) -> None:
    pen.begin_page(*page)
    room = page[0] - 2 * MARGIN
    pen.text(printout.name, MARGIN, 24, 9, bold=True, room=room)
    pen.text(_("Assembly map") + " · " + _("Sheets: {n}", n=len(tiling.tiles)), MARGIN, 31, 4, colour=SOFT)
    pen.text(_size(printout, _), MARGIN, 37, 4, colour=SOFT, room=room)
    steps = (
        _(
            "Print at actual size (100%), on one side. Both rulers must measure {length} mm.",
            length=RULER,
        ),
        _("Cut off each sheet’s top and left borders, along the crop marks."),
        _(
            "Go row by row. Lay each cut edge on its neighbour’s dashed line, so that {overlap} mm overlap, "
            "match the picture, and glue.",
            overlap=tiling.overlap,
        ),
    )
    y = 47.0
    for number, step in enumerate(steps, 1):
        pen.text(number, MARGIN, y, 3.6, bold=True)
        y = pen.paragraph(step, MARGIN + 6, y, room - 6, 3.6) + 1
    pen.ruler(MARGIN + 6, page[1] - MARGIN)
    pen.ruler(MARGIN, page[1] - MARGIN - 6, turn=-90)

    left, top = MARGIN + 6, y + 2
    shrink = min((room - 6) / printout.width, (page[1] - MARGIN - 8 - top) / printout.height)
    _place_board(pen, printout, left, top, shrink)
    size = min(3.6, min(tiling.step) * shrink / 3)
    for tile in tiling.tiles:
        x, y = tiling.origin(tile)
        width, height = (
            (rest if rest <= step + tiling.overlap else step) * shrink
            for step, rest in zip(tiling.step, (printout.width - x, printout.height - y), strict=True)
        )
        x, y = left + x * shrink, top + y * shrink
        pen.box(x, y, width, height)
        pen.box(x, y, 2.3 * size, 1.4 * size, "#ffffff")
        pen.text(tile.label, x + 1.15 * size, y + 1.05 * size, size, bold=True, align="middle")


def _size(printout: Printout, _: Gettext) -> str:
    car = f"{printout.car:g}"
    return _("{width} × {height} cm, for cars {car} mm long", car=car, **printout.centimetres)


def _place_board(pen: Pen, printout: Printout, x: float, y: float, shrink: float) -> None:
    """The whole board, with its top left corner at a point of the page."""
    canvas = pen.canvas
    canvas.saveState()
    canvas.translate(x, y + printout.height * shrink)
    canvas.scale(shrink, -shrink)
    canvas.doForm(BOARD_FORM)
    canvas.restoreState()
