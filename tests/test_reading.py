from typing import Annotated

import pytest
from pydantic import BaseModel, ConfigDict, Field

from formulade.errors import BadFileError
from formulade.reading import Printable, Whole, decode, parse_json, read_bytes, separator_of, validated


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_encoding_that_an_editor_saves(encoding):
    assert parse_json('{"name": "Dé"}\r\n'.encode(encoding)) == {"name": "Dé"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "driver\nJosé Müller\n",
        "45°1,9°2\n45°3,9°3\n",
        "Name\nÅÄÖ éèà ùòì\n",
        "Anna\n" * 3000 + "Pérez\n" + "Anna\n" * 3000,
    ],
    ids=["accents", "signs", "nothing but accents", "one accent far down"],
)
def test_accents_and_signs_survive(text, encoding):
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "separator"),
    [
        ("1,5;2,5\n3,25;4,75\n", ";"),
        ("Club season, 1996, final\n\nrace\tdriver\nSpa\tVerdi, Ada\nSpa\tNeri\n", "\t"),
        ('race,note\nSpa,"a; b; c; d"\nSpa,x;y\n', ","),
        ("a." * 100_000, ","),
    ],
    ids=["decimal commas", "a title", "quoted", "one long line"],
)
def test_a_tables_separator(text, separator):
    assert separator_of(text) == separator


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b" \n", "The file is empty."),
        (b'{\n"a": }', "This is not valid JSON: see line 2, column 6."),
        (b"[NaN]", "NaN is not a number that JSON allows."),
        (b"[" * 100_000, "The file has a number too long, or is nested too deeply."),
        (b"9" * 5000, "The file has a number too long, or is nested too deeply."),
    ],
    ids=["empty", "broken", "nan", "deep", "long"],
)
def test_what_is_not_json(data, message):
    with pytest.raises(BadFileError) as error:
        parse_json(data)
    assert str(error.value) == message


def test_files_that_cant_be_read(tmp_path):
    (tmp_path / "big").write_bytes(b" " * 1001)
    with pytest.raises(BadFileError, match="larger than the limit"):
        read_bytes(tmp_path / "big", limit=1000)
    for path in (tmp_path, tmp_path / "gone", tmp_path / "nul\0"):
        with pytest.raises(BadFileError, match="Can't read"):
            read_bytes(path)


class Sample(BaseModel):
    model_config = ConfigDict(extra="forbid")
    count: Annotated[Whole, Field(ge=1)] = 1
    size: float = 0
    name: Annotated[str, Printable] = "x"
    on: bool = False
    items: list[int] = []


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"count": True}, "“count” must be a whole number."),
        ({"count": 0}, "“count” must be at least 1."),
        ({"size": "big"}, "“size” must be a number."),
        ({"name": 1}, "“name” must be text."),
        ({"name": " "}, "“name” can't be empty."),
        ({"name": "a\x1b[0m"}, "“name” has a character that can't be shown."),
        ({"on": "perhaps"}, "“on” must be true or false."),
        ({"items": 1}, "“items” must be a list."),
        ({"items": [1, 1.5]}, "“items[1]” must be a whole number."),
        ({"colour": 1}, "“colour” is not a known field."),
    ],
)
def test_errors_name_the_field(data, message):
    with pytest.raises(BadFileError) as error:
        validated(Sample, data)
    assert str(error.value) == message
