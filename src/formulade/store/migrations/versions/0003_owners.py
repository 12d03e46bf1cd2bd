"""Owners, seats, deadlines and keys. What was stored before there were owners goes to the operator."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table in ("races", "documents"):
        op.add_column(table, sa.Column("owner", sa.String(64), nullable=False, server_default="operator"))
    op.add_column("races", sa.Column("version", sa.Integer, nullable=False, server_default="0"))
    op.add_column("races", sa.Column("seating", sa.JSON))
    op.add_column("races", sa.Column("awaited", sa.Text, nullable=False, server_default=""))
    op.add_column("races", sa.Column("due", sa.BigInteger))
    op.create_index("races_by_due", "races", ["due"])
    op.create_index("races_by_board", "races", ["board"])
    op.drop_index("races_by_date", "races")
    op.create_table(
        "members",
        sa.Column("person", sa.String(64), primary_key=True),
        sa.Column("race", sa.String(32), sa.ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
    )
    op.create_index("members_by_race", "members", ["race"])
    op.execute("INSERT INTO members (person, race, name) SELECT owner, id, '' FROM races")
    op.create_table(
        "keys",
        sa.Column("digest", sa.String(64), primary_key=True),
        sa.Column("person", sa.String(64)),
        sa.Column("issued", sa.Float, nullable=False),
    )
