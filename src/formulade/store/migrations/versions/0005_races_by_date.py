"""An index for the home page of someone with very many races."""

from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_index("races_by_date", "races", ["finished", "updated", "id"])
