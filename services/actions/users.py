"""Deleting and exporting the app's users, and their tokens. Each method may raise Refusal."""

import asyncio
from collections.abc import AsyncIterator
from dataclasses import dataclass

from clocks.time_control import DAY_MS
from games.errors import Refusal
from matchmaking.seeks import Seeks
from services.personal_data.erasure import Erasure
from services.personal_data.export import export_player
from services.personal_data.holding import Holdings
from services.personal_data.lost import LostPlayers
from services.players.lookup import get_player
from services.players.tokens import new_named_token, token_hash
from store.players.deletions import Deletions
from store.players.records import Player, Players
from store.players.revocations import new_jwts_ms, next_second_ms
from store.players.users import Users
from store.transport.time import TimeBase

TOKEN_TTL_MS = 30 * DAY_MS


@dataclass(frozen=True)
class AppUsers:
    _time: TimeBase
    _players: Players
    _users: Users
    _deletions: Deletions
    _holdings: Holdings
    _seeks: Seeks
    _erasure: Erasure
    _lost_players: LostPlayers

    async def delete_user(self, player_id: str) -> Player:
        if lost_player := await self._lost_players.find_lost(player_id):
            await self._deletions.stand_in_for(lost_player)
        player = await get_player(self._players, player_id)
        await self._erasure.delete_player(player)
        return player

    async def export_user(self, player_id: str) -> AsyncIterator[bytes]:
        player = await self._lost_players.find_lost(player_id) or await get_player(self._players, player_id)
        async for piece in export_player(self._time, self._holdings, player):
            yield piece

    async def issue_token(self, player_id: str, ttl_ms: int = TOKEN_TTL_MS) -> tuple[str, int]:
        """Returns a new token and the time at which it expires. The player's other tokens stay valid."""
        token, expires_ms = new_named_token(player_id), self._time.now_ms() + ttl_ms
        if not await self._users.add_token(player_id, token_hash(token), expires_ms):
            raise Refusal("no_such_player", f"There is no player {player_id[:80]!r}. Register them first.")
        return token, expires_ms

    async def revoke_tokens(self, player_id: str) -> Player:
        """Ends the player's tokens, connections and seek. Their games go on.

        A JWT's `iat` is in whole seconds, so the rest of this second is revoked too. The method waits that
        time out, so that a JWT issued after it returns is valid.
        """
        player = await get_player(self._players, player_id)
        now_ms = self._time.now_ms()
        await self._users.revoke_tokens(player_id, next_second_ms(now_ms))
        await self._seeks.cancel(player_id)
        await asyncio.sleep((new_jwts_ms(now_ms, player.early_iat_s) - self._time.now_ms()) / 1000)
        return player
