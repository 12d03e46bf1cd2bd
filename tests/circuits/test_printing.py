import copy
import io
import re
from collections import Counter
from fractions import Fraction

import numpy as np
import pypdfium2
import pytest
import resvg_py
import shapely
from PIL import Image

from formulade import BadFileError, load_board
from formulade.circuits.drawing import outlines, poses
from formulade.circuits.drawing.ground_plan import GroundPlan, block
from formulade.circuits.printing import Printout, board_pdf
from formulade.circuits.printing.figures import ORDINARY_DICE, prices, stand_in
from formulade.circuits.printing.scale import longest_car
from formulade.circuits.printing.tiling import BORDER, OVERLAP, Tile
from formulade.engine.dice import GEAR_DICE
from formulade.engine.rulebook import DEFAULT_RULES, EDITIONS, Rules
from tests.circuits.test_drawing import drawn

MM = 72 / 25.4
PIXELS = 5  # to a millimetre


@pytest.fixture(scope="module")
def monza():
    document, svg = drawn("monza")
    return Printout(document, svg=svg)


@pytest.fixture(scope="module")
def tiled(monza):
    return board_pdf(monza)


def texts(pdf):
    return [page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(pdf)]


def grey(pdf, page):
    picture = pypdfium2.PdfDocument(pdf)[page].render(scale=PIXELS / MM).to_pil()
    return np.asarray(picture.convert("L"), dtype=float)


def odds(values):
    return {value: Fraction(times, len(values)) for value, times in Counter(values).items()}


@pytest.mark.parametrize("gear", GEAR_DICE)
def test_an_ordinary_die_has_exactly_the_gear_dies_odds(gear):
    die = stand_in(gear)
    assert len(die.cells) == die.sides in ORDINARY_DICE
    assert odds(die.cells) == odds([face.value for face in GEAR_DICE[gear]])


def test_the_printed_dice_table_has_those_odds_too(tiled):
    table = texts(tiled)[-1].partition("A number in red")[0]
    for gear, row in zip(GEAR_DICE, re.split(r"Gear \d", table)[1:], strict=True):
        die, *entries = row.split()
        rolled = {}
        for span, cells in zip(entries[::2], entries[1::2], strict=True):
            ends = [int(end) for end in span.split("–")]
            rolled |= dict.fromkeys(range(ends[0], ends[-1] + 1), int(cells))
        assert list(rolled) == list(range(1, int(die[1:]) + 1))
        assert odds(list(rolled.values())) == odds([face.value for face in GEAR_DICE[gear]])


def test_the_prices_are_the_rulebooks():
    tables = prices(load_board("monza"), DEFAULT_RULES)
    assert [list(cost) for cost in tables.skipping] == [
        ["fuel"],
        ["fuel", "brakes"],
        ["fuel", "brakes", "engine"],
    ]
    emergency = [(cost["brakes"], cost.get("tyres", 0)) for cost in tables.emergency]
    assert emergency == [(1, 0), (2, 0), (3, 0), (3, 1), (3, 2), (3, 3)]
    assert (tables.braking[1], tables.overshooting[3]) == ({"brakes": 2}, {"tyres": 4})


@pytest.mark.parametrize("book", EDITIONS)
def test_the_dashboard_has_the_rulebooks_gauges(monza, book):
    dashboard = texts(board_pdf(monza, "poster", save_ink=True, rules=Rules(book)))[1]
    assert ("Suspension" in dashboard) != Rules(book).pooled
    assert f"{Rules(book).build_points} in all" in dashboard
    assert "Monza · Formula D" in dashboard
    assert dashboard.count("Cells short") == (2 if book == "formula-de" else 1)


def test_a_car_fits_every_cell_and_only_just(monza):
    def fitted(length):
        ahead, aside = length / 2 / monza.scale, 3.49 / monza.scale
        posed = poses(monza.document)
        for name, outline in outlines(monza.document).items():
            cell = shapely.Polygon(outline)
            places = (posed[name], (*cell.centroid.coords[0], posed[name][2]))
            yield any(cell.covers(shapely.Polygon(block(at, -ahead, ahead, -aside, aside))) for at in places)

    assert all(fitted(15.99))
    assert not all(fitted(16.5))


@pytest.mark.parametrize("unit", [0.01, 50])
def test_the_boards_units_do_not_change_the_printed_size(monza, unit):
    document = copy.deepcopy(monza.document)
    for cell in document["cells"]:
        cell["outline"] = (np.array(cell["outline"]) * unit).tolist()
        del cell["pose"]
    assert longest_car(document) / unit == pytest.approx(longest_car(monza.document), rel=0.08)


def test_a_board_without_outlines_prints_as_an_oval():
    printout = Printout(load_board("tests/cases/proving-ground.json").document)
    assert len(texts(board_pdf(printout, "poster", extras=False))) == 1


@pytest.mark.parametrize(("size", "reason"), [(0, "M9 is too small"), (1, "the limit is 500 cm")])
def test_a_speck_of_a_cell_is_refused(monza, size, reason):
    document = copy.deepcopy(monza.document)
    cell = next(cell for cell in document["cells"] if cell["id"] == "M9")
    cell["outline"] = block(cell["pose"], -size, size, -size, size).tolist()
    with pytest.raises(BadFileError, match=reason):
        Printout(document)


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("track_only", [False, True])
def test_the_tiles_cover_the_board_or_at_least_its_track(monza, paper, track_only):
    tiling = monza.tiling(paper, track_only=track_only)
    corners = np.array([tiling.origin(tile) for tile in tiling.tiles])
    covered = shapely.union_all(shapely.box(*corners.T, *(corners + tiling.window).T))
    points = np.vstack(list(outlines(monza.document).values())) - (monza.picture.left, monza.picture.top)
    assert covered.covers(shapely.MultiPoint(points * monza.scale))
    flags = shapely.get_coordinates(monza.picture.flags) * GroundPlan(monza.document).scale
    assert covered.covers(shapely.MultiPoint((flags - (monza.picture.left, monza.picture.top)) * monza.scale))
    assert covered.covers(shapely.box(0, 0, monza.width - 25, monza.height - 25)) != track_only


def test_a_sliver_of_scenery_gets_no_sheets_of_its_own(monza):
    tiling = monza.tiling("a4")
    last = tiling.origin(tiling.tiles[-1])[0] + tiling.window[0]
    wider = copy.copy(monza)
    wider.width = last + 20
    assert wider.tiling("a4") == tiling
    wider.width = last + 40
    assert len(wider.tiling("a4").tiles) > len(tiling.tiles)


def test_the_board_is_in_the_file_once_and_as_vectors(monza, tiled):
    pages = texts(tiled)
    assert len(pages) == len(monza.tiling("a4").tiles) + 3
    assert all(tile.label in pages[0] for tile in monza.tiling("a4").tiles)
    assert len(tiled) < 2 * len(board_pdf(monza, "poster"))
    assert b"/Subtype /Image" not in tiled
    assert b"/PrintScaling /None" in tiled


def test_neighbouring_tiles_show_the_same_strip(monza, tiled):
    tiling = monza.tiling("a4")
    first, after, below = (
        grey(tiled, 1 + tiling.tiles.index(tile)) for tile in (Tile(1, 1), Tile(1, 2), Tile(2, 1))
    )
    across, down = (round(step * PIXELS) for step in tiling.step)
    start, end = (BORDER + 1) * PIXELS, (BORDER + OVERLAP - 1) * PIXELS
    for mine, theirs in (
        (first[start:down, start + across : end + across], after[start:down, start:end]),
        (first[start + down : end + down, start:across], below[start:end, start:across]),
    ):
        assert np.abs(mine - theirs).mean() < 0.2 * mine.std()


def test_the_ruler_is_100_mm_long_and_the_printers_margin_is_clear(tiled):
    page = grey(tiled, 1) < 200
    ticks = np.flatnonzero(
        page[round(-(BORDER - 3.9) * PIXELS), (BORDER + 1) * PIXELS : (BORDER + 104) * PIXELS]
    )
    assert np.ptp(ticks) / PIXELS == pytest.approx(100, abs=0.4)
    edge = 5 * PIXELS
    assert page[edge:-edge, edge:-edge].sum() == page.sum()


def test_saving_ink_saves_most_of_it(monza, tiled):
    assert (255 - grey(board_pdf(monza, save_ink=True), 12)).sum() < (255 - grey(tiled, 12)).sum() / 4


def test_latin_greek_and_cyrillic_names_stay_text(monza):
    name = "Łódź Ωμέγα Сочи <b>&{x})\\"
    pages = texts(board_pdf(Printout({**monza.document, "name": name}), extras=False))
    assert name in pages[0]


@pytest.mark.parametrize("name", ["monaco", "suzuka"])
def test_the_pdf_looks_like_the_svg(name):
    document, svg = drawn(name)
    page = pypdfium2.PdfDocument(board_pdf(Printout(document, svg=svg), "poster", extras=False))[0]
    printed = page.render(scale=0.5, crop=[BORDER * MM] * 4).to_pil().convert("L")
    picture = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_string=svg, width=1000))).convert("L")
    ours, theirs = (np.asarray(each.resize((200, 120)), dtype=float) for each in (printed, picture))
    assert np.percentile(np.abs(ours - theirs), 95) < 12
