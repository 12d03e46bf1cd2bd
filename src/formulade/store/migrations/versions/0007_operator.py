"""The operator's links expire, and their presets and bests get ids like everyone else's."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("keys", sa.Column("expires", sa.Float))
    db = op.get_bind()
    theirs = "SELECT kind, id FROM documents WHERE owner = 'operator' AND kind IN ('preset', 'best')"
    for kind, old in db.execute(sa.text(theirs)).all():
        db.execute(
            sa.text("UPDATE documents SET id = :new WHERE kind = :kind AND id = :old"),
            {"kind": kind, "old": old, "new": hashlib.sha256(f"operator/{old}".encode()).hexdigest()[:32]},
        )
