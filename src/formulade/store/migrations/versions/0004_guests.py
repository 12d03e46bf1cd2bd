"""Who drives in whose championship, and an index for each person's own documents."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_index("documents_by_owner", "documents", ["owner", "kind", "updated"])
    op.create_table(
        "guests",
        sa.Column("person", sa.String(64), primary_key=True),
        sa.Column("kind", sa.String(16), primary_key=True),
        sa.Column("document", sa.String(64), primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.ForeignKeyConstraint(["kind", "document"], ["documents.kind", "documents.id"], ondelete="CASCADE"),
    )
    op.create_index("guests_by_document", "guests", ["kind", "document"])
