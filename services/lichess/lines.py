"""A stream of JSON lines. When it has been quiet for a while, a blank line keeps it alive."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import Awaitable, Callable, Coroutine

import msgspec
from aiohttp import web
from msgspec import Struct, json

from runtime.errors import Unavailable
from services.lichess.routing import Call
from services.lichess.shapes import Json
from services.live.inbox import Inbox, reason_to_leave
from services.live.mailbox import MAX_UNREAD_PACKETS
from services.routing.streams import streaming
from store.keys import partition_of
from store.players.records import PlayerNotice

NDJSON = "application/x-ndjson"
KEEP_ALIVE_S = 5.0  # Some clients give up after 9 s of silence.
_OPENED = "stream_opened"

# A stream calls its chores whenever it wakes. They return the seconds within which to call them again.
Chores = Callable[[], Awaitable[float]]


class Opening(Struct, frozen=True):
    """What a new stream tells the player's other streams, on whichever service they are."""

    subject: tuple[str, str]  # the game's id and the User-Agent; both are empty for the event stream
    order: tuple[int, str]  # when the stream was opened, and a random tie-break
    term: str  # the term of the service that holds the stream


def opening_in(notice: PlayerNotice) -> Opening | None:
    return json.decode(notice.subject, type=Opening) if notice.kind == _OPENED else None


class Lines:
    """Writes a stream. `end` tells the client that there is no more, and `cut` makes it reconnect."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._unwritten: list[bytes] = []
        self._wake = asyncio.Event()
        self._has_ended = self._is_cut = False
        self._opening: Opening | None = None

    def send(self, line: Json) -> None:
        self._is_cut |= len(self._unwritten) > 2 * MAX_UNREAD_PACKETS
        if not (self._has_ended or self._is_cut):
            self._unwritten.append(msgspec.json.encode(line) + b"\n")
        self.wake()

    def wake(self) -> None:
        self._wake.set()

    def end(self) -> None:
        self._has_ended = True
        self.wake()

    def cut(self) -> None:
        self._is_cut = True
        self.wake()

    async def replace_earlier(self, game_id: str = "", user_agent: str = "") -> None:
        """Ends the player's earlier stream of the same subject, which keeps a bot from playing twice."""
        store, player_id = self._call.node.store, self._call.player_id
        term = store.heartbeats.of(partition_of(player_id)).term
        self._opening = Opening((game_id, user_agent), (self._call.now_ms, secrets.token_hex(4)), term)
        with contextlib.suppress(Unavailable):
            await store.players.notify(
                player_id, PlayerNotice(_OPENED, msgspec.json.encode(self._opening).decode())
            )

    def on_notice(self, notice: PlayerNotice) -> None:
        mine, other, refusal = self._opening, opening_in(notice), reason_to_leave(notice)
        if refusal and refusal.code == "banned":
            self.send({"type": "error", "error": refusal.detail})
        if refusal or (mine and other and other.subject == mine.subject and other.order > mine.order):
            self.end()

    def until_dismissed(self) -> contextlib.AbstractContextManager[object]:
        """Returns a context that ends the stream if the caller is banned or deleted, or their token ends."""
        node, identity = self._call.node, self._call.identity
        if identity is None:
            return contextlib.nullcontext()
        return contextlib.closing(Inbox(node.inbox_parts, identity.player, None, self.on_notice))

    async def serve(self, chores: Chores | None = None) -> web.StreamResponse:
        node = self._call.node
        async with streaming(self._call.request, NDJSON) as stream:
            keep_alive_at_s = 0.0
            while True:
                self._wake.clear()
                wait_s = await chores() if chores and not self._has_ended else KEEP_ALIVE_S
                must_leave = self._is_cut or node.held_requests.released or self._call.token_has_expired
                if must_leave and not self._has_ended:
                    raise ConnectionAbortedError
                if self._unwritten or time.monotonic() >= keep_alive_at_s:
                    data, self._unwritten = b"".join(self._unwritten) or b"\n", []
                    await stream.write(data)
                    keep_alive_at_s = time.monotonic() + KEEP_ALIVE_S
                if self._has_ended and not self._unwritten:
                    break
                await node.held_requests.wait(self._wake, min(wait_s, keep_alive_at_s - time.monotonic()))
        return stream.response

    async def serve_during(self, work: Coroutine[object, object, None]) -> web.StreamResponse:
        """Serves the stream until `work` ends, and cuts it if that fails. A hang-up cancels `work`."""
        task = self._call.node.store.tasks.spawn(work)
        task.add_done_callback(lambda _: self.cut() if task.cancelled() or task.exception() else self.end())
        try:
            return await self.serve()
        finally:
            task.cancel()
