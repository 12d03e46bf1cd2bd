"""Named sets of race options."""

import hashlib

from pydantic import BaseModel
from sqlalchemy import Engine

from formulade.errors import BadFileError
from formulade.play.setup import Options, TypedName
from formulade.reading import Json
from formulade.store.documents import Document, OwnDocuments


class Preset(BaseModel):
    name: TypedName
    options: Options


def _shown(document: Document) -> Json:
    # Read again, so that an option added since it was saved gets its default.
    return {"id": document.id, **Preset.model_validate(document.content).model_dump()}


class Presets:
    """One person's."""

    def __init__(self, database: Engine, person: str) -> None:
        self._documents = OwnDocuments(database, "preset", person)

    def all(self) -> list[Json]:
        return sorted(map(_shown, self._documents.all()), key=lambda preset: preset["name"].casefold())

    def add(self, preset: Preset) -> Json:
        if self._documents.find(self._id_of(preset)):
            raise BadFileError("There is already a preset called {name}.", name=preset.name)
        return _shown(self._documents.add(preset.model_dump(), self._id_of(preset)))

    def replace(self, preset_id: str, preset: Preset) -> Json:
        self._documents.require_own(self._documents.get(preset_id))
        if self._id_of(preset) != preset_id:
            raise BadFileError("A preset keeps its name. Save a new one instead.")
        return _shown(self._documents.change(preset_id, lambda _: preset.model_dump()))

    def delete(self, preset_id: str) -> None:
        self._documents.delete(preset_id)

    def _id_of(self, preset: Preset) -> str:
        """The name is the key, so two pages can't save the same one at once."""
        return self._documents.id_for(hashlib.sha256(preset.name.casefold().encode()).hexdigest()[:16])
