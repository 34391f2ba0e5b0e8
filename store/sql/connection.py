"""The connections to the database, and the promise that nobody waits long for a database that is down.

Each call runs as a task of its own, which its caller abandons when the time is up: cancelling a query
takes the database's help. If nobody got an answer meanwhile, calls then fail at once, until a check gets one.
"""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing, nullcontext
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar

import asyncpg
import structlog
from prometheus_client import Gauge
from sqlalchemy import URL, event, select
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from store.errors import ArchiveUnavailable, CannotOpen
from store.sql import migrate, schema
from store.sql.address import SqlAddress

READ_TIMEOUT_S = 1.5
WRITE_TIMEOUT_S = 30.0
CHECK_TIMEOUT_S = 4.0  # enough to connect
CHECK_INTERVAL_S = 1.0
CONNECTIONS = 4
MAX_WAITING = 500
_CLOSE_PATIENCE_S = 0.5
_SQLITE_LOCK_PATIENCE_S = 10.0
_DRIVER_ERRORS = (SQLAlchemyError, OSError, sqlite3.Error, asyncpg.PostgresError, asyncpg.InterfaceError)
# asyncpg passes an option that it does not know to the server, as a setting.
_BAD_OPTIONS = (
    asyncpg.UndefinedObjectError,
    asyncpg.CantChangeRuntimeParamError,
    asyncpg.InvalidParameterValueError,
    asyncpg.PostgresSyntaxError,
)
# Waiting would not mend these.
_MISTAKES = (
    asyncpg.InvalidAuthorizationSpecificationError,
    asyncpg.InvalidCatalogNameError,
    asyncpg.ClientConfigurationError,
)
_SQLITE_MISTAKES = ("SQLITE_CANTOPEN", "SQLITE_NOTADB")
_MISTAKEN_STATES = ("42501", "3F000")  # no privilege, and no such schema

UP = Gauge("arbiter_database_up", "One while this process can read the archive's database")
T = TypeVar("T")
Work = Callable[[AsyncConnection], Awaitable[T]]
log = structlog.get_logger()
logging.getLogger("sqlalchemy.pool").setLevel(
    logging.CRITICAL
)  # a traceback for each connection that is lost
logging.getLogger("alembic").setLevel(logging.WARNING)


class Sql:
    """`read` and `write` raise ArchiveUnavailable. Without `may_migrate`, no file or table is made."""

    def __init__(self, address: SqlAddress, *, may_migrate: bool) -> None:
        self.address = address
        self.archive_id: str | None = None
        self.failure: str | None = f"{address.name} is not open"
        self.is_blank = False  # it is known to have none of our tables
        self._may_migrate = may_migrate
        self._write_failure: str | None = None
        self._engine = _engine_for(address)
        self._reader = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        self._calls: set[asyncio.Task[Any]] = set()
        self._answers = 0
        self._writers = asyncio.Semaphore(
            CONNECTIONS - 1
        )  # those that wait for a lock leave one to read with
        self._checks: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Raises CannotOpen for a mistake in the settings. A database that is down is no reason not to play."""
        try:
            await self._check()
        except ArchiveUnavailable as error:
            self._fail(error.cause, is_news=not self.is_blank)
        self._checks = asyncio.create_task(self._keep_checking())

    async def close(self) -> None:
        if self._calls:  # one that is cancelled half way may not give its connection back
            await asyncio.wait(self._calls, timeout=_CLOSE_PATIENCE_S)
        running = {*self._calls, *filter(None, [self._checks])}
        for task in running:
            task.cancel()
        if running:
            await asyncio.wait(running, timeout=_CLOSE_PATIENCE_S)
        await asyncio.wait([asyncio.create_task(self._engine.dispose())], timeout=_CLOSE_PATIENCE_S)

    def require_up(self) -> None:
        if self.failure is not None:
            raise ArchiveUnavailable(self.failure)

    async def read(self, work: Work[T], timeout_s: float = READ_TIMEOUT_S) -> T:
        self.require_up()
        try:
            return await self._call(self._reader, work, timeout_s)
        except _Silent as error:
            self._fail(error.cause)
            raise

    async def write(self, work: Work[T], timeout_s: float | None = WRITE_TIMEOUT_S) -> T:
        """In one transaction, which is on disk when this returns."""
        self.require_up()
        try:
            done = await self._call(self._engine, work, timeout_s)
        except ArchiveUnavailable as error:
            if error.cause != self._write_failure:  # a full disk says the same to every write
                log.warning("database_refused_write", cause=error.cause)
            self._write_failure = error.cause
            raise
        self._write_failure = None
        return done

    async def _call(self, engine: AsyncEngine, work: Work[T], timeout_s: float | None) -> T:
        async def transact() -> T:
            async with (
                self._writers if engine is self._engine else nullcontext(),
                engine.begin() as connection,
            ):
                return await work(connection)

        if len(self._calls) >= MAX_WAITING:
            raise ArchiveUnavailable(f"{self.address.name}: too many calls are waiting")
        call, answers_before = asyncio.create_task(transact()), self._answers
        self._calls.add(call)
        call.add_done_callback(self._forget)
        try:
            await asyncio.wait([call], timeout=timeout_s)
        finally:
            is_late = call.cancel()
        if is_late or call.cancelled():
            # If it has answered others it is only busy, and one caller's queue must not shut everybody out.
            kind = _Silent if self._answers == answers_before else ArchiveUnavailable
            raise kind(f"{self.address.name}: no answer in {timeout_s} s")
        try:
            return call.result()
        except _DRIVER_ERRORS as error:
            cause = getattr(error, "orig", None) or error
            words = str(cause).partition("\n")[0] or type(cause).__name__
            raise ArchiveUnavailable(f"{self.address.name}: {words}") from cause

    def _forget(self, call: "asyncio.Task[Any]") -> None:
        self._calls.discard(call)
        if not call.cancelled() and call.exception() is None:  # asked here, as nobody may be left to hear it
            self._answers += 1

    async def _keep_checking(self) -> None:
        while True:
            await asyncio.sleep(CHECK_INTERVAL_S)
            try:
                await self._check()
            except (ArchiveUnavailable, CannotOpen) as error:
                self._fail(str(error))
            except Exception:
                log.exception("database_check_failed")

    async def _check(self) -> None:
        try:
            if self.failure is not None:
                await self._prepare()
            self.archive_id = await self._call(
                self._reader, lambda connection: connection.scalar(select(schema.archive)), CHECK_TIMEOUT_S
            )
        except ArchiveUnavailable as error:
            if _is_a_mistake(error.__cause__):
                raise CannotOpen(f"cannot use {error}") from None
            raise
        except CannotOpen as error:
            raise CannotOpen(f"cannot use {self.address.name}: {error}") from None
        if self.failure is not None and self._checks is not None:
            log.info("database_back", database=self.address.name)
        self.failure, self.is_blank = None, False
        UP.set(1)

    async def _prepare(self) -> None:
        path, revision = self.address.sqlite_path, 0
        if path is not None and self._may_migrate:
            await asyncio.to_thread(self._create_file)
        if path is None or path.exists():
            revision = await self._call(
                self._reader, lambda connection: connection.run_sync(migrate.revision_of), CHECK_TIMEOUT_S
            )
        if revision != migrate.NEWEST and self._may_migrate:
            await asyncio.to_thread(import_module, "alembic.command")  # games may be going on by now
            await self._call(self._engine, lambda connection: connection.run_sync(migrate.migrate), None)
        elif revision != migrate.NEWEST:
            self.is_blank = revision == 0
            state = (
                "holds no archive" if self.is_blank else "has older tables: `arbiter archive` updates them"
            )
            raise ArchiveUnavailable(f"{self.address.name} {state}")

    def _create_file(self) -> None:
        """In WAL mode, which the file remembers, readers and the one writer do not wait for each other."""
        path = self.address.sqlite_path
        assert path is not None
        try:
            if not path.exists():
                path.touch(0o600)
            _use_wal(path)
        except OSError as error:
            raise CannotOpen(error.strerror) from None
        except sqlite3.Error as error:
            raise ArchiveUnavailable(f"{self.address.name}: {error}") from error

    def _fail(self, cause: str, *, is_news: bool = False) -> None:
        if is_news or self.failure is None:
            log.warning("database_lost", cause=cause)
        self.failure = cause
        UP.set(0)


class _Silent(ArchiveUnavailable):
    pass


def _use_wal(path: Path) -> None:
    """When two processes ask for it together, SQLite refuses one at once, since waiting could deadlock."""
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


def _is_a_mistake(error: BaseException | None) -> bool:
    if error is None:
        return False
    return (
        isinstance(error, _MISTAKES)
        or getattr(error, "sqlite_errorname", None) in _SQLITE_MISTAKES
        or getattr(error, "sqlstate", None) in _MISTAKEN_STATES
        or _is_a_mistake(error.__cause__)
    )


async def _connect(url: str) -> Any:
    """asyncpg reads the URL itself, so that `sslmode`, PGPASSWORD and the like mean what they do in psql."""
    try:
        return await asyncpg.connect(url, server_settings={"application_name": "arbiter"})
    except _BAD_OPTIONS as error:
        raise asyncpg.ClientConfigurationError(f"an option in --database-url is refused: {error}") from None


def _engine_for(address: SqlAddress) -> AsyncEngine:
    options: dict[str, Any] = {"pool_size": CONNECTIONS, "max_overflow": 0, "hide_parameters": True}
    if address.sqlite_path is None:
        return create_async_engine(
            "postgresql+asyncpg://", async_creator=lambda: _connect(address.postgresql_url), **options
        )
    url = URL.create(
        "sqlite+aiosqlite", database=address.sqlite_path.as_uri(), query={"uri": "1", "mode": "rw"}
    )
    engine = create_async_engine(url, connect_args={"timeout": _SQLITE_LOCK_PATIENCE_S}, **options)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        # A game leaves Redis once its commit returns, and a deleted player's name must not stay in a free page.
        for setting in ("synchronous = FULL", "fullfsync = ON", "secure_delete = ON", "cache_size = -16000"):
            connection.execute(f"PRAGMA {setting}")

    return engine
