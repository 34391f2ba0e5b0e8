"""One pipelined connection to one Redis.

Whatever is called while a batch is away goes out together as the next batch: one write, one fsync and
one WAIT serve them all. A failed batch is never sent again, since it may have run.
"""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import structlog
from hiredis import pack_command
from prometheus_client import Counter, Histogram
from redis.asyncio.connection import AbstractConnection
from redis.exceptions import NoScriptError, RedisError, ResponseError

from store.errors import Unavailable
from store.scripts import SOURCES
from store.tasks import Tasks

REPLY_TIMEOUT_S = 2.0
REPLICA_TIMEOUT_MS = 500
RECONNECT_DELAY_S = 0.1
MAX_BATCH = 1_000
MAX_BACKLOG = 100_000

BATCH_SECONDS = Histogram(
    "arbiter_redis_batch_seconds",
    "From sending a batch of commands to its last reply",
    buckets=(0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2),
)
ERRORS = Counter("arbiter_redis_errors_total", "Failures of Redis, by kind", ["kind"])
LOST_CONNECTIONS, REFUSED_COMMANDS, UNCONFIRMED_BATCHES = (
    ERRORS.labels(kind) for kind in ("connection", "command", "replica")
)

Argument = bytes | str | int | float
Reply = asyncio.Future[Any]
_Call = tuple[tuple[Argument, ...], Reply, str | None]
log = structlog.get_logger()


class Link:
    def __init__(self, name: str, connect: Callable[[], AbstractConnection]) -> None:
        self.name = name
        self.failure: str | None = None  # while set, calls fail at once
        self.needs_replica = False
        self._connect = connect
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Call] = []
        self._sent: list[_Call] = []
        self._has_calls = asyncio.Event()
        self._last_refusal = ""
        self._tasks = Tasks()
        self._tasks.spawn(self._serve())

    def call(self, command: tuple[Argument, ...], barrier_key: str | None = None) -> Reply:
        """With a barrier key, which must live on this Redis, the reply waits for a replica."""
        reply = self._loop.create_future()
        if self.failure is not None or len(self._waiting) >= MAX_BACKLOG:
            reply.set_exception(Unavailable(self.failure or f"{self.name}: too many commands are waiting"))
        else:
            self._waiting.append((command, reply, barrier_key))
            self._has_calls.set()
        return reply

    async def close(self) -> None:
        self.failure = f"{self.name}: closed"
        await self._tasks.stop()
        _fail(self._sent + self._waiting, self.failure)

    async def _serve(self) -> None:
        while True:
            connection, answered = self._connect(), False
            try:
                async with asyncio.timeout(REPLY_TIMEOUT_S):
                    await connection.send_command("PING")
                    await connection.read_response()
                answered, self.failure = True, None
                await self._pump(connection)
            except (RedisError, OSError) as error:
                cause = f"{self.name}: {str(error) or 'no reply'}"
                _fail(self._sent, cause)
                if self.failure is None:
                    LOST_CONNECTIONS.inc()
                # A connection that was merely cut gets one quiet attempt before callers are turned away.
                if not answered or isinstance(error, TimeoutError):
                    self._lost(cause)
                    await asyncio.sleep(RECONNECT_DELAY_S)
            finally:
                await connection.disconnect(nowait=True)

    def _lost(self, cause: str) -> None:
        self.failure = cause
        _fail(self._waiting, cause)
        self._waiting = []

    async def _pump(self, connection: AbstractConnection) -> None:
        while True:
            if not self._waiting:
                self._has_calls.clear()
                await self._has_calls.wait()
                await connection.can_read()  # raises if Redis hung up meanwhile, before anything is at stake
            self._sent, self._waiting = self._waiting[:MAX_BATCH], self._waiting[MAX_BATCH:]
            started_s = time.monotonic()
            async with asyncio.timeout(REPLY_TIMEOUT_S):
                await self._exchange(connection, self._sent)
            self._sent = []
            BATCH_SECONDS.observe(time.monotonic() - started_s)

    async def _exchange(self, connection: AbstractConnection, batch: list[_Call]) -> None:
        packed = [pack_command(call[0]) for call in batch]  # type: ignore[arg-type]
        barrier_key = next((call[2] for call in batch if call[2]), None) if self.needs_replica else None
        if barrier_key:
            # WAIT covers only this connection's writes, and a repeated command may have written nothing.
            packed.append(pack_command(("SET", barrier_key, 1, "PX", 1_000)))  # type: ignore[arg-type]
            packed.append(pack_command(("WAIT", 1, REPLICA_TIMEOUT_MS)))  # type: ignore[arg-type]
        await connection.send_packed_command(b"".join(packed), check_health=False)

        unconfirmed = []
        for command, reply, durable in batch:
            try:
                value = await connection.read_response()
            except NoScriptError:
                source = SOURCES[command[1]]  # type: ignore[index]
                self._waiting.append((("EVAL", source, *command[2:]), reply, durable))
            except ResponseError as error:
                self._refused(reply, error)
            else:
                if durable and barrier_key:
                    unconfirmed.append((reply, value))
                elif not reply.done():
                    reply.set_result(value)
        if barrier_key:
            await self._confirm(connection, unconfirmed)

    async def _confirm(self, connection: AbstractConnection, unconfirmed: list[tuple[Reply, Any]]) -> None:
        confirmed = True
        for _ in ("SET", "WAIT"):
            try:
                confirmed &= bool(await connection.read_response())
            except ResponseError:
                confirmed = False
        if not confirmed:
            UNCONFIRMED_BATCHES.inc()
        for reply, value in unconfirmed:
            if reply.done():
                continue
            if confirmed:
                reply.set_result(value)
            else:
                reply.set_exception(Unavailable(f"{self.name}: no replica confirmed the write"))

    def _refused(self, reply: Reply, error: ResponseError) -> None:
        REFUSED_COMMANDS.inc()
        kind = str(error)[:12]
        if kind != self._last_refusal:  # a full or demoted Redis says the same to every command
            log.warning("redis_refused_command", redis=self.name, cause=str(error)[:300])
        self._last_refusal = kind
        if not reply.done():
            reply.set_exception(Unavailable(f"{self.name}: {error}"))


def _fail(calls: list[_Call], cause: str) -> None:
    for _, reply, _ in calls:
        if not reply.done():
            reply.set_exception(Unavailable(cause))
