"""What one connection hears about its player: new games, challenges, and other notices."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

import msgspec

from games.errors import Refusal, RelayedRefusal
from games.game import Game
from matchmaking.challenges import Challenging
from runtime.errors import Unavailable
from runtime.pacing import CATCH_UP, Pacer, Share
from runtime.postponed import Postponed
from runtime.tasks import Tasks
from services.live.signals import Signals
from store.games.commit_loop import Games
from store.keys import LOBBY, partition_of
from store.lobby.challenges import Challenge, Challenges
from store.players.bans import Bans
from store.players.histories import Histories
from store.players.records import Player, PlayerNotice, Players
from store.transport.time import TimeBase

_RETRY_S = 0.5
_CLOSED_CHALLENGES_REMEMBERED = 64
_decode_notice = msgspec.msgpack.Decoder(PlayerNotice).decode


def reason_to_leave(notice: PlayerNotice) -> Refusal | None:
    """Returns why the connection that hears this notice must end, or None if it may stay."""
    if notice.kind == "expelled" and notice.subject:
        return RelayedRefusal("banned", notice.subject, notice.grounds)
    if notice.kind == "expelled":
        return Refusal("player_gone", "This player has been deleted or banned.")
    if notice.kind == "token_replaced":
        return Refusal("token_replaced", "This player has been given a new token.")
    if notice.kind == "tokens_revoked":
        return Refusal("token_revoked", "This player's tokens have been revoked.")
    if notice.kind == "token_dropped":  # An inbox passes this on only for its own connection's token.
        return Refusal("token_replaced", "This token has ended, since its player has been given newer ones.")
    return None


@dataclass(frozen=True)
class InboxParts:
    """What the inboxes of all connections share."""

    signals: Signals
    postponed: Postponed  # An inbox catches up once it listens, so that can wait for a rush to end.
    date_notice: Callable[[], int]  # Returns when the notice that is being read may have arrived.
    time: TimeBase
    tasks: Tasks
    pacer: Pacer
    games: Games
    players: Players
    bans: Bans
    histories: Histories
    challenges: Challenges
    challenging: Challenging


def _share_for(pacer: Pacer, player_id: str) -> Share:
    """Charges news to whoever opened the connection, since one player may have hundreds of connections."""
    opener = pacer.current
    return Share(opener.tenant, player_id, opener.charge) if opener else Share("news", player_id)


def _catching_up(share: Share) -> Share:
    """After an outage every connection catches up at once. As one tenant, they give way to moves and sign-ins."""
    return Share(CATCH_UP, share.lane, share.charge)


class Inbox:
    """Tells a connection of each new game once, and passes on notices. Close it when the connection ends.

    The games that are live when the inbox opens count as known. `on_game` is given the game, and the time at
    which this service heard of it.
    """

    __slots__ = (
        "_is_listening",
        "_is_open",
        "_known",
        "_on_game",
        "_on_notice",
        "_opened_ms",
        "_parts",
        "_player_id",
        "_revoked_ms",
        "_share",
        "token_hash",
    )

    def __init__(
        self,
        parts: InboxParts,
        player: Player,
        on_game: Callable[[Game, int], None] | None,
        on_notice: Callable[[PlayerNotice], None],
    ) -> None:
        self._parts, self._player_id = parts, player.id
        self._on_game, self._on_notice = on_game, on_notice
        self.token_hash = player.token_hash  # A socket sets this again when it renews its token.
        self._known = set(player.live_games)
        # The time of the last revocation is unknown if the player's record was out of reach.
        self._revoked_ms = player.revoked_ms if player.secret else None
        self._is_open = True
        self._share = _share_for(parts.pacer, player.id)
        self._is_listening = False
        # Until the first catch-up, any news may have been waiting since the inbox opened.
        self._opened_ms: int | None = parts.time.now_ms()
        parts.postponed.do(self._listen)

    def close(self) -> None:
        self._is_open = False
        if self._is_listening:
            self._parts.signals.remove(self._parts.players.channel_of(self._player_id), self._receive)

    def _listen(self) -> None:
        if self._is_open:
            self._is_listening, channel = True, self._parts.players.channel_of(self._player_id)
            self._parts.signals.add(partition_of(self._player_id), channel, self._receive)

    def _receive(self, payload: bytes | None) -> None:
        notice = None if payload is None else _decode_notice(payload)
        if notice is None or notice.kind == "game_started":
            heard_ms, self._opened_ms = self._opened_ms or self._parts.date_notice(), None
            telling = self._tell(notice.subject if notice else None, heard_ms)
            share = self._share if notice else _catching_up(self._share)
            self._parts.tasks.spawn(self._parts.pacer.run(telling, share))
        elif notice.kind != "token_dropped" or notice.subject == self.token_hash.hex():
            self._on_notice(notice)

    async def _tell(self, game_id: str | None, heard_ms: int) -> None:
        while self._is_open:
            try:
                await (self._tell_of(game_id, heard_ms) if game_id else self._catch_up(heard_ms))
                return
            except Unavailable:
                await asyncio.sleep(_RETRY_S)

    async def _catch_up(self, heard_ms: int) -> None:
        player = await self._parts.players.find(self._player_id)
        ban = await self._parts.bans.in_force(self._player_id) if player and player.banned else None
        if player is None or ban is not None:
            self._on_notice(PlayerNotice.of_ban(ban) if ban else PlayerNotice("expelled"))
            return
        if self._revoked_ms is not None and player.revoked_ms > self._revoked_ms:
            self._on_notice(PlayerNotice("tokens_revoked"))
            return
        if (held := self.token_hash) and not await self._parts.players.holds_token(self._player_id, held):
            self._receive(msgspec.msgpack.encode(PlayerNotice("token_dropped", held.hex())))
            return
        for game_id in await self._parts.histories.live(self._player_id):
            await self._tell_of(game_id, heard_ms)

    async def _tell_of(self, game_id: str, heard_ms: int) -> None:
        if self._on_game is None or game_id in self._known:
            return
        game = await self._parts.games.find(game_id)
        if game is not None and game_id not in self._known and self._is_open:
            self._known.add(game_id)
            self._on_game(game, heard_ms)


class ChallengeInbox:
    """Tells a connection of its player's challenges, and of each change once. Close it at the end."""

    __slots__ = (
        "_expiry",
        "_is_listening",
        "_is_open",
        "_on_challenge",
        "_parts",
        "_player_id",
        "_reader",
        "_share",
        "_told",
        "_unread",
    )

    def __init__(self, parts: InboxParts, player_id: str, on_challenge: Callable[[Challenge], None]) -> None:
        self._parts, self._player_id, self._on_challenge = parts, player_id, on_challenge
        self._share = _share_for(parts.pacer, player_id)
        self._told: dict[str, Challenge] = {}
        # These are the ids of challenges to read. None asks for a catch-up on whatever may have been missed.
        self._unread: list[str | None] = []
        self._reader: asyncio.Task[None] | None = None
        self._expiry: asyncio.TimerHandle | None = None
        self._is_open, self._is_listening = True, False
        parts.postponed.do(self._listen)

    def close(self) -> None:
        self._is_open = False
        if self._is_listening:
            self._parts.signals.remove(self._parts.challenges.channel_of(self._player_id), self._receive)
        for work in (self._reader, self._expiry):
            if work is not None:
                work.cancel()

    def _listen(self) -> None:
        if self._is_open:
            self._is_listening = True
            self._parts.signals.add(LOBBY, self._parts.challenges.channel_of(self._player_id), self._receive)

    def _receive(self, payload: bytes | None) -> None:
        self._unread.append(None if payload is None else payload.decode())
        if self._reader is None:
            self._reader = self._parts.tasks.spawn(self._read())

    async def _read(self) -> None:
        """Reads the challenges one at a time, so that an older state is never sent after a newer one."""
        try:
            while self._unread:
                try:
                    if challenge_id := self._unread[0]:
                        await self._parts.pacer.run(self._tell_of(challenge_id), self._share)
                    else:
                        await self._parts.pacer.run(self._catch_up(), _catching_up(self._share))
                    del self._unread[0]
                except Unavailable:
                    await asyncio.sleep(_RETRY_S)
        finally:
            self._reader = None
        self._await_expiry()

    async def _catch_up(self) -> None:
        standing = await self._parts.challenges.pending_ids(self._player_id)
        self._unread += dict.fromkeys([*(challenge.id for challenge in self._pending()), *standing])

    async def _tell_of(self, challenge_id: str) -> None:
        try:
            challenge = await self._parts.challenging.find(challenge_id, self._player_id)
        except Refusal:
            self._told.pop(challenge_id, None)  # The challenge was lost in a failover.
            return
        if self._told.pop(challenge_id, None) != challenge:
            self._on_challenge(challenge)
        self._told[challenge_id] = challenge
        closed = [told.id for told in self._told.values() if told.status != "pending"]
        for old_id in closed[:-_CLOSED_CHALLENGES_REMEMBERED]:
            del self._told[old_id]

    def _await_expiry(self) -> None:
        """Sets a timer for the next challenge to expire, since nothing is published when that happens."""
        if self._expiry is not None:
            self._expiry.cancel()
        if first := min(self._pending(), key=lambda challenge: challenge.expires_ms, default=None):
            left_s = (first.expires_ms + 1 - self._parts.time.now_ms()) / 1000
            self._expiry = asyncio.get_running_loop().call_later(left_s, self._receive, first.id.encode())

    def _pending(self) -> list[Challenge]:
        return [challenge for challenge in self._told.values() if challenge.status == "pending"]
