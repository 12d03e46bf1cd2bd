"""What is particular to PostgreSQL. Its driver is an optional extra, imported only for such a URL."""

import re
from contextlib import suppress
from typing import Any

from sqlalchemy import JSON, ColumnElement, Engine, Text, cast, create_engine, event, func, text

from formulade.errors import BadFileError

PATIENCE_SECONDS = 2
"""For a lock, and for a free connection."""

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

_URL = re.compile(r"postgres(ql)?://([^@/]*@)?[^@?]*(\?.*)?")


def _parameters(address: str) -> dict[str, Any]:
    """As libpq reads them. Its own complaint is not passed on, since it may quote the password."""
    try:
        from psycopg import ProgrammingError
        from psycopg.conninfo import conninfo_to_dict
    except ImportError as error:
        raise BadFileError(
            "PostgreSQL needs its driver. In the clone, run: pip install '.[postgres]'"
        ) from error
    with suppress(ProgrammingError, UnicodeError):
        parameters = conninfo_to_dict(address)
        # A stray @ or / would make part of the password the host or the port, which errors name.
        if _URL.fullmatch(address) and re.fullmatch("[0-9,]*", str(parameters.get("port", ""))):
            return parameters
    raise BadFileError(
        "Write the database as postgresql://user:password@host:port/name, with any other @ as %40."
    )


def without_secrets(address: str) -> str:
    parameters = _parameters(address)
    shown = (f"{key}={parameters[key]}" for key in ("service", "host", "port", "dbname") if key in parameters)
    return f"PostgreSQL ({' '.join(shown)})"


def connect(address: str) -> Engine:
    parameters = {**_DEFAULTS, **_parameters(address), **_ALWAYS}
    engine = create_engine(
        "postgresql+psycopg://",
        connect_args=parameters,
        # A writer that has waited for a lock must see what was stored meanwhile, whatever the default.
        isolation_level="READ COMMITTED",
        pool_size=10,
        max_overflow=10,
        pool_timeout=PATIENCE_SECONDS,
        pool_pre_ping=True,
        hide_parameters=True,
    )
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
    connection.execute(f"SET lock_timeout = '{PATIENCE_SECONDS}s'")
    connection.commit()
