"""Pub/sub: one subscriber for each primary. It is quick, but may lose messages.

Whatever was published before a subscription is confirmed may be lost, so a listener catches up then.
"""

import asyncio
from typing import Protocol

import structlog
from redis.exceptions import MovedError, ResponseError

from runtime.tasks import Tasks, wait_for_event
from store.transport.address import Endpoint, describe
from store.transport.connection import NOT_ENOUGH_DATA
from store.transport.conversation import Conversation, Talk
from store.transport.database import Database
from store.transport.link import CONNECTION_ERRORS, RECONNECT_DELAY_S, REPLY_TIMEOUT_S, pack
from store.transport.timeouts import AttentiveTimeout

PING_INTERVAL_S = 1.0
log = structlog.get_logger()


class Listener(Protocol):
    def on_message(self, payload: bytes) -> None: ...

    def on_subscribed(self) -> None: ...


class Feed:
    """This process's subscriptions. Each channel has one listener."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._partitions: dict[bytes, int] = {}
        self._subscribers: dict[Endpoint, _Subscriber] = {}

    def subscribe(self, partition: int, channel: str, listener: Listener) -> None:
        name = channel.encode()
        self._partitions[name] = partition
        self._subscriber_of(partition).add(name, listener)

    def unsubscribe(self, channel: str) -> None:
        name = channel.encode()
        self._subscriber_of(self._partitions.pop(name)).remove(name)

    def is_listening(self, partition: int, channel: str) -> bool:
        """Returns whether the channel's messages arrive, as far as this process knows."""
        return self._subscriber_of(partition).is_confirmed(channel.encode())

    async def close(self) -> None:
        for subscriber in self._subscribers.values():
            await subscriber.tasks.stop()

    def _subscriber_of(self, partition: int) -> "_Subscriber":
        endpoint = self._database.primary_of(partition).endpoint
        if endpoint not in self._subscribers:
            self._subscribers[endpoint] = _Subscriber(self._database, endpoint)
        return self._subscribers[endpoint]

    def follow_layout(self) -> None:
        for endpoint, subscriber in list(self._subscribers.items()):
            for name in list(subscriber.listeners):
                home = self._subscriber_of(self._partitions[name])
                if home is not subscriber:
                    home.add(name, subscriber.remove(name))
            if endpoint not in self._database.primaries:
                self._subscribers.pop(endpoint).tasks.cancel()


class _Subscriber:
    def __init__(self, database: Database, endpoint: Endpoint) -> None:
        self.listeners: dict[bytes, Listener] = {}
        self.tasks = Tasks()
        self._outbox: list[tuple[str, bytes]] = []
        self._has_mail = asyncio.Event()
        self._connected = False
        self._heard = asyncio.Event()
        self._unconfirmed: set[bytes] = set()
        self._slot_moved = asyncio.Event()
        self._last_refusal = ""
        self.tasks.spawn(self._serve(database, endpoint))

    def add(self, name: bytes, listener: Listener) -> None:
        self.listeners[name] = listener
        self._unconfirmed.add(name)
        self._post("SSUBSCRIBE", name)

    def remove(self, name: bytes) -> Listener:
        self._post("SUNSUBSCRIBE", name)
        self._unconfirmed.discard(name)
        return self.listeners.pop(name)

    def is_confirmed(self, name: bytes) -> bool:
        return self._connected and name in self.listeners and name not in self._unconfirmed

    def _post(self, verb: str, name: bytes) -> None:
        if self._connected:
            self._outbox.append((verb, name))
            self._has_mail.set()

    async def _serve(self, database: Database, endpoint: Endpoint) -> None:
        while True:
            connection = database.address.connection(endpoint)
            try:
                async with AttentiveTimeout(REPLY_TIMEOUT_S):
                    conversation = Conversation(*await connection.hand_over())
                self._connected, self._outbox = True, [("SSUBSCRIBE", name) for name in self.listeners]
                self._unconfirmed = set(self.listeners)
                async with asyncio.TaskGroup() as group:
                    group.create_task(self._listen(conversation))
                    group.create_task(self._write(conversation))
                    group.create_task(self._watch())
                    group.create_task(self._follow_slots(database))
            except* ResponseError as refusals:
                if (cause := str(refusals.exceptions[0])[:300]) != self._last_refusal:
                    log.warning("redis_refused_subscription", redis=describe(endpoint), cause=cause)
                self._last_refusal = cause
            except* CONNECTION_ERRORS:
                pass  # The primary's own link reports a lost connection.
            except* Exception:
                log.exception("subscriber_failed")
            finally:
                self._connected = False
                await connection.disconnect(nowait=True)
            await asyncio.sleep(RECONNECT_DELAY_S)

    async def _write(self, conversation: Conversation) -> None:
        while True:
            self._has_mail.clear()
            commands, self._outbox = self._outbox or [("PING", b"")], []
            conversation.write(b"".join(map(pack, commands)))
            await wait_for_event(self._has_mail, PING_INTERVAL_S)

    async def _watch(self) -> None:
        """A connection to a dead host reports no error, so this replaces a connection that is silent."""
        while True:
            self._heard.clear()
            async with AttentiveTimeout(PING_INTERVAL_S + REPLY_TIMEOUT_S):
                await self._heard.wait()
            await asyncio.sleep(PING_INTERVAL_S)

    async def _follow_slots(self, database: Database) -> None:
        """Has the layout read again when a slot moves, and subscribes again to the channels that stay."""
        while True:
            await self._slot_moved.wait()
            self._slot_moved.clear()
            database.doubt_layout()
            await asyncio.sleep(RECONNECT_DELAY_S)
            for name in self._unconfirmed:
                self._post("SSUBSCRIBE", name)

    async def _listen(self, conversation: Conversation) -> None:
        conversation.begin(self._read(conversation))
        try:
            if error := await conversation.ended:
                raise error
        finally:
            conversation.end()

    def _read(self, conversation: Conversation) -> Talk[None]:
        while True:
            while (reply := conversation.next_reply()) is not NOT_ENOUGH_DATA:
                if isinstance(reply, list):
                    if (listener := self.listeners.get(reply[1])) is not None:
                        if reply[0] != b"smessage":
                            self._note_subscription(reply[0], reply[1])
                        _tell(listener, reply)
                elif isinstance(reply, MovedError):
                    self._slot_moved.set()
                elif isinstance(reply, Exception):
                    raise reply
            yield
            self._heard.set()

    def _note_subscription(self, kind: bytes, name: bytes) -> None:
        if kind == b"ssubscribe":
            self._unconfirmed.discard(name)
        elif name not in self._unconfirmed:
            # We did not ask to unsubscribe: a node drops the subscribers of a slot that it gives up.
            self._unconfirmed.add(name)
            self._slot_moved.set()


def _tell(listener: Listener, reply: list[bytes]) -> None:
    try:
        if reply[0] == b"smessage":
            listener.on_message(reply[2])
        elif reply[0] == b"ssubscribe":
            listener.on_subscribed()
    except Exception:
        log.exception("listener_failed")
