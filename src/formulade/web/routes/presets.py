"""Named sets of race options."""

import hashlib
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from formulade.errors import BadFileError
from formulade.reading import validated
from formulade.season.setup import Options, TypedName
from formulade.store.documents import Document, Shelf
from formulade.web.context import Body, Database

router = APIRouter(prefix="/api/presets")

MOST_PRESETS = 200


class _Preset(BaseModel):
    name: TypedName
    options: Options


def _shelf(database: Database) -> Shelf:
    return Shelf(database, "preset")


def _shown(document: Document) -> dict[str, Any]:
    # Read again, so that an option added since it was saved gets its default.
    return {"id": document.id, **_Preset.model_validate(document.content).model_dump()}


def _id_of(name: str) -> str:
    """The name is the key, so two people can't save the same one at once."""
    return hashlib.sha256(name.casefold().encode()).hexdigest()[:16]


@router.get("")
def presets(database: Database) -> list[dict[str, Any]]:
    return sorted(map(_shown, _shelf(database).all()), key=lambda preset: preset["name"].casefold())


@router.post("", status_code=201)
def add_preset(database: Database, body: Body) -> dict[str, Any]:
    preset, shelf = validated(_Preset, body), _shelf(database)
    if shelf.find(_id_of(preset.name)):
        raise BadFileError("There is already a preset called {name}.", name=preset.name)
    if len(shelf.all()) >= MOST_PRESETS:
        raise BadFileError("There is room for {n} presets. Delete one first.", n=MOST_PRESETS)
    return _shown(shelf.add(preset.model_dump(), _id_of(preset.name)))


@router.put("/{preset_id}")
def overwrite_preset(database: Database, preset_id: str, body: Body) -> dict[str, Any]:
    preset = validated(_Preset, body)
    if _id_of(preset.name) != preset_id:
        raise BadFileError("A preset keeps its name. Save a new one instead.")
    return _shown(_shelf(database).change(preset_id, lambda _: preset.model_dump()))


@router.delete("/{preset_id}", status_code=204)
def delete_preset(database: Database, preset_id: str) -> None:
    _shelf(database).delete(preset_id)
