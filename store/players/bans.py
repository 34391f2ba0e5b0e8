"""Bans. One is kept apart from its player's record, so it may precede the account, and outlives it.

A ban from everything also sets the record's flag `banned`, which every request reads anyway.
Older releases had only that flag.
"""

import asyncio
from datetime import UTC, datetime

import msgspec
from msgspec import Struct

from games.errors import Refusal
from runtime.tasks import in_groups
from store.app_events.event import AppEvent
from store.app_events.types.safety import BanLifted, BanScope, BanSet
from store.keys import LOBBY, PARTITIONS, Key, partition_of
from store.players.leaderboards import all_boards
from store.transport.database import Database
from store.transport.replies import hash_fields
from store.transport.scan import scan
from store.transport.scripts import Script
from store.transport.time import TimeBase

_BAN, _LIFT, _ADOPT = Script("ban"), Script("lift_ban"), Script("adopt_ban")


class Ban(Struct, frozen=True):
    player_id: str
    scope: BanScope = "all"
    reason: str | None = None
    until_ms: int | None = None
    created_ms: int | None = None  # an older release did not note it

    def has_ended(self, now_ms: int) -> bool:
        return self.until_ms is not None and self.until_ms <= now_ms

    def refusal(self) -> Refusal:
        """What its player is told."""
        words = "The operator has banned you" + (" from chat" if self.scope == "chat" else "")
        if self.until_ms is not None:
            words += f" until {datetime.fromtimestamp(self.until_ms / 1000, UTC):%Y-%m-%d %H:%M} UTC"
        words += f". Reason: {self.reason}" if self.reason else "."
        return Refusal("chat_banned" if self.scope == "chat" else "banned", words)


class Bans:
    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._keys, self._time = database, database.keys, time

    async def require_none(self, player_id: str, scope: BanScope = "all") -> None:
        """Raises the refusal of a ban that covers this scope."""
        ban = await self.in_force(player_id)
        if ban is not None and ban.scope in ("all", scope):
            raise ban.refusal()

    async def in_force(self, player_id: str) -> Ban | None:
        """Lifts one whose time is up, so that nobody waits for the scorekeeper."""
        ban = await self.find(player_id)
        if ban is None or not ban.has_ended(self._time.now_ms()):
            return ban
        await self.lift(player_id, only_if_ended=True)
        return await self.find(player_id)

    async def find(self, player_id: str) -> Ban | None:
        """Also one that has ended, and is yet to be lifted."""
        partition, (player, ban, *_) = partition_of(player_id), self._keys_of(player_id)
        flat, is_flagged = await asyncio.gather(
            self._database.call(partition, "HGETALL", ban),
            self._database.call(partition, "HEXISTS", player, "banned"),
        )
        if not flat:
            return Ban(player_id) if is_flagged else None
        fields = {name: value.decode() for name, value in hash_fields(flat).items() if value}
        return msgspec.convert(fields | {"player_id": player_id}, Ban, strict=False)

    async def impose(self, ban: Ban, notice: bytes) -> None:
        """Replaces any other, and files the work that ends the player's games and invitations.

        The connections of a player who is shut out are sent `notice`.
        """
        player_id, partition, now_ms = ban.player_id, partition_of(ban.player_id), self._time.now_ms()
        boards = all_boards(self._keys, partition)
        data = BanSet(player_id, ban.scope, ban.reason, ban.until_ms)
        event = AppEvent.of(data, now_ms, identity=[ban, now_ms], player_ids=[player_id])
        arguments = (
            player_id,
            ban.scope,
            ban.reason or "",
            ban.until_ms or "",
            notice,
            event.encode(),
            now_ms,
        )
        await self._database.run(partition, _BAN, [*self._keys_of(player_id), *boards], *arguments)

    async def lift(self, player_id: str, *, only_if_ended: bool = False) -> bool:
        """False if there was nothing to lift."""
        now_ms, data = self._time.now_ms(), BanLifted(player_id, expired=only_if_ended)
        event = AppEvent.of(data, now_ms, identity=[player_id, now_ms], player_ids=[player_id])
        arguments = (player_id, int(only_if_ended), event.encode(), now_ms)
        return bool(
            await self._database.run(partition_of(player_id), _LIFT, self._keys_of(player_id), *arguments)
        )

    async def page(self, after_id: str | None, count: int) -> list[Ban]:
        """In the order of their ids. One may have just ended."""
        span = ("-" if after_id is None else f"({after_id}", "+", "BYLEX", "LIMIT", 0, count)
        pages = await asyncio.gather(
            *(
                self._database.call(number, "ZRANGE", self._keys.at(number, Key.BANS), *span)
                for number in range(PARTITIONS)
            )
        )
        ids = sorted(player_id for page in pages for player_id in page)[:count]
        return [ban for ban in await asyncio.gather(*(self.find(name.decode()) for name in ids)) if ban]

    async def adopt_flag(self, player_id: str) -> None:
        """Keeps a ban that an older release made, which would go with the player's record."""
        await self._database.run(partition_of(player_id), _ADOPT, self._keys_of(player_id), player_id)

    async def adopt_flags(self) -> None:
        """Adopts every such ban. That walks over all players, so it is done only once."""
        adopted = self._keys.lobby(Key.BANS_ADOPTED)
        if await self._database.call(LOBBY, "EXISTS", adopted):
            return
        async for places in scan(self._database, f"{Key.PLAYER}:*"):
            failures = await in_groups([name.partition(":")[2] for _, name in places], self.adopt_flag)
            if failure := next(filter(None, failures), None):
                raise failure
        await self._database.call(LOBBY, "SET", adopted, 1)

    def _keys_of(self, player_id: str) -> list[str]:
        partition = partition_of(player_id)
        owned = [self._keys.of(kind, player_id) for kind in (Key.PLAYER, Key.BAN)]
        due = [self._keys.due(partition, kind) for kind in ("ban", "event")]
        return [*owned, self._keys.at(partition, Key.BANS), *due]
