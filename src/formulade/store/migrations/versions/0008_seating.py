"""Every race says who holds its seats. In those that did not, the owner held them all."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    db = op.get_bind()
    races = sa.table(
        "races",
        sa.column("id"),
        sa.column("owner"),
        sa.column("setup", sa.JSON),
        sa.column("seating", sa.JSON),
    )
    for race in db.execute(sa.select(races).where(races.c.seating.is_(None))).all():
        seating = {"holders": [race.owner] * len(race.setup["seats"]), "deadlines": {}, "undo_by": {}}
        db.execute(races.update().where(races.c.id == race.id).values(seating=seating))
    # SQLite changes a column by making its table anew, and dropping the old one deletes what refers to it.
    dependants = ("actions", "members") if db.dialect.name == "sqlite" else ()
    for table in dependants:
        op.execute(f"CREATE TABLE kept_{table} AS SELECT * FROM {table}")
    with op.batch_alter_table("races") as batch:
        batch.alter_column("seating", nullable=False)
    for table in dependants:
        op.execute(f"INSERT INTO {table} SELECT * FROM kept_{table}")
        op.drop_table(f"kept_{table}")
