"""One pipelined connection to one Redis.

Commands that come while a batch awaits its replies go out together as the next batch: one write, one fsync
and one WAIT serve them all. A failed batch is never sent again, since it may have run.

A barrier ends a batch that must reach a replica. It is a write to a key of no other use, followed by WAIT.
"""

import asyncio
import time
from collections.abc import Callable
from typing import Any

import structlog
from hiredis import pack_command
from prometheus_client import Counter
from redis.exceptions import AskError, NoScriptError, RedisError, ResponseError, TryAgainError

from runtime.errors import Unavailable
from runtime.meters import LoopHistogram
from runtime.tasks import Tasks
from store.transport.connection import NOT_ENOUGH_DATA, Connection
from store.transport.conversation import Conversation, Talk
from store.transport.scripts import SOURCES
from store.transport.timeouts import AttentiveTimeout

REPLY_TIMEOUT_S = 2.0
REPLICA_TIMEOUT_MS = 500
RECONNECT_DELAY_S = 0.1
_WATCH_INTERVAL_S = 0.25
MAX_BATCH = 1_000
MAX_BACKLOG = 100_000
# uvloop raises RuntimeError for a write after a reset.
CONNECTION_ERRORS = (RedisError, OSError, RuntimeError)
_IS_A_CLUSTER = "it is a node of a Cluster: start --redis-url with redis+cluster://"
WAIT_ADVICE = (
    "Allow WAIT, or add the option wait_for_replica=false to --redis-url, "
    "with which a failover can lose acknowledged moves"
)

BATCH_SECONDS = LoopHistogram(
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
Command = tuple[Argument, ...]
Redirection = AskError | TryAgainError  # MovedError is an AskError
# Takes over a command that was redirected, with its barrier key and the reply that its caller awaits.
OnRedirect = Callable[[Redirection, Command, str | None, Reply], None]
_Call = tuple[bytes, Reply, str | None, Command]
pack: Callable[[Command], bytes] = pack_command  # type: ignore[assignment]
_ASKING = pack(("ASKING",))
log = structlog.get_logger()


class _Attempt(asyncio.Future[Any]):
    """The reply to a command whose caller follows redirections itself."""


class Link:
    def __init__(
        self, name: str, connect: Callable[[], Connection], on_redirect: OnRedirect | None = None
    ) -> None:
        self.name = name
        self.failure: str | None = None  # While this is set, calls fail at once.
        self.needs_replica = False
        self.spare_barrier_keys: list[str] = []  # used when a batch's barrier key is being migrated
        self._on_redirect = on_redirect  # None outside a Cluster
        self._connect = connect
        self._loop = asyncio.get_running_loop()
        self._waiting: list[_Call] = []
        self._sent: list[_Call] = []
        self._sent_s = 0.0
        self._idle: Conversation | None = None  # the conversation, while it has nothing to send
        self._answered: asyncio.Future[None] | None = None  # exists while a sent batch is being timed
        self._last_refusal = ""
        self._replica_is_late = False
        self._barrier_failure = ""
        self._should_reconnect = False
        self._tasks = Tasks()
        self._tasks.spawn(self._serve())

    def call(self, command: Command, barrier_key: str | None = None) -> Reply:
        """Queues a command. With a barrier key, which must be on this Redis, its reply awaits a replica."""
        return self._queue(command, barrier_key, self._loop.create_future())

    def attempt(self, command: Command, barrier_key: str | None, *, asking: bool) -> Reply:
        """Works like `call`, but returns a redirection as the result. Set `asking` after an ASK."""
        if asking:
            self.call(("ASKING",)).cancel()  # The command is still sent, and only its reply is dropped.
        return self._queue(command, barrier_key, _Attempt())

    def _queue(self, command: Command, barrier_key: str | None, reply: Reply) -> Reply:
        if self.failure is not None or len(self._waiting) >= MAX_BACKLOG:
            reply.set_exception(Unavailable(self.failure or f"{self.name}: too many commands are waiting"))
        else:
            # Packing here lets text that cannot be encoded fail its own caller and not the batch.
            self._waiting.append((pack(command), reply, barrier_key, command))
            if self._idle is not None:
                self._loop.call_soon(self._idle.resume)
                self._idle = None
        return reply

    def reconnect(self) -> None:
        """Has the connection opened again before the next batch, so that no command is lost."""
        self._should_reconnect = True

    async def close(self) -> None:
        self.failure = f"{self.name}: closed"
        await self._tasks.stop()
        _fail(self._sent + self._waiting, self.failure)

    async def _serve(self) -> None:
        while True:
            connection, answered, began_s = self._connect(), False, time.monotonic()
            try:
                async with AttentiveTimeout(REPLY_TIMEOUT_S):
                    conversation = Conversation(*await connection.hand_over())
                answered, self.failure = True, None
                await self._watch_over(conversation)
            except Exception as error:
                if not isinstance(error, CONNECTION_ERRORS):
                    log.exception("redis_link_failed", redis=self.name)
                cause = f"{self.name}: {str(error) or 'no reply'}"
                _fail(self._sent, cause)
                self._sent = []
                if self.failure is None:
                    LOST_CONNECTIONS.inc()
                # A connection that was merely cut is opened again once, before any waiting caller is failed.
                if not answered or isinstance(error, TimeoutError):
                    self._lost(cause)
                    await asyncio.sleep(RECONNECT_DELAY_S)
                elif not self._waiting and time.monotonic() - began_s < RECONNECT_DELAY_S:
                    # A peer that hangs up after every PING must not make us spin.
                    await asyncio.sleep(RECONNECT_DELAY_S)
            finally:
                await connection.disconnect(nowait=True)

    def _lost(self, cause: str) -> None:
        self.failure = cause
        _fail(self._waiting, cause)
        self._waiting = []

    async def _watch_over(self, conversation: Conversation) -> None:
        """Runs the conversation, and raises the error that ends it.

        A timer for each batch is costly, so a batch is timed only if a periodic look finds it unanswered.
        """
        conversation.begin(self._pump(conversation))
        try:
            while not conversation.ended.done():
                began_s = time.monotonic()
                await asyncio.wait([conversation.ended], timeout=_WATCH_INTERVAL_S)
                if self._sent:
                    self._answered = self._loop.create_future()
                    was_held_up = time.monotonic() - began_s > 1.2 * _WATCH_INTERVAL_S
                    waited_s = 0 if was_held_up else time.monotonic() - self._sent_s
                    async with AttentiveTimeout(REPLY_TIMEOUT_S - waited_s):
                        either: list[Reply] = [conversation.ended, self._answered]
                        await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
        finally:
            conversation.end()
            self._idle = self._answered = None
        if error := conversation.ended.result():
            raise error

    def _pump(self, conversation: Conversation) -> Talk[None]:
        while True:
            while not self._waiting:
                self._idle = conversation
                yield
            if self._should_reconnect:
                self._should_reconnect = False
                return
            if len(self._waiting) <= MAX_BATCH:
                self._sent, self._waiting = self._waiting, []
            else:
                # ASKING applies to the next command, so the two stay in one batch.
                size = MAX_BATCH + (self._waiting[MAX_BATCH - 1][0] == _ASKING)
                self._sent, self._waiting = self._waiting[:size], self._waiting[size:]
            self._sent_s = time.monotonic()
            yield from self._exchange(conversation, self._sent)
            self._sent = []
            BATCH_SECONDS.observe(time.monotonic() - self._sent_s)
            if self._answered is not None:
                self._answered.set_result(None)
                self._answered = None

    def _exchange(self, conversation: Conversation, batch: list[_Call]) -> Talk[None]:
        barrier_key = next((call[2] for call in batch if call[2]), None) if self.needs_replica else None
        if barrier_key and self._replica_is_late:
            conversation.write(_barrier(barrier_key))
            yield from self._read_barrier(conversation)
            if self._replica_is_late:
                # Writes that no replica could confirm are not sent, since a failover would take them back.
                # That stops the heartbeats too, so this time counts as an outage.
                _fail([call for call in batch if call[2]], f"{self.name}: {self._barrier_failure}")
                batch, barrier_key = [call for call in batch if not call[2]], None
        packed = [call[0] for call in batch]
        if barrier_key:
            packed.append(_barrier(barrier_key))
        conversation.write(b"".join(packed))

        unconfirmed = []
        for call in batch:
            while (value := conversation.next_reply()) is NOT_ENOUGH_DATA:
                yield
            if isinstance(value, Exception):
                self._on_error(call, value)
            elif barrier_key and call[2]:
                unconfirmed.append((call[1], value))
            elif not call[1].done():
                call[1].set_result(value)
        if barrier_key:
            self._release(unconfirmed, confirmed=(yield from self._read_barrier(conversation)))

    def _read_barrier(self, conversation: Conversation) -> Talk[bool]:
        """Returns whether a replica has all that was sent. If not, `_barrier_failure` says why."""
        written, replicas = yield from _read_two(conversation)
        # A node that is importing its first partition has no key to spare, so its WAIT covers only what the
        # batch itself wrote.
        for key in self.spare_barrier_keys:
            if not isinstance(written, Redirection):
                break
            conversation.write(_barrier(key))
            written, replicas = yield from _read_two(conversation)
        self._replica_is_late = replicas == 0 or isinstance(replicas, ResponseError)
        if isinstance(written, ResponseError) and not isinstance(written, Redirection):
            self._barrier_failure = str(written)
        elif isinstance(replicas, ResponseError):
            self._barrier_failure = f"it refuses WAIT ({str(replicas)[:120].strip()}). {WAIT_ADVICE}"
            self._log_refusal(replicas, self._barrier_failure)
        elif replicas == 0:
            self._barrier_failure = "no replica confirms writes"
        else:
            return True
        UNCONFIRMED_BATCHES.inc()
        return False

    def _release(self, held: list[tuple[Reply, Any]], *, confirmed: bool) -> None:
        for reply, value in held:
            if reply.done():
                continue
            if confirmed:
                reply.set_result(value)
            else:
                reply.set_exception(Unavailable(f"{self.name}: {self._barrier_failure}"))

    def _on_error(self, call: _Call, error: Exception) -> None:
        _, reply, barrier_key, command = call
        if isinstance(error, NoScriptError):
            command = with_source(command)
            self._waiting.append((pack(command), reply, barrier_key, command))
        elif isinstance(error, Redirection) and isinstance(reply, _Attempt):
            if not reply.done():
                reply.set_result(error)
        elif isinstance(error, Redirection) and self._on_redirect is not None:
            self._on_redirect(error, command, barrier_key, reply)
        elif isinstance(error, ResponseError):
            self._refused(reply, error)
        else:
            raise error  # This error concerns the whole connection, as when Redis is still loading.

    def _refused(self, reply: Reply, error: ResponseError) -> None:
        REFUSED_COMMANDS.inc()
        cause = _IS_A_CLUSTER if isinstance(error, Redirection) else str(error)
        self._log_refusal(error, cause)
        if not reply.done():
            reply.set_exception(Unavailable(f"{self.name}: {cause}"))

    def _log_refusal(self, error: Exception, cause: str) -> None:
        kind = str(error)[:12] if type(error) is ResponseError else type(error).__name__
        if kind != self._last_refusal:  # A full or demoted Redis says the same to every command.
            log.warning("redis_refused_command", redis=self.name, kind=kind, cause=cause[:400])
        self._last_refusal = kind


def with_source(command: Command) -> Command:
    """Turns EVALSHA into EVAL, for a Redis that may not know the script."""
    if command[0] != b"EVALSHA":
        return command
    return ("EVAL", SOURCES[command[1]], *command[2:])  # type: ignore[index]


def _barrier(key: str) -> bytes:
    """Returns a write and a WAIT.

    The write is needed because WAIT covers only this connection's writes, and a repeated command may have
    written nothing.
    """
    return pack(("SET", key, 1, "PX", 1_000)) + pack(("WAIT", 1, REPLICA_TIMEOUT_MS))


def _read_two(conversation: Conversation) -> Talk[list[Any]]:
    replies = [(yield from conversation.reply()), (yield from conversation.reply())]
    for reply in replies:
        if isinstance(reply, Exception) and not isinstance(reply, ResponseError):
            raise reply  # This error concerns the whole connection.
    return replies


def _fail(calls: list[_Call], cause: str) -> None:
    for _, reply, _, _ in calls:
        if not reply.done():
            reply.set_exception(Unavailable(cause))
