"""A game's events as server-sent events. Each has its cursor as its id, so EventSource resumes by itself."""

import asyncio
import contextlib
from collections.abc import Iterator

import msgspec
from aiohttp import web

from games.errors import NoSuchGame, Refusal
from games.event_types import Event
from games.game import Game
from services.live.backlog import backlog_of
from services.live.inbox import Inbox, reason_to_leave
from services.live.mailbox import Mailbox
from services.routing.calls import Call
from services.routing.streams import streaming
from services.v1.grounds import fields_of
from store.fleet.presence import SOCKET_PATIENCE_MS
from store.players.records import PlayerNotice

KEEP_ALIVE_S = 10


async def backlog_for(call: Call, game: Game, since: str | None) -> list[Event]:
    """Returns the events that the caller has missed, with only the chat and the names that they may see."""
    events = await backlog_of(game, since, call.node.store.time, call.viewer_id)
    return [call.as_shown(event) for event in events]


async def stream_events(call: Call, since: str | None) -> web.StreamResponse:
    node, mailbox = call.node, Mailbox()
    with (
        node.connected(call.viewer_id, call.address, SOCKET_PATIENCE_MS),
        await call.watch(mailbox.deliver, mailbox.has_mail.set, since) as watch,
        dismissals(call, mailbox.has_mail) as refusals,
    ):
        backlog = await backlog_for(call, watch.game, since)
        async with streaming(call.request, "text/event-stream") as stream:
            await stream.write(
                b"".join(framed(event.cursor, msgspec.json.encode(event)) for event in backlog) or b":\n\n"
            )
            while not (node.held_requests.released or mailbox.overflowed or call.token_has_expired):
                await node.held_requests.wait(
                    mailbox.has_mail, 0 if refusals or not watch.is_open else KEEP_ALIVE_S
                )
                news = b"".join(framed(packet.event.cursor, packet.json) for packet in mailbox.take())
                await stream.write(news or b":\n\n")
                if not watch.is_open:
                    refusals.append(NoSuchGame(call.game_id))
                if refusals:
                    await stream.write(framed_refusal(refusals[0]))
                    break
    return stream.response


@contextlib.contextmanager
def dismissals(call: Call, wake: asyncio.Event) -> Iterator[list[Refusal]]:
    """Yields a list that gets a refusal once the caller is banned or their token ends. `wake` is then set."""
    refusals: list[Refusal] = []

    def heed(notice: PlayerNotice) -> None:
        if refusal := reason_to_leave(notice):
            refusals.append(refusal)
            wake.set()

    node = call.node
    with contextlib.ExitStack() as stack:
        if call.identity is not None:
            stack.callback(Inbox(node.inbox_parts, call.identity.player, None, heed).close)
        yield refusals


def framed_refusal(refusal: Refusal) -> bytes:
    """Returns a stream's last event. It is named `error`, so that no listener takes it for a game's event."""
    error = {"type": "error", **fields_of(refusal)}
    return b"event: error\ndata: %b\n\n" % msgspec.json.encode(error)


def framed(cursor: str, json: bytes) -> bytes:
    return b"id: %b\ndata: %b\n\n" % (cursor.encode(), json)
