"""The connections to the database, and the promise that nobody waits long for a database that is down.

Each call runs as a task of its own, which its caller abandons when the time is up: cancelling a query
takes the database's help. If no call was answered meanwhile, later calls fail at once, until a check passes.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import nullcontext
from importlib import import_module
from typing import Any, TypeVar

import structlog
from prometheus_client import Gauge
from sqlalchemy import delete, false, select
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from store.errors import ArchiveUnavailable, CannotOpen
from store.sql import drivers, migrate, schema
from store.sql.address import SqlAddress

READ_TIMEOUT_S = 1.5
WRITE_TIMEOUT_S = 30.0
CHECK_TIMEOUT_S = 4.0  # enough to connect
CHECK_INTERVAL_S = 1.0
CONNECTIONS = 4
MAX_WAITING = 500
_CLOSE_PATIENCE_S = 0.5

UP = Gauge("arbiter_database_up", "One while this process can use the archive's database")
T = TypeVar("T")
Work = Callable[[AsyncConnection], Awaitable[T]]
log = structlog.get_logger()
# SQLAlchemy's pool logs a traceback for each connection that is lost.
logging.getLogger("sqlalchemy.pool").setLevel(logging.CRITICAL)
logging.getLogger("alembic").setLevel(logging.WARNING)


class Sql:
    """`read` and `write` raise ArchiveUnavailable. Without `may_migrate`, no file or table is made."""

    def __init__(self, address: SqlAddress, *, may_migrate: bool) -> None:
        self.address = address
        self.archive_id: str | None = None
        self.failure: str | None = f"{address.name} is not open"
        self.is_blank = False  # whether the database is known to have none of our tables
        self._may_migrate = may_migrate
        self._write_failure: str | None = None
        self._engine = drivers.engine_for(address, CONNECTIONS)
        self._reader = self._engine.execution_options(isolation_level="AUTOCOMMIT")
        self._calls: set[asyncio.Task[Any]] = set()
        self._answers = 0
        # Writers that wait for a lock leave one connection to read with.
        self._writers = asyncio.Semaphore(CONNECTIONS - 1)
        self._checks: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """Raises CannotOpen for a mistake in the settings. A database that is down is no reason not to play."""
        try:
            await self._check()
        except ArchiveUnavailable as error:
            self._fail(error.cause, is_news=not self.is_blank)
        self._checks = asyncio.create_task(self._keep_checking())

    async def close(self) -> None:
        if self._calls:  # A call that is cancelled half way may not give its connection back.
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
        """Runs the work in one transaction, which is on disk when this returns."""
        self.require_up()
        try:
            done = await self._call(self._engine, work, timeout_s)
        except ArchiveUnavailable as error:
            if error.cause != self._write_failure:  # A full disk says the same to every write.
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
            # A database that has answered others is only busy, and one late call must not shut everybody out.
            kind = _Silent if self._answers == answers_before else ArchiveUnavailable
            raise kind(f"{self.address.name}: no answer in {timeout_s} s")
        try:
            return call.result()
        except drivers.ERRORS as error:
            cause = getattr(error, "orig", None) or error
            raise ArchiveUnavailable(f"{self.address.name}: {drivers.words_for(cause)}") from cause

    def _forget(self, call: "asyncio.Task[Any]") -> None:
        self._calls.discard(call)
        # Asking for the exception keeps asyncio from logging it when the caller has given up.
        if not call.cancelled() and call.exception() is None:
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
            self.archive_id = await self._call(self._reader, self._read_id, CHECK_TIMEOUT_S)
        except ArchiveUnavailable as error:
            if drivers.is_a_mistake(error.__cause__):
                raise CannotOpen(f"cannot use {error}") from None
            raise
        except CannotOpen as error:
            raise CannotOpen(f"cannot use {self.address.name}: {error}") from None
        if self.failure is not None and self._checks is not None:
            log.info("database_back", database=self.address.name)
        self.failure, self.is_blank = None, False
        UP.set(1)

    async def _read_id(self, connection: AsyncConnection) -> str | None:
        if self._may_migrate and self.address.sqlite_path is None:
            # A former primary that has become a standby answers every read, but refuses this empty write.
            await connection.execute(delete(schema.archive).where(false()))
        return await connection.scalar(select(schema.archive))

    async def _prepare(self) -> None:
        path, revision = self.address.sqlite_path, 0
        if path is not None:
            await asyncio.to_thread(drivers.keep_sqlite_to_owner, path)
        if path is not None and self._may_migrate:
            await asyncio.to_thread(drivers.create_sqlite_file, self.address)
        if path is None or path.exists():
            revision = await self._call(
                self._reader, lambda connection: connection.run_sync(migrate.revision_of), CHECK_TIMEOUT_S
            )
        if revision != migrate.NEWEST and self._may_migrate:
            # The slow import runs in a thread, because games may be going on by now.
            await asyncio.to_thread(import_module, "alembic.command")
            await self._call(self._engine, lambda connection: connection.run_sync(migrate.migrate), None)
        elif revision != migrate.NEWEST:
            self.is_blank = revision == 0
            state = (
                "holds no archive: check --database-url"
                if self.is_blank
                else "has older tables: `arbiter archive` updates them"
            )
            raise ArchiveUnavailable(f"{self.address.name} {state}")

    def _fail(self, cause: str, *, is_news: bool = False) -> None:
        if is_news or self.failure is None:
            log.warning("database_lost", cause=cause)
        self.failure = cause
        UP.set(0)


class _Silent(ArchiveUnavailable):
    """The database answered nobody while a call waited."""
