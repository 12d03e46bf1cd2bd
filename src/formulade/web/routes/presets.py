"""Named sets of race options."""

import hashlib
from typing import Annotated, Any

from fastapi import APIRouter, Depends
from pydantic import BaseModel

from formulade.errors import BadFileError
from formulade.play.setup import Options, TypedName
from formulade.store.documents import Document, OwnShelf
from formulade.web.context import Database, Person, Sent

router = APIRouter(prefix="/api/presets")


class _Preset(BaseModel):
    name: TypedName
    options: Options


async def _shelf(database: Database, person: Person) -> OwnShelf:
    return OwnShelf(database, "preset", person)


Presets = Annotated[OwnShelf, Depends(_shelf)]


def _shown(document: Document) -> dict[str, Any]:
    # Read again, so that an option added since it was saved gets its default.
    return {"id": document.id, **_Preset.model_validate(document.content).model_dump()}


def _id_of(shelf: OwnShelf, name: str) -> str:
    """The name is the key, so two pages can't save the same one at once."""
    return shelf.id_for(hashlib.sha256(name.casefold().encode()).hexdigest()[:16])


@router.get("")
def presets(shelf: Presets) -> list[dict[str, Any]]:
    return sorted(map(_shown, shelf.all()), key=lambda preset: preset["name"].casefold())


@router.post("", status_code=201)
def add_preset(shelf: Presets, preset: Sent[_Preset]) -> dict[str, Any]:
    if shelf.find(_id_of(shelf, preset.name)):
        raise BadFileError("There is already a preset called {name}.", name=preset.name)
    return _shown(shelf.add(preset.model_dump(), _id_of(shelf, preset.name)))


@router.put("/{preset_id}")
def overwrite_preset(shelf: Presets, preset_id: str, preset: Sent[_Preset]) -> dict[str, Any]:
    shelf.require_own(shelf.get(preset_id))
    if _id_of(shelf, preset.name) != preset_id:
        raise BadFileError("A preset keeps its name. Save a new one instead.")
    return _shown(shelf.change(preset_id, lambda _: preset.model_dump()))


@router.delete("/{preset_id}", status_code=204)
def delete_preset(shelf: Presets, preset_id: str) -> None:
    shelf.delete(preset_id)
