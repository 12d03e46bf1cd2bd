"""The schema as it is today. Every change to it needs a migration."""

from sqlalchemy import JSON, Boolean, Column, Float, ForeignKey, Index, Integer, MetaData, String, Table, Text

metadata = MetaData()

boards = Table(
    "boards",
    metadata,
    # Stored by content, so that a race keeps the very board that it was run on.
    Column("digest", String(64), primary_key=True),
    Column("document", Text, nullable=False),
)

races = Table(
    "races",
    metadata,
    Column("id", String(32), primary_key=True),
    Column("board", String(64), ForeignKey("boards.digest"), nullable=False),
    Column("setup", JSON, nullable=False),
    Column("seed", String(64), nullable=False),
    Column("updated", Float, nullable=False),
    Column("finished", Boolean, nullable=False),
    # What the lists show, so that they need replay nothing.
    Column("summary", JSON, nullable=False),
    Index("races_by_date", "finished", "updated"),
)

actions = Table(
    "actions",
    metadata,
    Column("race", String(32), ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    # With this in the key, only one of two writers can take a turn.
    Column("number", Integer, primary_key=True),
    Column("action", JSON, nullable=False),
)

documents = Table(
    "documents",
    metadata,
    # Things that are read and changed whole: seasons, presets, personal bests.
    Column("kind", String(16), primary_key=True),
    Column("id", String(64), primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("updated", Float, nullable=False),
    Column("content", JSON, nullable=False),
)
