"""A player's own picture of a board: what is taken, and how a board names it. Pillow is not loaded here."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple

MOST_BYTES = 25_000_000
MOST_BOARD_BYTES = 10_000_000
"""Of a board's file, which may have its picture inside."""
MOST_PIXELS = 80_000_000
LONGEST_SIDE = 4096
"""A larger picture is shrunk to this, which a phone still shows with ease."""

# With the kinds that are not taken, so that they are refused as pictures and not as tables.
_SIGNATURES = re.compile(
    rb"\x89PNG|\xff\xd8\xff|RIFF....WEBP|GIF8[79]a|II\*\0|MM\0\*|BM.{4}\0{4}|\0\0\0.ftyp", re.S
)


class Picture(NamedTuple):
    data: bytes
    """A WebP, upright and with no metadata."""
    small: bytes
    """The same for a card in the gallery."""
    pixels: tuple[int, int]
    width: int
    height: int
    """With `width`, what it covers of its board. That is its size before it was shrunk."""
    pages: int = 1
    """Of the PDF that it came from."""

    def full_size(self) -> bytes:
        """With one pixel to each unit of its board."""
        from formulade.circuits.pictures.reading import at_size

        return at_size(self.data, (self.width, self.height))


def is_pdf(data: bytes) -> bool:
    # Readers allow a little before the header, and some mail programs put it there.
    return re.search(rb"(?:^|[\r\n\xbf])%PDF-\d", data[:1024]) is not None


def is_picture(data: bytes) -> bool:
    return is_pdf(data) or _SIGNATURES.match(data) is not None


def without_picture(board: Mapping[str, Any]) -> dict[str, Any]:
    """A stored board names its picture by a secret, which must neither leave the server nor come in."""
    return {field: value for field, value in board.items() if field != "picture" or not _is_ours(value)}


def picture_field(board: Mapping[str, Any]) -> dict[str, Any] | None:
    return value if _is_ours(value := board.get("picture")) else None


def _is_ours(value: object) -> bool:
    """A board may have fields of its maker's own, and that could be one by this name."""
    return isinstance(value, dict) and ("key" in value or "webp" in value)
