"""Who has blocked whom. Blocks are stored in the lobby, so that both players' lists change in one step."""

import asyncio

from msgspec import Struct

from games.errors import Refusal
from store.keys import LOBBY, Key
from store.transport.database import Database
from store.transport.scripts import Script
from store.transport.time import TimeBase

MAX_BLOCKS = 1_000
_AT_ONCE = 100

_BLOCK, _UNBLOCK = Script("block"), Script("unblock")


class Block(Struct, frozen=True):
    player_id: str  # the player who is blocked
    created_ms: int


class Blocks:
    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._time = database, time

    async def add(self, blocker_id: str, blocked_id: str) -> Block:
        """Adds a block and returns it. A repeat returns the original. Raises Refusal at the limit."""
        arguments = (blocker_id, blocked_id, self._time.now_ms(), MAX_BLOCKS)
        created_ms = await self._database.run(LOBBY, _BLOCK, self._keys(blocker_id, blocked_id), *arguments)
        if created_ms is None:
            raise Refusal(
                "too_many_blocks",
                f"You have blocked {MAX_BLOCKS} players, which is the limit. Unblock one.",
                limit=MAX_BLOCKS,
            )
        return Block(blocked_id, int(created_ms))

    async def remove(self, blocker_id: str, blocked_id: str) -> None:
        await self._database.run(LOBBY, _UNBLOCK, self._keys(blocker_id, blocked_id), blocker_id, blocked_id)

    async def made_by(self, player_id: str) -> list[Block]:
        """Returns the blocks that a player has made, newest first."""
        key = self._key(Key.BLOCKS, player_id)
        flat = await self._database.call(LOBBY, "ZRANGE", key, 0, -1, "REV", "WITHSCORES")
        return [Block(name.decode(), int(at)) for name, at in zip(flat[::2], flat[1::2], strict=True)]

    async def stands_between(self, first_id: str, second_id: str) -> bool:
        """Whether either has blocked the other."""
        asked = [
            self._database.call(LOBBY, "ZSCORE", self._key(Key.BLOCKS, one), other)
            for one, other in ((first_id, second_id), (second_id, first_id))
        ]
        return any(await asyncio.gather(*asked))

    async def among(self, player_ids: list[str]) -> set[frozenset[str]]:
        """Returns each pair of these players in which one has blocked the other."""
        keys = [self._key(Key.BLOCKS, player_id) for player_id in player_ids]
        rows = await asyncio.gather(
            *(self._database.call(LOBBY, "ZMSCORE", key, *player_ids) for key in keys)
        )
        return {
            frozenset((blocker_id, blocked_id))
            for blocker_id, row in zip(player_ids, rows, strict=True)
            for blocked_id, score in zip(player_ids, row, strict=True)
            if score is not None
        }

    async def forget(self, player_id: str, *, also_of_them: bool) -> None:
        """Removes the blocks that a player has made, and with `also_of_them` the blocks against them too."""
        while others := await self._some(Key.BLOCKS, player_id):
            await asyncio.gather(*(self.remove(player_id, other) for other in others))
        while also_of_them and (others := await self._some(Key.BLOCKED_BY, player_id)):
            await asyncio.gather(*(self.remove(other, player_id) for other in others))

    async def hand_over(self, guest_id: str, account_id: str) -> None:
        """Moves the blocks by and against a guest to the account that the guest is merged into."""

        async def move(*pair: str) -> None:
            blocker_id, blocked_id = (account_id if name == guest_id else name for name in pair)
            if blocker_id != blocked_id:
                arguments = (blocker_id, blocked_id, self._time.now_ms(), 2 * MAX_BLOCKS)
                await self._database.run(LOBBY, _BLOCK, self._keys(blocker_id, blocked_id), *arguments)
            await self.remove(*pair)

        while others := await self._some(Key.BLOCKED_BY, guest_id):
            await asyncio.gather(*(move(other, guest_id) for other in others))
        while others := await self._some(Key.BLOCKS, guest_id):
            await asyncio.gather(*(move(guest_id, other) for other in others))

    async def _some(self, kind: Key, player_id: str) -> list[str]:
        found = await self._database.call(LOBBY, "ZRANGE", self._key(kind, player_id), 0, _AT_ONCE - 1)
        return [name.decode() for name in found]

    def _keys(self, blocker_id: str, blocked_id: str) -> list[str]:
        return [self._key(Key.BLOCKS, blocker_id), self._key(Key.BLOCKED_BY, blocked_id)]

    def _key(self, kind: Key, player_id: str) -> str:
        return self._database.keys.lobby(f"{kind}:{player_id}")
