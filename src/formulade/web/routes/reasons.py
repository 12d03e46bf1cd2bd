"""Why the other cells are not on offer. It is asked for apart, so that answers carry none of its cost."""

from typing import Any

from fastapi import APIRouter

from formulade.live.prompts import reasons_by_cell
from formulade.web.context import Person, Races

router = APIRouter(include_in_schema=False)


@router.get("/api/races/{race_id}/reasons")
def why_not(races: Races, person: Person, race_id: str) -> dict[str, Any]:
    """By cell, for the move that the caller is being asked. Empty if there is none."""
    live = races.get(race_id)
    live.require_holder(person)
    asked = live.question_for(person)
    return reasons_by_cell(asked[1]) if asked else {}
