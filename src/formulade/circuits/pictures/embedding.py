"""A picture inside a board's file, as its field `picture`."""

import base64
from typing import Annotated

from pydantic import Base64Bytes, BaseModel, Field

from formulade.circuits.pictures import MOST_PIXELS, Picture
from formulade.errors import BadFileError
from formulade.reading import Json, Whole, validated

_Side = Annotated[Whole, Field(ge=1)]


class _Embedded(BaseModel):
    width: _Side
    height: _Side
    webp: Base64Bytes


class _File(BaseModel):
    picture: _Embedded


def embedded(picture: Picture) -> Json:
    return {"width": picture.width, "height": picture.height, "webp": base64.b64encode(picture.data).decode()}


def taken_out(field: Json) -> Picture:
    """It is checked and cleaned like any other, since anyone can write such a file."""
    from formulade.circuits.pictures.reading import read_picture

    given = validated(_File, {"picture": field}).picture
    if given.width * given.height > MOST_PIXELS:
        raise BadFileError("The board’s picture is said to be larger than any that can be kept.")
    return read_picture(given.webp)._replace(width=given.width, height=given.height)
