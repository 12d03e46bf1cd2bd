"""The devices that take push, and what each device and webhook has been told of a race."""

import hashlib

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    for name in ("active_at", "in_view_until"):
        op.add_column("members", sa.Column(name, sa.BigInteger))
    op.create_table(
        "devices",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("person", sa.String(64), nullable=False),
        sa.Column("subscription", sa.JSON, nullable=False),
        sa.Column("updated", sa.Float, nullable=False),
    )
    op.create_index("devices_by_person", "devices", ["person"])
    listeners = op.create_table(
        "listeners",
        sa.Column("race", sa.String(32), sa.ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("address", sa.String(64), primary_key=True),
        sa.Column("device", sa.String(64), sa.ForeignKey("devices.id", ondelete="CASCADE")),
        sa.Column("version", sa.Integer, nullable=False, server_default="-1"),
        sa.Column("told", sa.JSON, nullable=False, server_default="{}"),
        sa.Column("due", sa.BigInteger),
        sa.Column("not_before", sa.BigInteger, nullable=False, server_default="0"),
        sa.Column("tries", sa.Integer, nullable=False, server_default="0"),
        sa.Column("revision", sa.Integer, nullable=False, server_default="0"),
    )
    op.create_index("listeners_by_address", "listeners", ["address"])
    op.create_index("listeners_by_device", "listeners", ["device"])
    hooks = sa.text(
        "SELECT races.id, content FROM documents JOIN races ON races.id = documents.id"
        " WHERE kind = 'webhook' AND NOT finished"
    ).columns(content=sa.JSON)
    for race, hook in op.get_bind().execute(hooks).all():
        address = hashlib.sha256(hook["url"].encode()).hexdigest()
        op.bulk_insert(listeners, [{"race": race, "address": address}])
