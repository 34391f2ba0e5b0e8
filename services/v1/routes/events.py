"""Events."""

from typing import Annotated

from aiohttp import web
from msgspec import Meta, Struct

from games.event_types import Event
from games.view_types import Instant
from services.live.mailbox import Mailbox
from services.routing.calls import Call
from services.v1 import wire
from services.v1.routing import Routes
from services.v1.sse import backlog_for, stream_events

routes = Routes()


class EventsQuery(wire.Waiting):
    since: Annotated[str, Meta(description="A cursor, or a bare `seq`", examples=["0"])] | None = None


class Events(Struct):
    events: list[Event]
    now: Instant


@routes(
    "GET",
    "/v1/games/{game_id}/events",
    token="optional",
    needs_only_id=True,
    for_moderators=True,
    media_type="text/event-stream",
)
async def get_events(call: Call, query: EventsQuery) -> Events | web.StreamResponse:
    """Read the events after `since`, or a snapshot where that cannot be done.

    With `wait` this is a long poll, and with `Accept: text/event-stream` a stream of server-sent events.
    """
    node = call.node
    if "text/event-stream" in call.request.headers.get("Accept", ""):
        return await stream_events(call, call.request.headers.get("Last-Event-ID") or query.since)
    if not query.wait:
        game = call.tell(await call.game(), query.since)
        return Events(await backlog_for(call, game, query.since), node.store.time.now_ms())
    mailbox = Mailbox()
    with await call.watch(mailbox.deliver, mailbox.has_mail.set, query.since) as watch:
        events = await backlog_for(call, watch.game, query.since)
        if not events:
            with node.connected(call.viewer_id, call.address):
                await node.held_requests.wait(mailbox.has_mail, query.wait)
            events = [packet.event for packet in mailbox.take()]
            call.timing.kept_waiting(watch.game, call.viewer_id)
    return Events(events, node.store.time.now_ms())
