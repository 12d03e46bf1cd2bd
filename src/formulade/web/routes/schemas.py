"""What every request about a race has, and the replies that are not updates."""

from typing import Annotated, NotRequired

from pydantic import BaseModel, ConfigDict, Field, with_config
from typing_extensions import TypedDict

from formulade.reading import Whole


class Seen(BaseModel, use_attribute_docstrings=True):
    seen: Annotated[Whole, Field(ge=0)]
    """How many frames the sender has had. A stale or repeated request has too few."""
    wait: bool = True
    """Whether the reply waits for the dice and bots that follow. With a socket open, there is no need."""


@with_config(ConfigDict(use_attribute_docstrings=True))
class Refusal(TypedDict):
    error: str
    """A sentence for people, in the language of `Accept-Language`. Programs should go by the status."""
    field: NotRequired[str]
    """The path of the field at fault, if one is."""
    complaint: NotRequired[str]
    """What is wrong with that field, without its name."""


class Made(BaseModel, use_attribute_docstrings=True):
    id: str
    url: str
    """The race's page, which is also its watching link."""


class Invitation(BaseModel):
    link: str
