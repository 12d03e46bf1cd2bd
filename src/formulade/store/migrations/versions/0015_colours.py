"""A colour beside each person's name."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("profiles", sa.Column("colour", sa.String(7), nullable=False, server_default="#e0262d"))
