"""Deleting the feed's old events."""

from store.event_feed.feed import EventFeed
from store.fleet.roster import Roster


async def expire_events(roster: Roster, event_feed: EventFeed, own_retention_ms: int) -> None:
    """Deletes old events, by the longest retention that any running scorekeeper has."""
    others_ms = (process.feed_retention_ms or 0 for process in await roster.alive())
    await event_feed.expire(max([own_retention_ms, *others_ms]))
