"""Championships and bests are brought in step with their races, and championships keep their circuits."""

import hashlib
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_documents = sa.table(
    "documents",
    *map(sa.column, ("kind", "id", "revision", "updated", "owner")),
    sa.column("content", sa.JSON),
)
_races = sa.table("races", sa.column("id"), sa.column("summary", sa.JSON))


def upgrade() -> None:
    db = op.get_bind()
    listed = sa.select(_documents.c.kind, _documents.c.id).where(_documents.c.kind.in_(("season", "best")))
    for kind, key in db.execute(listed).all():
        content = _content(db, kind, key)
        if kind == "season":
            for round_ in content["rounds"]:
                _catch_up(db, round_)
            _keep_circuits(db, key, content)
        elif not _summary(db, content["race"]):
            content["race"] = None
        db.execute(_documents.update().where(_is(kind, key)).values(content=content))


def _is(kind: str, key: str) -> sa.ColumnElement[bool]:
    return (_documents.c.kind == kind) & (_documents.c.id == key)


def _content(db: sa.Connection, kind: str, key: str) -> Any:
    return db.scalar(sa.select(_documents.c.content).where(_is(kind, key)))


def _summary(db: sa.Connection, race_id: str | None) -> Any:
    return race_id and db.scalar(sa.select(_races.c.summary).where(_races.c.id == race_id))


def _catch_up(db: sa.Connection, round_: dict[str, Any]) -> None:
    """Its race may have been deleted, or have finished just before a crash. A summary has no pole."""
    if not (summary := _summary(db, round_.get("race"))):
        round_.update(race=None, line_up=[], raced_as=[])
    elif summary["finished"] and not round_["placings"]:
        line_up = round_["line_up"]
        entries = dict(zip(round_.get("raced_as") or [e["driver"] for e in line_up], line_up, strict=True))
        placings = [
            {
                **entries.get(car["name"], {"driver": car["name"]}),
                "position": "DNF" if car["status"] == "out" else place,
            }
            for place, car in enumerate(summary["order"], 1)
        ]
        round_.update(placings=placings, line_up=[])


def _keep_circuits(db: sa.Connection, season_id: str, season: dict[str, Any]) -> None:
    season["circuits"] = {}
    for name in {round_.get("circuit", "") for round_ in season["rounds"]}:
        if circuit := _content(db, "circuit", name):
            version = hashlib.sha256(f"{name}/{circuit['board']}".encode()).hexdigest()[:32]
            season["circuits"][name] = {"title": circuit["card"]["title"], "version": version}
            copy = {"board": circuit["board"], "card": circuit["card"]}
            row = {"id": season_id + version, "revision": 1, "updated": 0, "owner": "operator"}
            db.execute(_documents.insert().values(kind="circuit-copy", content=copy, **row))
