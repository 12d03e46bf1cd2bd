"""What is particular to PostgreSQL. Its driver is an optional extra, imported only for such a URL."""

from typing import Any

from sqlalchemy import (
    JSON,
    URL,
    ColumnElement,
    Engine,
    Text,
    cast,
    create_engine,
    event,
    func,
    make_url,
    text,
)
from sqlalchemy.exc import ArgumentError

from formulade.errors import BadFileError

_DEFAULTS = {
    "connect_timeout": "5",
    # Without these, a database that vanishes without a word is waited for for hours.
    "keepalives_idle": "10",
    "keepalives_interval": "5",
    "keepalives_count": "3",
    "tcp_user_timeout": "25000",
}
_ALWAYS = {"application_name": "formulade", "client_encoding": "utf8"}
_OTHERS = text(
    "SELECT count(*) FROM pg_stat_activity"
    " WHERE datname = current_database() AND application_name = :application_name AND pid <> pg_backend_pid()"
)
_UNREADABLE = r"\\u0000|\\ud[89ab]\w\w(?!\\ud[c-f])|(?<!\\ud[89ab]\w\w)\\ud[c-f]\w\w"


def _parsed(address: str) -> URL:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        url = None
    # A second @ would make part of the password the host, which errors name.
    if url is None or url.drivername not in ("postgres", "postgresql") or address.count("@") > 1:
        raise BadFileError(
            "Write the database as postgresql://user:password@host:port/name, with any other @ as %40."
        )
    return url


def without_secrets(address: str) -> str:
    url = _parsed(address)
    return URL.create(url.drivername, url.username, None, url.host, url.port, url.database).render_as_string()


def connect(address: str) -> Engine:
    url = _parsed(address)
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg", query={**_DEFAULTS, **url.query, **_ALWAYS}),
            # A writer that has waited for a lock must see what was stored meanwhile, whatever the default.
            isolation_level="READ COMMITTED",
            pool_size=10,
            max_overflow=10,
            pool_pre_ping=True,
            hide_parameters=True,
        )
    except ImportError as error:
        raise BadFileError(
            "PostgreSQL needs its driver. In the clone, run: pip install '.[postgres]'"
        ) from error
    event.listen(engine, "connect", _prepare)
    return engine


def in_use(engine: Engine) -> bool:
    """Whether a server is connected, as a running one always is."""
    with engine.connect() as db:
        return bool(db.scalar(_OTHERS, _ALWAYS))


def searchable(document: ColumnElement[Any]) -> ColumnElement[Any]:
    """PostgreSQL stores JSON with a NUL or a lone surrogate in it, but then refuses to look inside."""
    return cast(func.regexp_replace(cast(document, Text), _UNREADABLE, r"\\ufffd", "g"), JSON)


def _prepare(connection: Any, _: object) -> None:
    from psycopg.adapt import Dumper

    class WithoutNul(Dumper):
        """Text can't hold a NUL here. An id with one must find nothing, as in SQLite, and not fail."""

        def dump(self, value: str) -> bytes:
            return value.replace("\0", "\N{REPLACEMENT CHARACTER}").encode()

    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        connection.close()
        raise BadFileError(
            "The database’s encoding is {encoding}, which can't hold every name. Create it as UTF8.",
            encoding=encoding,
        )
    connection.adapters.register_dumper(str, WithoutNul)
