"""Players' pictures of their boards, and what holds each."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "pictures",
        sa.Column("key", sa.String(32), primary_key=True),
        sa.Column("digest", sa.String(64), nullable=False),
        sa.Column("owner", sa.String(64), nullable=False),
        sa.Column("small", sa.LargeBinary, nullable=False),
        sa.Column("data", sa.LargeBinary, nullable=False),
    )
    op.create_index("pictures_by_digest", "pictures", ["digest"], unique=True)
    op.create_index("pictures_by_owner", "pictures", ["owner"])
    op.create_table(
        "picture_holders",
        sa.Column("holder", sa.String(96), primary_key=True),
        sa.Column("picture", sa.String(32), sa.ForeignKey("pictures.key"), nullable=False),
    )
    op.create_index("holders_by_picture", "picture_holders", ["picture"])
