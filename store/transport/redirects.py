"""Following a Cluster's redirections. A command that was redirected did not run, so it is safe to send again.

MOVED: the slot has another owner. ASK: it is being migrated, and these keys are no longer at its owner.
TRYAGAIN: it is being migrated, and neither side has all the keys. A key that does not exist counts as missing,
so most scripts get TRYAGAIN until the migration ends.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import Any

from redis.crc import key_slot
from redis.exceptions import AskError, MovedError

from runtime.errors import Unavailable
from store.transport.address import Endpoint
from store.transport.link import Command, Link, Redirection, Reply, with_source

# Commands are retried during this first part of a migration. After it they fail at once, so none pile up.
HOLD_S = 1.0
_RETRY_S = 0.02
# A migration is over after this long without a TRYAGAIN, since every heartbeat meets one while it lasts.
_OVER_AFTER_S = 1.0
_MOST_HOPS = 20  # Nodes disagree about a slot's owner only for a moment.


class Redirects:
    def __init__(
        self, link_to: Callable[[Endpoint], Awaitable[Link]], doubt_layout: Callable[[], None]
    ) -> None:
        self._link_to, self._doubt_layout = link_to, doubt_layout
        # The times of the first and the latest TRYAGAIN, by slot.
        self._migrations: dict[int, tuple[float, float]] = {}

    async def follow(
        self,
        sender: Endpoint,
        redirection: Redirection,
        command: Command,
        barrier_key: str | None,
        reply: Reply,
    ) -> None:
        """Settles `reply` with what the command gives in the end."""
        try:
            # The next node may lack the script, and ASKING would not cover a second try.
            value = await self._chase(sender, redirection, with_source(command), barrier_key)
            if not reply.done():
                reply.set_result(value)
        except Unavailable as error:
            if not reply.done():
                reply.set_exception(error)
        finally:
            if not reply.done():
                reply.set_exception(Unavailable("the store was closed"))

    async def _chase(
        self, owner: Endpoint, redirection: Redirection, command: Command, barrier_key: str | None
    ) -> Any:
        hops, endpoint = 0, owner
        while hops < _MOST_HOPS:
            if isinstance(redirection, AskError):  # MovedError is an AskError too.
                endpoint = (redirection.host or endpoint[0], redirection.port)
                hops += 1
                await asyncio.sleep(_RETRY_S if hops > 2 else 0)
                if isinstance(redirection, MovedError):
                    owner = endpoint
                    self._doubt_layout()
            else:
                self._require_hope(_slot_of(command))
                await asyncio.sleep(_RETRY_S)
                hops, endpoint = 0, owner
            link = await self._link_to(endpoint)
            value = await link.attempt(command, barrier_key, asking=type(redirection) is AskError)
            if not isinstance(value, Redirection):
                return value
            redirection = value
        raise Unavailable(f"the Cluster's nodes disagree about who has slot {_slot_of(command)}")

    def _require_hope(self, slot: int) -> None:
        now_s = time.monotonic()
        first_s, latest_s = self._migrations.get(slot, (now_s, now_s))
        if now_s - latest_s > _OVER_AFTER_S:
            first_s = now_s
        self._migrations[slot] = (first_s, now_s)
        if now_s - first_s > HOLD_S:
            raise Unavailable(
                f"slot {slot} is being migrated: let that finish, or run redis-cli --cluster fix"
            )


def _slot_of(command: Command) -> int:
    key = command[3 if command[0] == "EVAL" else 1]
    return key_slot(key if isinstance(key, bytes) else str(key).encode())
