"""The driver's dashboard, and the table of ordinary dice."""

from collections.abc import Sequence
from itertools import groupby

from formulade.circuits.measures import GEAR_COLOURS
from formulade.circuits.part_names import part_names
from formulade.circuits.printing.board_pages import MARGIN
from formulade.circuits.printing.figures import COLUMNS, prices, stand_in
from formulade.circuits.printing.pen import INK, RED, SOFT, TINT, Gettext, Pen
from formulade.engine.board import Board
from formulade.engine.car import Points, build_limits, stock_build
from formulade.engine.dice import BLACK_DIE, FLYING_START_CELLS, GEAR_DICE, STALL, weather_for
from formulade.engine.gears import is_flat_out
from formulade.engine.rulebook import Book, Rules

_LAPS = 5
_ROW = 5.4


def draw_dashboard(pen: Pen, board: Board, rules: Rules, page: tuple[float, float], _: Gettext) -> None:
    pen.begin_page(*page)
    room = page[0] - 2 * MARGIN
    pen.text(_("Dashboard"), MARGIN, 23, 8, bold=True)
    pen.text(f"{board.name} · {_books(_)[rules.book]}", MARGIN, 29, 3.4, colour=SOFT, room=80)
    pen.text(_("Driver"), MARGIN + 88, 23, colour=SOFT)
    pen.line(MARGIN + 100, 23.5, MARGIN + room, 23.5)
    _lever(pen, 37, room, _)
    _gauges(pen, rules, 77, room, _)
    _laps_and_stops(pen, board, 145, _)
    tables, names = prices(board, rules), part_names(_)
    y = 168.0
    stopping = [(_("Braking"), tables.braking), (_("Emergency stop, when blocked"), tables.emergency)]
    if tables.braking == tables.emergency:
        stopping = [(_("Braking, or stopping when blocked"), tables.braking)]
    for title, heading, costs in (
        (_("Skipping gears on the way down"), _("Gears skipped"), tables.skipping),
        *((title, _("Cells short"), costs) for title, costs in stopping),
        (_("Overshoot, one stop short, on hard tyres"), _("Cells beyond the corner"), tables.overshooting),
    ):
        rows = [[heading, *range(1, len(costs) + 1)], *_cost_rows(costs, names)]
        y = _table(pen, title, rows, y, room) + 6.5


def _books(_: Gettext) -> dict[Book, str]:
    return {
        "formula-de": "Formula Dé",
        "formula-d": _("Formula D, advanced"),
        "formula-d-basic": _("Formula D, beginners"),
    }


def _lever(pen: Pen, y: float, room: float, _: Gettext) -> None:
    """A place for a pawn in each gear, from a standstill up."""
    pen.text(_("Gear lever"), MARGIN, y, 3.8, bold=True)
    step = room / (len(GEAR_DICE) + 1)
    pen.line(MARGIN + step / 2, y + 14, MARGIN + room - step / 2, y + 14, 2.5, SOFT)
    for gear, colour in enumerate((SOFT, *GEAR_COLOURS)):
        x = MARGIN + step * (gear + 0.5)
        pen.canvas.setStrokeColor(colour)
        pen.canvas.setFillColor("#ffffff")
        pen.canvas.setLineWidth(1.6)
        pen.canvas.circle(x, y + 14, 10, fill=1)
        pen.text(gear, x, y + 17.6, 10, bold=True, align="middle")
        if die := GEAR_DICE.get(gear):
            pen.text(f"{die[0].value}–{die[-1].value}", x, y + 30, 4, bold=True, align="middle")


def _gauges(pen: Pen, rules: Rules, y: float, room: float, _: Gettext) -> None:
    """A box for each point that a build may put in a part."""
    pen.text(_("Wear points"), MARGIN, y, 3.8, bold=True)
    hint = _("{points} in all. The stock car’s are shaded.", points=rules.build_points)
    pen.text(hint, MARGIN + room, y, 3, colour=SOFT, align="end")
    limits, stock, names = build_limits(rules), stock_build(rules), part_names(_)
    side = min(9.2, (room - 28) / max(most for least, most in limits.values()))
    for row, (part, amount) in enumerate(stock.items()):
        top = y + 3 + row * 9.7
        pen.text(names[part], MARGIN, top + 5.4, 3.6, room=26)
        for point in range(1, limits[part][1] + 1):
            x = MARGIN + 28 + (point - 1) * side
            pen.box(x, top, side, 8.2, TINT if point <= amount else None)
            pen.text(point, x + side / 2, top + 5.2, 3, align="middle", colour=SOFT, bold=point <= amount)


def _laps_and_stops(pen: Pen, board: Board, y: float, _: Gettext) -> None:
    stops = max((corner.stops for corner in board.corners.values()), default=1)
    for x, title, boxes in ((MARGIN, _("Laps"), _LAPS), (MARGIN + 90, _("Stops in this corner"), stops)):
        pen.text(title, x, y, 3.8, bold=True)
        for n in range(boxes):
            pen.box(x + 13 * n, y + 3, 11, 11)
            pen.text(n + 1, x + 13 * n + 5.5, y + 10, 4.4, align="middle", colour=SOFT)


def _cost_rows(costs: Sequence[Points], names: dict[str, str]) -> list[list[object]]:
    parts = dict.fromkeys(part for cost in costs for part in cost)
    return [[names[part], *(cost.get(part, "–") for cost in costs)] for part in parts]


def _table(pen: Pen, title: str, rows: Sequence[Sequence[object]], y: float, room: float) -> float:
    """A title beside its rows. Returns the table's foot."""
    left, column = MARGIN + 58, (room - 58 - 42) / COLUMNS
    pen.line(MARGIN, y, MARGIN + room, y, 0.4)
    pen.paragraph(title, MARGIN, y + 4.4, 52, 3.6)
    for n, (heading, *values) in enumerate(rows):
        if n == 0:
            pen.box(left, y + 0.2, room - 58, _ROW - 0.2, TINT, None)
        pen.text(heading, left + 1.5, y + 4, room=39)
        for place, value in enumerate(values):
            pen.text(value, left + 42 + (place + 0.5) * column, y + 4, bold=n > 0, align="middle")
        y += _ROW
    return y


def draw_dice(pen: Pen, board: Board, rules: Rules, page: tuple[float, float], _: Gettext) -> None:
    pen.begin_page(*page)
    room = page[0] - 2 * MARGIN
    pen.text(_("Ordinary dice"), MARGIN, 23, 8, bold=True)
    how = _(
        "Roll your gear’s die, find the roll in the shaded row, and drive the cells below it. "
        "The odds are exactly those of the game’s dice. On a d10, 0 is 10."
    )
    y = pen.paragraph(how, MARGIN, 32, room, 3.6) + 2
    for gear, colour in zip(GEAR_DICE, GEAR_COLOURS, strict=True):
        die = stand_in(gear)
        pen.box(MARGIN, y, 2.5, 18, colour, None)
        pen.text(_("Gear {gear}", gear=gear), MARGIN + 5, y + 6, 4, room=24)
        pen.text(f"d{die.sides}", MARGIN + 5, y + 15.5, 8, bold=True)
        x, width = MARGIN + 30.0, (room - 30) / die.sides
        for cells in dict.fromkeys(die.cells):
            faces = [face for face, value in enumerate(die.cells, 1) if value == cells]
            wide = width * len(faces)
            pen.box(x, y, wide, 7, TINT)
            pen.box(x, y + 7, wide, 11)
            pen.text(_span(faces), x + wide / 2, y + 4.9, 3.8, align="middle")
            ink = RED if is_flat_out(gear, cells) else INK
            pen.text(cells, x + wide / 2, y + 14.7, 6, bold=True, align="middle", colour=ink)
            x += wide
        y += 22
    pen.text(_("A number in red tests the engines."), MARGIN, y + 1, colour=SOFT)
    pen.text(_("The black die is an ordinary d{sides}", sides=len(BLACK_DIE)), MARGIN, y + 13, 5, bold=True)
    for row, (roll, outcome) in enumerate(_black_die(board, rules, _)):
        pen.text(roll, MARGIN + 12, y + 21 + row * 6, 3.8, bold=True, align="end")
        pen.text(outcome, MARGIN + 17, y + 21 + row * 6, 3.8, room=room - 17)


def _black_die(board: Board, rules: Rules, _: Gettext) -> list[tuple[str, str]]:
    faces = [face.value for face in BLACK_DIE]
    flying = [face for face in faces if face >= rules.edition.great_start]
    rows = [
        (_span([STALL]), _("At the start: the engine stalls")),
        (_span(flying), _("At the start: a flying start of {cells} cells", cells=FLYING_START_CELLS)),
    ]
    if rules.has_weather:
        skies = {"rain": _("Rain"), "changeable": _("Changeable"), "sun": _("Sun")}
        for sky, rolls in groupby(faces, lambda face: weather_for(board, face)):
            rows.append((_span(list(rolls)), _("Weather at {name}: {sky}", name=board.name, sky=skies[sky])))
    return rows


def _span(faces: Sequence[int]) -> str:
    return f"{faces[0]}–{faces[-1]}" if len(faces) > 1 else str(faces[0])
