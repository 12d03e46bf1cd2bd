"""Named sets of race options."""

from typing import Any

from fastapi import APIRouter

from formulade.library.presets import Preset, Presets
from formulade.web.context import Database, Person, Sent
from formulade.web.gate.limits import MAKING, limited

router = APIRouter(prefix="/api/presets")


@router.get("")
def presets(database: Database, person: Person) -> list[dict[str, Any]]:
    return Presets(database, person).all()


@router.post("", status_code=201)
@limited(MAKING)
def add_preset(database: Database, person: Person, preset: Sent[Preset]) -> dict[str, Any]:
    return Presets(database, person).add(preset)


@router.put("/{preset_id}")
def overwrite_preset(
    database: Database, person: Person, preset_id: str, preset: Sent[Preset]
) -> dict[str, Any]:
    return Presets(database, person).replace(preset_id, preset)


@router.delete("/{preset_id}", status_code=204)
def delete_preset(database: Database, person: Person, preset_id: str) -> None:
    Presets(database, person).delete(preset_id)
