"""A long poll ends, as a stream does, once its caller is banned or their token has been ended."""

import asyncio
import contextlib
from collections.abc import AsyncIterator

from games.errors import Refusal
from services.live.inbox import Inbox, reason_to_leave
from services.routing.calls import Call
from store.players.records import PlayerNotice

# Listening for notices costs trips to Redis, so it starts only after this long, which spares a poll between
# two quick moves. The inbox then catches up on what it missed.
_LISTEN_AFTER_S = 1.0


@contextlib.asynccontextmanager
async def until_dismissed(call: Call) -> AsyncIterator[None]:
    """Cancels the enclosed block if the caller is dismissed, and raises the Refusal that says why."""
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
                # An inbox that is catching up may still call `heed` after the block has ended.
                stack.callback(dismissal.cancel)
                stack.callback(loop.call_later(_LISTEN_AFTER_S, listen).cancel)
                yield
    except TimeoutError:
        if patience.expired():
            raise dismissal.result() from None
        raise
