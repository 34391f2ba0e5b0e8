"""Tournaments: events."""

import asyncio
import contextlib
import time
from collections.abc import Iterator
from typing import Annotated

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from games.view_types import Instant
from runtime.tasks import in_slices
from services.routing.calls import Call
from services.routing.streams import streaming
from services.routing.tournament_calls import get_visible
from services.v1 import wire
from services.v1.routing import Routes
from services.v1.sse import KEEP_ALIVE_S, dismissals, framed, framed_refusal
from services.v1.tournaments.access import PATH
from store.fleet.presence import REQUEST_PATIENCE_MS, SOCKET_PATIENCE_MS
from tournaments.events import event_of, logged_since, snapshot_of
from tournaments.state import NoSuchTournament, Tournament
from tournaments.view_types import TournamentEvent
from tournaments.views import tournament_view

routes = Routes()


class TournamentEventsQuery(wire.Waiting):
    since: Annotated[str, Meta(description="A cursor, or a bare `seq`", examples=["0"])] | None = None


class TournamentEvents(Struct):
    events: list[TournamentEvent]
    now: Instant


@routes("GET", f"{PATH}/events", token="optional", media_type="text/event-stream")
async def get_tournament_events(
    call: Call, query: TournamentEventsQuery
) -> TournamentEvents | web.StreamResponse:
    """Read the events after `since`, or a snapshot where that cannot be done.

    With `wait` this is a long poll, and with `Accept: text/event-stream` a stream of server-sent events.
    With a token, either makes its player present, as an arena needs.
    """
    node, tournament = call.node, await get_visible(call)
    if "text/event-stream" in call.request.headers.get("Accept", ""):
        return await _stream(call, tournament, call.request.headers.get("Last-Event-ID") or query.since)
    events = await _since(call, tournament, query.since, is_following=query.wait > 0)
    deadline_s = time.monotonic() + query.wait
    if query.wait and not events:
        with _watching(call, tournament, REQUEST_PATIENCE_MS) as news:
            while not (events or node.held_requests.released) and time.monotonic() < deadline_s:
                await node.held_requests.wait(news, deadline_s - time.monotonic())
                news.clear()
                events = await _since(call, await get_visible(call), query.since)
    return TournamentEvents(events, node.store.time.now_ms())


async def _stream(call: Call, tournament: Tournament, since: str | None) -> web.StreamResponse:
    node = call.node
    with _watching(call, tournament, SOCKET_PATIENCE_MS) as news, dismissals(call, news) as refusals:
        async with streaming(call.request, "text/event-stream") as stream:
            while not (node.held_requests.released or call.token_has_expired):
                if events := await _since(call, tournament, since):
                    since = events[-1].cursor
                await stream.write(
                    b"".join(framed(one.cursor, msgspec.json.encode(one)) for one in events) or b":\n\n"
                )
                await node.held_requests.wait(news, KEEP_ALIVE_S)
                news.clear()
                try:
                    tournament = tournament if refusals else await get_visible(call)
                except NoSuchTournament as gone:
                    refusals.append(gone)
                if refusals:
                    await stream.write(framed_refusal(refusals[0]))
                    break
    return stream.response


@contextlib.contextmanager
def _watching(call: Call, tournament: Tournament, patience_ms: int) -> Iterator[asyncio.Event]:
    news, hub = asyncio.Event(), call.node.tournament_hub

    def watcher(_: Tournament | None) -> None:
        news.set()

    with call.node.connected(call.viewer_id, call.address, patience_ms):
        hub.add(tournament.id, watcher, call.viewer_id)
        news.set()  # Something may have happened before the watch began.
        try:
            yield news
        finally:
            hub.remove(tournament.id, watcher)


async def _since(
    call: Call, tournament: Tournament, since: str | None, *, is_following: bool = True
) -> list[TournamentEvent]:
    """A read that does not wait gets every event, even while a crowd is watching."""
    missed, hub = logged_since(tournament, since), call.node.tournament_hub
    if missed is not None and not (is_following and hub.wants_snapshot(tournament.id, missed)):
        return await in_slices(missed, lambda logged: event_of(tournament, logged), 100)
    now_ms = call.node.store.time.now_ms()
    return [
        snapshot_of(tournament_view(tournament, now_ms, call.origin, call.viewer_id, is_admin=call.is_admin))
    ]
