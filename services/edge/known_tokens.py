"""Spares moves and polls over HTTP the look-up of their token.

As on a socket, a token that has proved good is trusted until a notice on its player's channel ends it.
"""

from collections import OrderedDict
from dataclasses import dataclass

from runtime.tasks import Tasks
from services.edge.auth import Auth, Identity
from services.live.signals import Signals
from services.players.tokens import token_hash
from store.keys import partition_of
from store.players.records import Players
from store.transport.feed import Feed
from store.transport.time import TimeBase

# This bounds the effect of a change that sends no notice, as when a JWT's issuer withdraws a key.
TRUSTED_MS = 60_000
_VISIT_INTERVAL_MS = 1_000  # how far a player's presence may lag behind their requests
_MOST_TOKENS = 20_000
_SWEEP_INTERVAL_S = 1.0


@dataclass(slots=True, eq=False)
class _Known:
    partition: int
    channel: str
    identity: Identity | None = None
    trusted_until_ms: int = 0
    visited_ms: int = 0
    notices: int = 0

    def doubt(self, _: bytes | None) -> None:
        self.identity = None
        self.notices += 1


class KnownTokens:
    def __init__(
        self, time: TimeBase, feed: Feed, players: Players, tasks: Tasks, auth: Auth, signals: Signals
    ) -> None:
        self._time, self._feed, self._players = time, feed, players
        self._auth, self._signals = auth, signals
        # The key is the token's hash. The token that was proved longest ago comes first.
        self._by_token: OrderedDict[bytes, _Known] = OrderedDict()
        tasks.every(_SWEEP_INTERVAL_S, self._forget_the_idle)

    async def identify(self, token: str) -> Identity:
        """Works as `Auth.identify` does, but of the result only the player's id is sure to be current."""
        digest = token_hash(token)
        known, now_ms = self._by_token.get(digest), self._time.now_ms()
        if known is None or not self._feed.is_listening(known.partition, known.channel):
            identity = await self._auth.identify(token)
            if digest not in self._by_token:
                self._listen(digest, identity.player.id, now_ms)
            return identity
        if known.identity is not None and now_ms < known.trusted_until_ms:
            if now_ms - known.visited_ms >= _VISIT_INTERVAL_MS:
                known.visited_ms = now_ms
                self._players.note_visit(known.identity.player.id)
            return known.identity
        notices = known.notices
        identity = await self._auth.identify(token)
        if identity.has_record and known.notices == notices and self._by_token.get(digest) is known:
            known.identity, known.visited_ms = identity, now_ms
            known.trusted_until_ms = min(now_ms + TRUSTED_MS, identity.expires_ms or now_ms + TRUSTED_MS)
            self._by_token.move_to_end(digest)
        return identity

    def _listen(self, digest: bytes, player_id: str, now_ms: int) -> None:
        """The token is trusted only after one more look-up, as a notice may precede this subscription."""
        known = _Known(partition_of(player_id), self._players.channel_of(player_id), visited_ms=now_ms)
        self._by_token[digest] = known
        self._signals.add(known.partition, known.channel, known.doubt)
        if len(self._by_token) > _MOST_TOKENS:
            self._forget_the_oldest()

    async def _forget_the_idle(self) -> None:
        idle_since_ms = self._time.now_ms() - TRUSTED_MS
        while self._by_token and next(iter(self._by_token.values())).visited_ms < idle_since_ms:
            self._forget_the_oldest()

    def _forget_the_oldest(self) -> None:
        _, known = self._by_token.popitem(last=False)
        self._signals.remove(known.channel, known.doubt)
