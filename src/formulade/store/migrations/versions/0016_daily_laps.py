"""The laps of the daily challenge."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "daily_laps",
        sa.Column("day", sa.String(10), primary_key=True),
        sa.Column("person", sa.String(64), primary_key=True),
        sa.Column("race", sa.String(32), sa.ForeignKey("races.id", ondelete="SET NULL")),
        sa.Column("circuit", sa.String(64), nullable=False),
        sa.Column("weather", sa.String(16), nullable=False),
        *(sa.Column(figure, sa.Integer) for figure in ("rolls", "wear", "out_after", "rank")),
        sa.Column("ended", sa.BigInteger),
    )
    op.create_index("daily_laps_by_person", "daily_laps", ["person", "day"])
    op.create_index("daily_laps_by_race", "daily_laps", ["race"])
