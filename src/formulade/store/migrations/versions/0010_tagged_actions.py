"""Each action names its type, where its keys used to tell. A seat has one deadline, where it had two."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"

_SHAPES: dict[str, tuple[str, dict[str, str]]] = {
    # The key that told the kind; its type; and the keys that change their names.
    "chat": ("chat", {"chat": "text"}),
    "answer": ("answer", {}),
    "sit": ("sit", {"sit": "seat", "as": "changes"}),
    "start": ("start", {"start": "seats"}),
    "take_back": ("take_back", {}),
    "rewind": ("rewind", {"rewind": "to"}),
    "pause": ("pause", {"pause": "on"}),
    "timeout": ("timeout", {"timeout": "seat"}),
    "driver": ("driver", {}),
}


def _tagged(action: dict[str, Any]) -> dict[str, Any]:
    kind, names = next(shape for key, shape in _SHAPES.items() if key in action)
    return {
        "type": kind,
        **{names.get(key, key): value for key, value in action.items() if key != "take_back"},
    }


def upgrade() -> None:
    db = op.get_bind()
    races = sa.table("races", sa.column("id"), sa.column("updated"), sa.column("seating", sa.JSON))
    actions = sa.table("actions", sa.column("race"), sa.column("number"), sa.column("action", sa.JSON))
    rewrite = actions.update().where(
        actions.c.race == sa.bindparam("of"), actions.c.number == sa.bindparam("at")
    )
    for race, updated, old in db.execute(sa.select(races)).all():
        seating = {"holders": old["holders"], "deadlines": old.get("undo_by", {}) | old.get("deadlines", {})}
        db.execute(
            races.update()
            .where(races.c.id == race)
            .values(seating={**seating, "moved_at": int(1000 * updated)})
        )
        if rows := db.execute(sa.select(actions).where(actions.c.race == race)).all():
            db.execute(
                rewrite, [{"of": race, "at": row.number, "action": _tagged(row.action)} for row in rows]
            )
