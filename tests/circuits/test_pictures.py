from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageCms

from formulade.circuits.pictures import MOST_BYTES, is_picture, without_picture
from formulade.circuits.pictures.embedding import embedded, taken_out
from formulade.circuits.pictures.reading import read_picture
from formulade.errors import BadFileError
from tests.circuits.photos import BLUE, GREEN, RED, WHITE, art, camera_notes, claiming, photo


def quarters(picture):
    """Top left, top right, bottom left, bottom right."""
    image = Image.open(BytesIO(picture.data)).convert("RGB")
    return [image.getpixel((image.width * x // 4, image.height * y // 4)) for y in (1, 3) for x in (1, 3)]


def close_to(*colours):
    return pytest.approx(np.array(colours), abs=8)


UPRIGHT = close_to(RED, GREEN, BLUE, WHITE)
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
SAVED = {
    "png": photo(),
    "palette": photo(art().quantize()),
    "jpeg": photo(kind="JPEG"),
    "progressive": photo(kind="JPEG", progressive=True),
    "cmyk": photo(art().convert("CMYK"), "JPEG"),
    "with a profile": photo(kind="JPEG", icc_profile=SRGB),
    "with a broken profile": photo(kind="JPEG", icc_profile=b"nonsense"),
    "with a depth map": photo(kind="MPO", save_all=True, append_images=[art(top_left=BLUE)]),
    "webp": photo(kind="WEBP"),
    "animated": photo(kind="WEBP", save_all=True, append_images=[art(top_left=BLUE)]),
    "pdf": photo(kind="PDF", resolution=300),
}


@pytest.mark.parametrize("kind", SAVED)
def test_every_kind_of_file_gives_the_same_picture(kind):
    picture = read_picture(SAVED[kind])
    assert is_picture(SAVED[kind])
    assert np.array(quarters(picture)) == UPRIGHT
    assert (picture.width, picture.height) == pytest.approx((240, 160), abs=1)


def test_clear_parts_are_paper_and_deep_greys_keep_their_shade():
    assert quarters(read_picture(photo(Image.new("RGBA", (80, 80))))) == [WHITE] * 4
    grey = Image.fromarray(np.full((80, 80), 100 * 257, np.uint16))
    assert quarters(read_picture(photo(grey))) == [(100, 100, 100)] * 4


AS_THE_SENSOR_SAW_IT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    6: Image.Transpose.ROTATE_90,
    8: Image.Transpose.ROTATE_270,
}


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
@pytest.mark.parametrize("orientation", AS_THE_SENSOR_SAW_IT)
def test_a_photo_is_turned_as_the_camera_says_and_tells_nothing_else(kind, orientation):
    sideways = art().transpose(AS_THE_SENSOR_SAW_IT[orientation])
    notes = {"exif": camera_notes(orientation), "xmp": b"Secret", "comment": b"Secret", "icc_profile": SRGB}
    picture = read_picture(photo(sideways, kind, **notes))
    assert np.array(quarters(picture)) == UPRIGHT
    assert (picture.width, picture.height) == (240, 160)
    for data in picture.data, picture.small:
        assert data[12:16] in (b"VP8 ", b"VP8L")
        assert b"Secret" not in data


def test_nothing_rides_along_behind_a_plain_webp():
    assert b"Secret" not in read_picture(photo(kind="WEBP") + b"Secret").data


def test_a_large_picture_is_shrunk_and_still_covers_its_own_pixels():
    sideways = art((9000, 300)).transpose(Image.Transpose.ROTATE_90)
    picture = read_picture(photo(sideways, "JPEG", exif=camera_notes(6)))
    assert (picture.pixels, picture.width, picture.height) == ((4096, 137), 9000, 300)
    assert Image.open(BytesIO(picture.full_size())).size == (9000, 300)
    assert taken_out(embedded(picture))[2:] == picture[2:]


def test_a_shared_picture_comes_back_byte_for_byte():
    picture = read_picture(photo(kind="JPEG"))
    assert taken_out(embedded(picture)).data == picture.data


def test_any_page_of_a_pdf_can_be_taken():
    pdf = photo(art(top_left=WHITE), "PDF", resolution=300, save_all=True, append_images=[art()])
    second = read_picture(pdf, page=2)
    assert (np.array(quarters(second)), second.pages) == (UPRIGHT, 2)
    with pytest.raises(BadFileError, match=r"no page 3\. Its last is 2"):
        read_picture(pdf, page=3)


def test_a_picture_can_be_turned_clockwise():
    picture = read_picture(photo(), turn=90)
    assert quarters(picture) == [BLUE, RED, WHITE, GREEN]
    assert (picture.width, picture.height) == picture.pixels == (160, 240)


@pytest.mark.parametrize(("lean", "swing", "focus"), [(0, 0, 650), (40, 0, 650), (30, 20, 1100)])
def test_a_board_photographed_at_an_angle_gets_its_true_shape_back(lean, swing, focus):
    a, b = np.radians([lean, swing])
    leaning = np.array([[1, 0, 0], [0, np.cos(a), np.sin(a)], [0, -np.sin(a), np.cos(a)]])
    swung = np.array([[np.cos(b), 0, np.sin(b)], [0, 1, 0], [-np.sin(b), 0, np.cos(b)]])
    across, down, _ = (swung @ leaning).T
    placed = np.column_stack([across, down, (0, 0, focus / 2) - 120 * across - 80 * down])
    seen = np.array([[focus, 0, 400], [0, focus, 300], [0, 0, 1]]) @ placed
    back = np.linalg.inv(seen)
    taken = art().transform((800, 600), Image.Transform.PERSPECTIVE, (back / back[2, 2]).ravel()[:8].tolist())
    points = np.array([[240, 160, 1], [0, 0, 1], [0, 160, 1], [240, 0, 1]]) @ seen.T
    picture = read_picture(photo(taken), corners=(points[:, :2] / points[:, 2:] / (800, 600)).tolist())
    assert np.array(quarters(picture)) == UPRIGHT
    assert picture.width / picture.height == pytest.approx(1.5, abs=0.02)


@pytest.mark.parametrize("last", [(0, 0), (0.5, 0.5), (0.7, 0.3)])
def test_points_that_make_no_board_are_refused(last):
    with pytest.raises(BadFileError, match="not the corners"):
        read_picture(photo(), corners=[(0, 0), (1, 0), (1, 1), last])


REFUSED = {
    "empty": (b"", "empty"),
    "text": (b"x,y\n1,2\n", "not a PNG, JPEG, WebP or PDF"),
    "gif": (photo(kind="GIF"), "not a PNG, JPEG, WebP or PDF"),
    "half a png": (photo()[:300], "cut short"),
    "half a jpeg": (photo(kind="JPEG")[:900], "cut short"),
    "half a webp": (photo(kind="WEBP")[:100], "cut short"),
    "half a pdf": (photo(kind="PDF")[:300], "PDF can't be opened"),
    "a speck": (photo(art((20, 20))), "too small"),
    "just too many pixels": (claiming(9000, 9000), "80 million pixels"),
    "a bomb": (claiming(100_000, 100_000), "80 million pixels"),
    "too many bytes": (bytes(MOST_BYTES + 1), "25 MB"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_used_is_refused_by_its_cause(case):
    data, words = REFUSED[case]
    with pytest.raises(BadFileError, match=words):
        read_picture(data)


def test_a_field_that_a_boards_maker_called_picture_is_left_alone():
    assert without_picture({"picture": "monza.png"}) == {"picture": "monza.png"}
    assert without_picture({"name": "A", "picture": {"key": "1"}}) == {"name": "A"}
