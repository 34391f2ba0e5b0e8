"""The matchmaker's pass over the standing seeks, which lapses some and pairs others."""

import asyncio
import contextlib
import random
from dataclasses import dataclass

from prometheus_client import Histogram

from clocks import Pair, running_time_ms
from games.entries import Setup
from matchmaking.pairing import choose_pairs, queues_of, settings_between, with_white_first
from matchmaking.start import Starter
from runtime.errors import Unavailable
from store.fleet.heartbeats import Heartbeats
from store.keys import LOBBY
from store.lobby.seeks import Lobby, Seek
from store.players.blocks import Blocks
from store.players.memberships import Memberships, spelt
from store.transport.time import TimeBase

SEEK_LIFETIME_MS = 15_000  # A seek lapses this long after it was last placed or renewed.
WIDEN_INTERVAL_MS = 250
LAPSE_INTERVAL_MS = 2_000
_PAIRS_AT_ONCE = 64
_MOST_PAIRED_AGAIN = 48  # After a block has stopped a pair, a pass retries at most this many of its queue.
_MOST_QUEUES_PAIRED_AGAIN = 50

WAIT_SECONDS = Histogram(
    "arbiter_seek_wait_seconds",
    "From a seek to its pairing",
    buckets=(0.05, 0.2, 0.5, 1, 2.5, 5, 10, 30, 60, 300),
)


@dataclass(frozen=True)
class Pairer:
    _time: TimeBase
    _heartbeats: Heartbeats
    _memberships: Memberships
    _blocks: Blocks
    _lobby: Lobby
    _starter: Starter

    async def pair_seekers(self, lifetime_ms: int) -> int | None:
        """Makes one pass over the seeks. Returns when the next pass is due, or None if no seek stands."""
        seeks = await self._lobby.seeks()
        beats = self._heartbeats.of(LOBBY)
        # A seek's age is measured up to the last heartbeat, so that an ongoing outage is not counted.
        served_ms = min(self._time.now_ms(), beats.last_ms)
        standing = []
        for seek in seeks:
            if running_time_ms(seek.renewed_ms, served_ms, beats.outages[-4:]) < lifetime_ms:
                standing.append(seek)
            else:
                await self._lobby.lapse_seek(seek)
        pairs = await self._unblocked_pairs(standing)
        for first in range(0, len(pairs), _PAIRS_AT_ONCE):
            await asyncio.gather(*(self._pair(*pair) for pair in pairs[first : first + _PAIRS_AT_ONCE]))
        if not standing:
            return None
        crowded = max(map(len, queues_of(standing).values())) > 1
        return self._time.now_ms() + (WIDEN_INTERVAL_MS if crowded else LAPSE_INTERVAL_MS)

    async def _unblocked_pairs(self, seeks: list[Seek]) -> list[Pair[Seek]]:
        """Returns pairs in which neither player has blocked the other.

        Blocks are rare, so pairs are first chosen without reading any. If a block stops a pair, the seekers
        who are left in its queue are paired again with their blocks in view.
        """
        chosen, pairs = choose_pairs(seeks, self._time.now_ms()), list[Pair[Seek]]()
        for first in range(0, len(chosen), _PAIRS_AT_ONCE):
            some = chosen[first : first + _PAIRS_AT_ONCE]
            asked = (self._blocks.stands_between(one.seat.id, other.seat.id) for one, other in some)
            pairs += [
                pair for pair, stands in zip(some, await asyncio.gather(*asked), strict=True) if not stands
            ]
        if len(pairs) == len(chosen):
            return pairs
        paired = {seek.seat.id for pair in pairs for seek in pair}
        stopped = list(queues_of(seek for pair in chosen for seek in pair if seek.seat.id not in paired))
        queues = queues_of(seeks)
        # Queues and seekers are drawn by lot, so that players who all block each other neither slow the pass
        # nor keep anybody else from being paired.
        for queue in random.sample(stopped, min(len(stopped), _MOST_QUEUES_PAIRED_AGAIN)):
            left = [seek for seek in queues[queue] if seek.seat.id not in paired]
            if left := random.sample(left, min(len(left), _MOST_PAIRED_AGAIN)):
                blocked = await self._blocks.among([seek.seat.id for seek in left])
                again = choose_pairs(left, self._time.now_ms(), blocked)
                paired.update(seek.seat.id for pair in again for seek in pair)
                pairs += again
        return pairs

    async def _have_kept_their_groups(self, *seeks: Seek) -> bool:
        """A seek holds a copy of its player's closed groups. A copy that is out of date is put right here."""
        memberships = await self._memberships.of([seek.seat.id for seek in seeks])
        stale = {
            seek.seat.id: closed_groups
            for seek, membership in zip(seeks, memberships, strict=True)
            if (closed_groups := spelt(membership.closed_groups)) != seek.closed_groups
        }
        for player_id, closed_groups in stale.items():
            await self._lobby.regroup_seek(player_id, closed_groups)
        return not stale

    async def _pair(self, first: Seek, second: Seek) -> None:
        white, black = with_white_first(first, second, random.SystemRandom())

        async def record(setup: Setup) -> bool:
            if not await self._lobby.pair(white, black, setup):
                return False
            for seek in (white, black):
                WAIT_SECONDS.observe(max(0, setup.created_ms - seek.since_ms) / 1000)
            return True

        settings = settings_between(white, black)
        # After a failure, the seeks or the record of the start remain for the next attempt.
        with contextlib.suppress(Unavailable):
            if await self._have_kept_their_groups(white, black):
                await self._starter.start_between(white.seat, black.seat, settings, "random", record=record)
