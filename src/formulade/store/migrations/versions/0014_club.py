"""A club's members, and what is listed on its page."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.create_table(
        "profiles",
        sa.Column("person", sa.String(64), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("standing", sa.String(16)),
    )
    op.create_table(
        "listings",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("race", sa.String(32), sa.ForeignKey("races.id", ondelete="CASCADE")),
        sa.Column("kind", sa.String(16)),
        sa.Column("document", sa.String(64)),
        sa.ForeignKeyConstraint(["kind", "document"], ["documents.kind", "documents.id"], ondelete="CASCADE"),
    )
