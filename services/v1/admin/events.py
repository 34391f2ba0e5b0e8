"""The event feed."""

import asyncio
from typing import Annotated

from msgspec import Meta, Struct

from services.live.holds import HeldRequests
from services.routing.calls import Call
from services.v1 import wire
from services.v1.routing import Routes
from services.webhooks.union import AnyAppEvent, view_of
from store.app_events.cursor import Cursor
from store.app_events.event import decode_event
from store.event_feed.feed import EventFeed

MAX_EVENTS = 1_000
FULL_PAGE_CHARACTERS = 2_000_000
_EVENTS_A_READ = 100
_LOOK_INTERVAL_S = 2.0  # The feed is read this often anyway, in case pub/sub has lost a message.

routes = Routes()


class FeedQuery(wire.Waiting):
    after: (
        Annotated[
            str,
            Meta(
                description="The last `next`, or `latest` to skip the past. By default the oldest that is kept",
                examples=["latest"],
            ),
        ]
        | None
    ) = None
    limit: Annotated[int, Meta(ge=1, le=MAX_EVENTS, description="The most events in the answer")] = 100


class FeedPage(Struct):
    """`next` is never null. Pass it as `after`: you have caught up when `events` is empty."""

    events: list[AnyAppEvent]
    next: Annotated[str, Meta(examples=["41-5d2c8e07"])]


@routes("GET", "/v1/admin/events", token="admin", refuses=("feed_expired", "feed_rewound", "needs_database"))
async def admin_get_events(call: Call, query: FeedQuery) -> FeedPage:
    """Read every event once, in one order: all that a webhook can say, and the admin's acts.

    With `wait` this is a long poll. A page ends early at about 2 MB. In place of an empty page, the answer is 503
    if events have waited 10 s to enter the feed.
    """
    feed, held = call.node.store.event_feed, call.node.held_requests
    page = await page_of_events(feed, held, query)
    if not page.events and not held.released and (query.after or "").strip() != "latest":
        await feed.require_up_to_date()
    return page


async def page_of_events(feed: EventFeed, held: HeldRequests, query: FeedQuery) -> FeedPage:
    typed, now_s = (query.after or "").strip(), asyncio.get_running_loop().time
    after = await feed.latest() if typed == "latest" else None if typed in ("", "0") else Cursor.parse(typed)
    until_s = now_s() + query.wait
    with feed.news() as has_news:
        while True:
            has_news.clear()
            page, after = await _read_page(feed, after, query.limit)
            if page.events or held.released or now_s() >= until_s:
                return page
            await held.wait(has_news, min(_LOOK_INTERVAL_S, until_s - now_s()))


async def _read_page(feed: EventFeed, after: Cursor | None, limit: int) -> tuple[FeedPage, Cursor]:
    events: list[AnyAppEvent] = []
    characters = 0
    while True:
        rows, after = await feed.read(after, min(_EVENTS_A_READ, limit - len(events)))
        events += [view_of(decode_event(row.event)) for row in rows]
        characters += sum(len(row.event) for row in rows)
        if len(rows) < _EVENTS_A_READ or len(events) == limit or characters >= FULL_PAGE_CHARACTERS:
            return FeedPage(events, str(after)), after
