"""Turns a scan, a photo or a PDF's page into the one kind of picture that is kept."""

import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from formulade.circuits.pictures import LONGEST_SIDE, MOST_BYTES, MOST_PIXELS, Picture, is_pdf
from formulade.circuits.pictures.straightening import Corners, straightened
from formulade.errors import BadFileError, FormuladeError
from formulade.reading import check_size

_SHORTEST_SIDE = 64
_SMALL_SIDE = 560
_MOST_KEPT_BYTES = 5_000_000
_MOST_LOSSLESS_PIXELS = 4_000_000
_PDF_DOTS_A_POINT = 300 / 72


def read_picture(data: bytes, page: int = 1, corners: Corners | None = None, turn: int = 0) -> Picture:
    """`corners` are the board's in the upright picture. It is then turned clockwise by `turn` degrees."""
    check_size(len(data), MOST_BYTES)
    if not data:
        raise BadFileError("The file is empty.")
    if is_pdf(data):
        image, pages = _pdf_page(data, page)
        size, lossless = image.size, True
    else:
        with _complaints():
            image, pages = _opened(data), 1
            lossless = image.format == "PNG" or data[12:16] == b"VP8L"
            # The board may fill only a part of a photo, so more is kept until it has been cut out.
            image, size = _upright(image, LONGEST_SIDE * 3 // 2 if corners else LONGEST_SIDE)
    if corners:
        image = straightened(image, corners)
        image.thumbnail((LONGEST_SIDE, LONGEST_SIDE), Image.Resampling.LANCZOS)
        size = image.size
    if turn:
        image, size = image.rotate(-turn, expand=True), (size[1], size[0]) if turn % 180 else size
    if min(image.size) < _SHORTEST_SIDE:
        raise BadFileError(
            "The picture is too small or too narrow: each side needs {least} pixels.", least=_SHORTEST_SIDE
        )
    # One that was shared comes back byte for byte, so that it loses nothing and is stored once.
    as_it_is = not (corners or turn) and size == image.size and _is_bare_webp(data)
    kept = data if as_it_is else _compressed(image, lossless)
    small = ImageOps.contain(image, (_SMALL_SIDE, _SMALL_SIDE), Image.Resampling.LANCZOS)
    return Picture(kept, _saved(small, "WEBP", quality=75), image.size, *size, pages)


def at_size(kept: bytes, size: tuple[int, int]) -> bytes:
    image = Image.open(BytesIO(kept))
    return kept if image.size == size else _saved(image.resize(size), "JPEG", quality=95, subsampling=0)


def _too_many_pixels() -> BadFileError:
    return BadFileError(
        "The picture has more than the limit of {limit} million pixels. Save it smaller.",
        limit=MOST_PIXELS // 1_000_000,
    )


@contextmanager
def _complaints() -> Iterator[None]:
    try:
        # Pillow warns of faulty metadata, and of sizes that are refused here anyway.
        with warnings.catch_warnings(action="ignore"):
            yield
    except FormuladeError:
        raise
    except Image.DecompressionBombError as error:
        raise _too_many_pixels() from error
    except UnidentifiedImageError as error:
        raise BadFileError(
            "This is not a PNG, JPEG, WebP or PDF file. Save the picture as one of those."
        ) from error
    except (OSError, ValueError, SyntaxError, EOFError, struct.error) as error:
        raise BadFileError("The picture is cut short or damaged.") from error


def _opened(data: bytes) -> Image.Image:
    image = Image.open(BytesIO(data), formats=["PNG", "JPEG", "WEBP"])
    if image.width * image.height > MOST_PIXELS:
        raise _too_many_pixels()
    return image


def _upright(image: Image.Image, longest: int) -> tuple[Image.Image, tuple[int, int]]:
    """As plain colours with nothing else attached, and its upright size before it was shrunk."""
    (width, height), profile = image.size, image.info.get("icc_profile")
    shrink = max(max(width, height) / longest, 1)
    image.draft(None, (max(int(width / shrink), 1), max(int(height / shrink), 1)))
    image.load()
    before = image.size
    ImageOps.exif_transpose(image, in_place=True)
    size = (width, height) if image.size == before else (height, width)
    if image.mode == "I;16":
        image = image.point(lambda value: value / 257).convert("L")
    mode = "RGBA" if image.has_transparency_data else image.mode if image.mode in ("L", "CMYK") else "RGB"
    image = image if image.mode == mode else image.convert(mode)
    image.thumbnail((longest, longest), Image.Resampling.LANCZOS)
    paper = Image.new("RGB", image.size, "white")
    paper.paste(_in_srgb(image, profile), mask=image if mode == "RGBA" else None)
    return paper, size


def _in_srgb(image: Image.Image, profile: bytes | None) -> Image.Image:
    """The profile goes with the other metadata. Browsers too pass over one that does not fit."""
    with suppress(ImageCms.PyCMSError):
        if profile:
            srgb = ImageCms.createProfile("sRGB")
            return ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
    return image


def _pdf_page(data: bytes, number: int) -> tuple[Image.Image, int]:
    import pypdfium2

    try:
        with pypdfium2.PdfDocument(data) as pdf:
            if not 1 <= number <= len(pdf):
                raise BadFileError(
                    "The PDF has no page {page}. Its last is {last}.", page=number, last=len(pdf)
                )
            page = pdf[number - 1]
            # The renderer rounds sizes up.
            scale = min(_PDF_DOTS_A_POINT, (LONGEST_SIDE - 0.5) / max(page.get_size()))
            return page.render(scale=scale).to_pil().convert("RGB"), len(pdf)
    except pypdfium2.PdfiumError as error:
        raise BadFileError("The PDF can't be opened. It is damaged, or locked with a password.") from error


def _is_bare_webp(data: bytes) -> bool:
    """Whether it is a single chunk of pixels, which leaves no room for metadata."""
    length = int.from_bytes(data[16:20], "little")
    whole = len(data) == 20 + length + length % 2 <= _MOST_KEPT_BYTES
    return whole and data[8:16] in (b"WEBPVP8 ", b"WEBPVP8L")


def _compressed(image: Image.Image, lossless: bool) -> bytes:
    """Drawn art keeps its thin lines exactly, if it is small. All else is as good as fits."""
    exactly = lossless and image.width * image.height <= _MOST_LOSSLESS_PIXELS
    if exactly and len(data := _saved(image, "WEBP", lossless=True, quality=25, method=1)) <= 2_000_000:
        return data
    for quality in (88, 60, 20):
        if len(data := _saved(image, "WEBP", quality=quality, method=2)) <= _MOST_KEPT_BYTES:
            return data
    raise BadFileError("The picture is too grainy to keep at this size. Save it smaller.")


def _saved(image: Image.Image, kind: str, **options: object) -> bytes:
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()
