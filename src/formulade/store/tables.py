"""The schema as it is today. Every change to it needs a migration."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Float,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    Text,
)

metadata = MetaData()

boards = Table(
    "boards",
    metadata,
    # Stored by content, so that a race keeps the very board that it was run on.
    Column("digest", String(64), primary_key=True),
    Column("document", Text, nullable=False),
)

pictures = Table(
    "pictures",
    metadata,
    Column("key", String(32), primary_key=True),
    Column("digest", String(64), nullable=False),
    Column("owner", String(64), nullable=False),
    Column("small", LargeBinary, nullable=False),
    Column("data", LargeBinary, nullable=False),
    Index("pictures_by_digest", "digest", unique=True),
    Index("pictures_by_owner", "owner"),
)

picture_holders = Table(
    "picture_holders",
    metadata,
    # A document's kind and id, or "board" and a digest, with a slash between.
    Column("holder", String(96), primary_key=True),
    Column("picture", String(32), ForeignKey("pictures.key"), nullable=False),
    Index("holders_by_picture", "picture"),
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
    Column("owner", String(64), nullable=False, server_default="operator"),
    # Goes up with each change, so that of two writers only one finds the version that it read.
    Column("version", Integer, nullable=False, server_default="0"),
    Column("seating", JSON, nullable=False),
    Column("awaited", Text, nullable=False, server_default=""),
    Column("due", BigInteger),
    Index("races_by_due", "due"),
    Index("races_by_board", "board"),
    Index("races_by_date", "finished", "updated", "id"),
)

members = Table(
    "members",
    metadata,
    Column("person", String(64), primary_key=True),
    Column("race", String(32), ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    Column("name", Text, nullable=False),
    # Kept only for someone who would otherwise be sent a push.
    Column("active_at", BigInteger),
    Column("in_view_until", BigInteger),
    Index("members_by_race", "race"),
)

keys = Table(
    "keys",
    metadata,
    Column("digest", String(64), primary_key=True),
    # Null for a token that has been replaced.
    Column("person", String(64)),
    Column("issued", Float, nullable=False),
    # Set for an operator's link, and for nothing else.
    Column("expires", Float),
)

actions = Table(
    "actions",
    metadata,
    Column("race", String(32), ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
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
    Column("owner", String(64), nullable=False, server_default="operator"),
    Index("documents_by_owner", "owner", "kind", "updated"),
)

guests = Table(
    "guests",
    metadata,
    # Repeats who a season says drives in it, so that finding someone's seasons reads no others.
    Column("person", String(64), primary_key=True),
    Column("kind", String(16), primary_key=True),
    Column("document", String(64), primary_key=True),
    Column("name", Text, nullable=False),
    ForeignKeyConstraint(["kind", "document"], ["documents.kind", "documents.id"], ondelete="CASCADE"),
    Index("guests_by_document", "kind", "document"),
)

devices = Table(
    "devices",
    metadata,
    # The hash of the address that takes its pushes.
    Column("id", String(64), primary_key=True),
    Column("person", String(64), nullable=False),
    Column("subscription", JSON, nullable=False),
    Column("updated", Float, nullable=False),
    Index("devices_by_person", "person"),
)

listeners = Table(
    "listeners",
    metadata,
    Column("race", String(32), ForeignKey("races.id", ondelete="CASCADE"), primary_key=True),
    Column("address", String(64), primary_key=True),
    # Null for the race's webhook.
    Column("device", String(64), ForeignKey("devices.id", ondelete="CASCADE")),
    # The race's, when its notices were last worked out.
    Column("version", Integer, nullable=False, server_default="-1"),
    Column("told", JSON, nullable=False, server_default="{}"),
    # When there is more to tell, though the race has not changed.
    Column("due", BigInteger),
    # While a process is posting, or the service has asked for a rest.
    Column("not_before", BigInteger, nullable=False, server_default="0"),
    Column("tries", Integer, nullable=False, server_default="0"),
    Column("revision", Integer, nullable=False, server_default="0"),
    Index("listeners_by_address", "address"),
    Index("listeners_by_device", "device"),
)

profiles = Table(
    "profiles",
    metadata,
    Column("person", String(64), primary_key=True),
    Column("name", Text, nullable=False),
    # In the club: "member", "removed", or null for someone who has never joined it.
    Column("standing", String(16)),
    Column("colour", String(7), nullable=False, server_default="#e0262d"),
)

listings = Table(
    "listings",
    metadata,
    # What is on the club page: a race or a document, with which the row goes.
    Column("id", String(64), primary_key=True),
    Column("race", String(32), ForeignKey("races.id", ondelete="CASCADE")),
    Column("kind", String(16)),
    Column("document", String(64)),
    ForeignKeyConstraint(["kind", "document"], ["documents.kind", "documents.id"], ondelete="CASCADE"),
)

daily_laps = Table(
    "daily_laps",
    metadata,
    # The key is what gives each person one try.
    Column("day", String(10), primary_key=True),
    Column("person", String(64), primary_key=True),
    Column("race", String(32), ForeignKey("races.id", ondelete="SET NULL")),
    Column("circuit", String(64), nullable=False),
    Column("weather", String(16), nullable=False),
    # The rest are null until the lap ends.
    Column("rolls", Integer),
    Column("wear", Integer),
    Column("out_after", Integer),
    Column("rank", Integer),
    Column("ended", BigInteger),
    Index("daily_laps_by_person", "person", "day"),
    Index("daily_laps_by_race", "race"),
)

results_ratings = Table(
    "results_ratings",
    metadata,
    Column("person", String(64), primary_key=True),
    Column("number", Integer, primary_key=True),
    # A rating outlives its race, so that nobody can delete a loss.
    Column("race", String(32), ForeignKey("races.id", ondelete="SET NULL")),
    Column("seat", Integer, nullable=False),
    Column("circuit", Text, nullable=False),
    Column("place", Integer, nullable=False),
    Column("people", Integer, nullable=False),
    Column("mu", Float, nullable=False),
    Column("sigma", Float, nullable=False),
    Column("change", Integer, nullable=False),
    Index("results_ratings_by_race", "race"),
)

judgings = Table(
    "judgings",
    metadata,
    # No foreign key, or deleting a race at once would keep it out of a rating.
    Column("race", String(32), primary_key=True),
    Column("due", BigInteger, nullable=False),
    Column("tries", Integer, nullable=False),
    Column("drivers", JSON, nullable=False),
    Column("work", JSON, nullable=False),
)
