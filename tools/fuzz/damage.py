"""Ways to spoil a sound file: by its structure, which gets past the parser, or by its bytes."""

import gzip
import io
import json
import re
import zipfile
from collections.abc import Iterator
from random import Random
from typing import Any

_NUMBERS = [0, -1, 1, 2, 3, 7, 10, 11, 99, 400, 2**31, 2**63, -(2**63) - 1, 10**30, 10**400]
_FRACTIONS = [0.5, -0.0, 1.0, 1e-9, 1e-320, 1e5, 1e11, 1e308]
_TEXTS = ["", " ", "\0", "a\nb", "\ud800", "🏁", "{x}", "%s", "<b>&", "=1+1", "²", "٣", "1", "-", "x" * 3000]
# What json.dumps can't write goes in as text, and loses its quotes afterwards.
_RAW = ["1e999", "-1e999", "NaN", "9" * 5000, *("[" * depth + "]" * depth for depth in (150, 600, 3000))]
_SHAPES: list[Any] = [None, None, True, False, [], {}, [[]], [None], [0], {"": None}, {"\ud800": 1}]
_VALUES = [*_NUMBERS, *_FRACTIONS, *_TEXTS, *_SHAPES, *(f"@raw {raw}" for raw in _RAW)]
_WORDS = [*map(str, _NUMBERS + _FRACTIONS), *_TEXTS, *_RAW[:4], "inf", '"', "&#0;", "XFD1048576", "A0", "1%"]
_MARKS = [b"\0", b"\xff", b"\xef\xbb\xbf", b"\xff\xfe", b"\r", b"\n", b'"', b",", b";", b"<", b"]", b"\\"]
_ENCODINGS = ["utf-16", "utf-16-be", "utf-32", "utf-8-sig", "cp1252"]
_WORD = re.compile(r"-?\d[\d.]*|[^\W\d]+")


def _fields(node: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(node, dict):
        yield from node.items()
    if isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node[:12]:
            yield from _fields(child)


def _variety(node: Any) -> int:
    """How many kinds of field it has. A board's thousands of numbers are only a few."""
    if isinstance(node, dict):
        return 1 + sum(map(_variety, node.values()))
    return 1 + _variety(node[0]) if isinstance(node, list) and node else 1


def _changed(rng: Random, node: Any, fields: list[tuple[str, Any]], name: object = None) -> Any:
    """A copy with one change, as likely in one kind of field as in another."""
    if isinstance(node, dict | list) and node and rng.random() > 0.5 / _variety(node):
        copy: Any = node.copy()
        if isinstance(node, dict):
            (key,) = rng.choices(list(node), list(map(_variety, node.values())))
        else:
            key = rng.randrange(len(node))
        other, value = rng.choice(fields)
        match rng.randrange(20), node:
            case 0, _:
                del copy[key]
            case 1, dict():
                copy[other] = value
            case 1, list():
                copy[key:key] = [node[key]] * rng.choice([1, 1, 12, 500])
            case 2, list():
                del copy[key:]
            case 3, list():
                rng.shuffle(copy)
            case _:
                copy[key] = _changed(rng, node[key], fields, key if isinstance(node, dict) else name)
        return copy
    if rng.random() < 0.3:
        return rng.choice(_VALUES)
    # A value of the right type gets past the first checks.
    if isinstance(node, str) and rng.random() < 0.6:
        return rng.choice(["\ud800", "", node + node, node.upper(), rng.choice(_TEXTS)])
    if type(node) in (int, float) and rng.random() < 0.5:
        return rng.choice(_NUMBERS if type(node) is int else _FRACTIONS)
    if isinstance(node, bool):
        return not node
    if isinstance(node, int | float) and abs(node) < 1e9:
        return rng.choice([node + 1, node - 1, -node, node * 2, node // 2, node * 100])
    return rng.choice([value for key, value in fields if key == name] or [None])


def _encoded(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def in_json(rng: Random, document: Any, kin: Any = None) -> bytes:
    """Fields move about within the document, and come in from its `kin`."""
    if rng.random() < 0.1:
        return in_bytes(rng, json.dumps(document).encode())
    fields = [*_fields(document), *_fields(kin), ("unknown", 1)]
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        document = _changed(rng, document, fields)
    return re.sub('"@raw (.*?)"', r"\1", json.dumps(document)).encode()


def in_text(rng: Random, data: bytes) -> bytes:
    """For CSV and XML: changes words, numbers, rows and tags."""
    if rng.random() < 0.2:
        return in_bytes(rng, data)
    text = data.decode()
    for _ in range(rng.choice([1, 1, 2, 5])):
        words = list(_WORD.finditer(text))
        if words and rng.random() < 0.7:
            word, new = rng.choice(words), rng.choice([rng.choice(_WORDS), rng.choice(words)[0]])
            everywhere = rng.random() < 0.15 and len(new) < 50
            text = (
                text.replace(word[0], new) if everywhere else text[: word.start()] + new + text[word.end() :]
            )
        else:
            rows = re.split(r"(?<=[\n>])", text)
            at = rng.randrange(len(rows))
            rows[at : at + rng.choice([0, 1, 1, 999])] = [rng.choice(rows)] * rng.choice([0, 1, 1, 50])
            text = "".join(rows)
    return _encoded(text)


def in_bytes(rng: Random, data: bytes) -> bytes:
    if rng.random() < 0.15:
        data = data.decode(errors="replace").encode(rng.choice(_ENCODINGS), errors="replace")
    for _ in range(rng.choice([1, 1, 2, 8])):
        at = rng.randrange(len(data) + 1)
        match rng.randrange(8):
            case 0:
                data = data[:at]
            case 1:
                data = data[:at] + data[at + rng.randrange(1, 40) :]
            case 2:
                data = data[:at] + rng.choice(_MARKS) + data[at:]
            case 3:
                data = data[:at] + data[at : at + 30] * 20 + data[at:]
            case _:
                data = data[:at] + rng.randbytes(1) + data[at + 1 :]
    return data


def in_zip(rng: Random, data: bytes) -> bytes:
    if rng.random() < 0.3:
        return in_bytes(rng, data)
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(packed, "w") as copy:
        names = [name for name in source.namelist() if name.startswith("xl/") and "theme" not in name]
        victim = rng.choice(names + [name for name in names if "worksheets" in name] * 4)
        for name in source.namelist():
            if name != victim:
                copy.writestr(zipfile.ZipInfo(name), source.read(name))
            elif rng.random() < 0.95:
                copy.writestr(zipfile.ZipInfo(name), in_text(rng, source.read(name)))
    return packed.getvalue()


def in_gzipped_lines(rng: Random, data: bytes) -> bytes:
    if rng.random() < 0.15:
        return in_bytes(rng, data)
    lines = gzip.decompress(data).splitlines()
    headings = [n for n, line in enumerate(lines) if line.startswith(b"{")]
    at = rng.choice([0, rng.choice(headings), rng.choice(headings) - 1, rng.choice(headings[:-1]) + 1])
    lines[at] = in_json(rng, json.loads(lines[at])) if rng.random() < 0.9 else rng.choice([b"", *lines])
    return gzip.compress(b"\n".join(lines), 1, mtime=0)
