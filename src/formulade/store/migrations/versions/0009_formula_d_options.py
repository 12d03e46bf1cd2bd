"""Races of `formula-d` keep the braking and debris that they were played with.

Presets and championships name only the book, so their races to come follow it as it is now.
"""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    races, db = sa.table("races", sa.column("id"), sa.column("setup", sa.JSON)), op.get_bind()
    maybe = sa.select(races).where(sa.cast(races.c.setup, sa.Text).contains('"formula-d"'))
    for race, setup in db.execute(maybe).all():
        if setup["rules"]["book"] == "formula-d":
            rules = {"emergency_braking": False, "wreck_debris": False, **setup["rules"]}
            db.execute(races.update().where(races.c.id == race).values(setup={**setup, "rules": rules}))
