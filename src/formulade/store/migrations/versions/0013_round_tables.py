"""A championship's round holds its race and result in a list of tables."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_documents = sa.table("documents", sa.column("kind"), sa.column("id"), sa.column("content", sa.JSON))
_MOVED = ("race", "line_up", "raced_as", "placings", "pole", "corrected", "note")


def upgrade() -> None:
    db, seasons = op.get_bind(), _documents.c.kind == "season"
    for key in db.scalars(sa.select(_documents.c.id).where(seasons)).all():
        this = seasons & (_documents.c.id == key)
        content = db.execute(sa.select(_documents.c.content).where(this)).scalar_one()
        for round_ in content["rounds"]:
            round_["tables"] = [{field: round_.pop(field) for field in _MOVED if field in round_}]
        db.execute(_documents.update().where(this).values(content=content))
