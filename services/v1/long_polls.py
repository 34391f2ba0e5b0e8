"""A long poll ends, as a stream does, once its caller is banned or their token has been ended."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from games.errors import Refusal
from services.live.inbox import Inbox, reason_to_leave
from services.routing.calls import Call
from store.players.records import PlayerNotice

# Listening costs trips to Redis, which a poll between two quick moves is spared. An inbox catches up.
_LISTEN_AFTER_S = 1.0


@contextlib.asynccontextmanager
async def until_dismissed(call: Call) -> AsyncIterator[None]:
    """Cancels what it encloses, and raises the Refusal that says why."""
    node, loop = call.node, asyncio.get_running_loop()
    dismissal: asyncio.Future[Refusal] = loop.create_future()

    def heed(notice: PlayerNotice) -> None:
        if (refusal := reason_to_leave(notice)) and not dismissal.done():
            dismissal.set_result(refusal)
            patience.reschedule(loop.time())

    def listen() -> None:
        stack.callback(Inbox(node.inbox_parts, call.signed_in.player, None, heed).close)

    try:
        async with asyncio.timeout(None) as patience:
            with contextlib.ExitStack() as stack:
                stack.callback(dismissal.cancel)  # an inbox that is catching up may tell of one later
                stack.callback(loop.call_later(_LISTEN_AFTER_S, listen).cancel)
                yield
    except TimeoutError:
        if patience.expired():
            raise dismissal.result() from None
        raise
