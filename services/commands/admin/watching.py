"""The verbs that show what is going on."""

import sys
from collections.abc import AsyncIterator, Callable

from services.actions.live_figures import live_figures
from services.commands.admin.running import Flag, run, run_listing
from services.commands.status import status
from services.live.holds import HeldRequests
from services.settings import Storage
from services.v1.admin.events import FeedPage, FeedQuery, page_of_events
from store.errors import FeedBehind
from store.store import Store

_WAIT_S = 30


def live(*, storage: Storage | None = None) -> None:
    """Print the live figures of all processes together."""
    run(storage, lambda store: live_figures(store.database, store.time, store.roster), keeps_format=True)


def events(*, after: str | None = None, follow: Flag = False, storage: Storage | None = None) -> None:
    """Print the event feed, a page on each line.

    Parameters
    ----------
    after
        The last page's `next`, or latest to skip the past. By default from the oldest event that is kept.
    follow
        Go on waiting for new events.
    """

    async def pages(store: Store) -> AsyncIterator[FeedPage]:
        query = FeedQuery(after=after, wait=_WAIT_S if follow else 0)
        while (page := await page_of_events(store.event_feed, HeldRequests(), query)).events or follow:
            if page.events:
                yield page
            else:
                await _warn_if_behind(store)
            query.after = page.next
        await _warn_if_behind(store)
        yield page  # This last page is empty, and its `next` says where to resume.

    run_listing(storage, pages)


async def _warn_if_behind(store: Store) -> None:
    try:
        await store.event_feed.require_up_to_date()
    except FeedBehind as error:
        print(f"Warning: {error}.", file=sys.stderr)


VERBS: tuple[Callable[..., None], ...] = (status, live, events)
