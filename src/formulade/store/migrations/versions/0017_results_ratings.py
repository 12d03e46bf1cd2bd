"""Each person's results rating after each of their rated races."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    op.create_table(
        "results_ratings",
        sa.Column("person", sa.String(64), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("race", sa.String(32), sa.ForeignKey("races.id", ondelete="SET NULL")),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("circuit", sa.Text, nullable=False),
        sa.Column("place", sa.Integer, nullable=False),
        sa.Column("people", sa.Integer, nullable=False),
        sa.Column("mu", sa.Float, nullable=False),
        sa.Column("sigma", sa.Float, nullable=False),
        sa.Column("change", sa.Integer, nullable=False),
    )
    op.create_index("results_ratings_by_race", "results_ratings", ["race"])
