"""Where SQLite and PostgreSQL differ: how each is opened, and what its errors mean."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path
from typing import Any

import asyncpg
from sqlalchemy import URL, event
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from runtime.file_modes import keep_to_owner
from store.errors import ArchiveUnavailable, CannotOpen
from store.sql import postgresql
from store.sql.address import SqlAddress

_SQLITE_LOCK_PATIENCE_S = 10.0
ERRORS = (
    SQLAlchemyError,
    OSError,
    sqlite3.Error,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.TargetServerAttributeNotMatched,
)
# These errors are mistakes in the settings, which waiting would not mend.
_MISTAKES = (
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
    asyncpg.ClientConfigurationError,
)
_SQLITE_MISTAKES = ("SQLITE_CANTOPEN", "SQLITE_NOTADB")
_MISTAKEN_STATES = ("42501", "3F000")  # no privilege, and no such schema


def create_sqlite_file(address: SqlAddress) -> None:
    """Creates the file if need be, in WAL mode, where readers and the writer do not wait for each other."""
    path = address.sqlite_path
    assert path is not None
    try:
        if not path.exists():
            path.touch(0o600)
        _use_wal(path)
    except OSError as error:
        raise CannotOpen(error.strerror) from None
    except sqlite3.Error as error:
        raise ArchiveUnavailable(f"{address.name}: {error}") from error


def keep_sqlite_to_owner(path: Path) -> None:
    """SQLite gives the files that it makes later the mode of the database."""
    if path.is_file():
        keep_to_owner(Path(f"{path.resolve()}{suffix}") for suffix in ("", "-wal", "-shm", "-journal"))


def _use_wal(path: Path) -> None:
    """Sets WAL mode. It retries, since SQLite refuses one of two processes that ask at the same time."""
    deadline_s = time.monotonic() + _SQLITE_LOCK_PATIENCE_S
    while True:
        try:
            with closing(sqlite3.connect(path, timeout=_SQLITE_LOCK_PATIENCE_S)) as connection:
                connection.execute("PRAGMA journal_mode = WAL")
            return
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline_s:
                raise
            time.sleep(0.02)


def words_for(error: BaseException) -> str:
    if (
        isinstance(error, asyncpg.TargetServerAttributeNotMatched)
        or getattr(error, "sqlstate", None) == postgresql.READ_ONLY_STATE
    ):
        return "it is a standby, or read-only"
    return str(error).partition("\n")[0] or type(error).__name__


def is_a_mistake(error: BaseException | None) -> bool:
    if error is None:
        return False
    return (
        isinstance(error, _MISTAKES)
        or getattr(error, "sqlite_errorname", None) in _SQLITE_MISTAKES
        or getattr(error, "sqlstate", None) in _MISTAKEN_STATES
        or is_a_mistake(error.__cause__)
    )


def engine_for(address: SqlAddress, connections: int) -> AsyncEngine:
    options: dict[str, Any] = {"pool_size": connections, "max_overflow": 0, "hide_parameters": True}
    if address.sqlite_path is None:
        return postgresql.engine_for(address.postgresql_url, **options)
    url = URL.create(
        "sqlite+aiosqlite", database=address.sqlite_path.as_uri(), query={"uri": "1", "mode": "rw"}
    )
    engine = create_async_engine(url, connect_args={"timeout": _SQLITE_LOCK_PATIENCE_S}, **options)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # A commit must be on disk, because its game then leaves Redis. A deleted player's name must not stay
        # in a free page.
        for setting in ("synchronous = FULL", "fullfsync = ON", "secure_delete = ON", "cache_size = -16000"):
            connection.execute(f"PRAGMA {setting}")

    return engine
