"""A solution as bytes: a list of offsets, then numbered parts that can each be read alone.

Each part is compressed, which also gives it a checksum. Part 0 has the values from pole, and each of the
others has those of one node on one sheet.
"""

import struct
import zlib
from collections.abc import Mapping
from itertools import accumulate
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.float32]

FROM_POLE = 0
DAMAGE = (OSError, struct.error, zlib.error)
"""What reading a part raises if the file is missing, cut short or overwritten."""
_STEP = 2.0**-13
"""Values are kept to the nearest such fraction of a round, long after the solver has used them exactly."""
_LONGEST_PART = 1 << 22
_EFFORT = 3


def part_number(sheet: int, nodes: int, node: int) -> int:
    return 1 + sheet * nodes + node


def squeezed(values: Values) -> bytes:
    """Neighbouring states of wear are worth nearly the same, so the high bytes of their differences are 0."""
    steps = np.rint(values / _STEP).astype("<i4")
    steps[1:] -= steps[:-1].copy()
    folded = (steps << 1) ^ (steps >> 31)
    return zlib.compress(folded.view(np.uint8).reshape(-1, 4).T.tobytes(), _EFFORT)


def values_in(part: bytes) -> Values:
    folded = np.empty(len(part) // 4, "<i4")
    for n, plane in enumerate(np.frombuffer(part, np.uint8).reshape(4, -1)):
        folded.view(np.uint8)[n::4] = plane
    steps = (folded >> 1) ^ -(folded & 1)
    values: Values = np.multiply(steps.cumsum(dtype=np.int32), _STEP, dtype=np.float32)
    return values


def packed(from_pole: Values, squeezed_parts: Mapping[int, bytes], count: int) -> bytes:
    """Of `count` parts. Those not given are empty, as no car can be there."""
    empty = zlib.compress(b"")
    parts = [zlib.compress(from_pole.astype("<f4").tobytes())]
    parts += [squeezed_parts.get(number, empty) for number in range(1, count)]
    offsets = accumulate(map(len, parts), initial=4 * (count + 1))
    return b"".join([struct.pack(f"<{count + 1}I", *offsets), *parts])


def read_part(file: BinaryIO, number: int) -> bytes:
    file.seek(4 * number)
    start, end = struct.unpack("<2I", file.read(8))
    file.seek(start)
    return zlib.decompress(file.read(min(abs(end - start), _LONGEST_PART)))
