"""Bans. A ban is stored apart from its player's record, so it may precede the account and outlive it.

A ban from everything also sets the flag `banned` in the record, which every request reads anyway. Data from
older releases has only that flag. A ban from rated play sets the flag `unrated` in the same way.
"""

import asyncio
from datetime import UTC, datetime

import msgspec
from msgspec import Struct

from games.errors import Refusal
from games.refusal_reasons import Values
from runtime.tasks import all_in_waves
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
_FROM = {"all": "", "chat": " from chat", "rated": " from rated play"}


class Ban(Struct, frozen=True):
    player_id: str
    scope: BanScope = "all"
    reason: str | None = None
    until_ms: int | None = None
    created_ms: int | None = None  # A ban that an older release stored has no time of creation.
    moderator: str | None = None  # the name of the moderator who last changed the ban, if one did

    def has_ended(self, now_ms: int) -> bool:
        return self.until_ms is not None and self.until_ms <= now_ms

    def refusal(self) -> Refusal:
        """Returns the refusal that the banned player is given."""
        words = "The operator has banned you" + _FROM[self.scope]
        values = Values(ban_reason=self.reason) if self.reason else Values()
        if self.until_ms is not None:
            values["until"] = self.until_ms
            words += f" until {datetime.fromtimestamp(self.until_ms / 1000, UTC):%Y-%m-%d %H:%M} UTC"
        words += f". Reason: {self.reason}" if self.reason else "."
        if self.scope == "rated":
            return Refusal("banned_from_rated", words, **values)
        return Refusal("banned_from_chat" if self.scope == "chat" else "banned_from_server", words, **values)


class Bans:
    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._keys, self._time = database, database.keys, time

    async def require_none(self, player_id: str, scope: BanScope = "all") -> None:
        """Raises the ban's refusal if the player has a ban of this scope."""
        ban = await self.in_force(player_id)
        if ban is not None and ban.scope == scope:
            raise ban.refusal()

    async def in_force(self, player_id: str) -> Ban | None:
        """Returns the player's ban. An expired ban is lifted here, so nobody waits for the scorekeeper."""
        ban = await self.find(player_id)
        if ban is None or not ban.has_ended(self._time.now_ms()):
            return ban
        await self.lift(player_id, only_if_ended=True)
        return await self.find(player_id)

    async def find(self, player_id: str) -> Ban | None:
        """Returns the player's stored ban, even if it has expired and is yet to be lifted."""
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
        """Stores a ban, replacing any other, and files work to end the player's games and invitations.

        If the ban is from everything, the player's connections are sent `notice`.
        """
        player_id, partition, now_ms = ban.player_id, partition_of(ban.player_id), self._time.now_ms()
        boards = all_boards(self._keys, partition)
        data = BanSet(player_id, ban.scope, ban.reason, ban.until_ms, ban.moderator)
        event = AppEvent.of(data, now_ms, identity=[ban, now_ms], player_ids=[player_id])
        arguments = (
            player_id,
            ban.scope,
            ban.reason or "",
            ban.until_ms or "",
            ban.moderator or "",
            notice,
            event.encode(),
            now_ms,
        )
        await self._database.run(partition, _BAN, [*self._keys_of(player_id), *boards], *arguments)

    async def lift(
        self, player_id: str, *, only_if_ended: bool = False, moderator: str | None = None
    ) -> bool:
        """Lifts a player's ban. Returns False if there was nothing to lift."""
        now_ms, data = self._time.now_ms(), BanLifted(player_id, expired=only_if_ended, moderator=moderator)
        event = AppEvent.of(data, now_ms, identity=[player_id, now_ms], player_ids=[player_id])
        arguments = (player_id, int(only_if_ended), event.encode(), now_ms)
        return bool(
            await self._database.run(partition_of(player_id), _LIFT, self._keys_of(player_id), *arguments)
        )

    async def page(self, after_id: str | None, count: int) -> list[Ban]:
        """Returns a page of bans, ordered by player id. It may include a ban that has just expired."""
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
        """Turns an older release's `banned` flag into a ban, so that it outlives the player's record."""
        await self._database.run(partition_of(player_id), _ADOPT, self._keys_of(player_id), player_id)

    async def adopt_flags(self) -> None:
        """Calls `adopt_flag` for every player. That walks all keys, so it is done only once."""
        adopted = self._keys.lobby(Key.BANS_ADOPTED)
        if await self._database.call(LOBBY, "EXISTS", adopted):
            return
        async for places in scan(self._database, f"{Key.PLAYER}:*"):
            await all_in_waves([name.partition(":")[2] for _, name in places], self.adopt_flag)
        await self._database.call(LOBBY, "SET", adopted, 1)

    def _keys_of(self, player_id: str) -> list[str]:
        partition = partition_of(player_id)
        owned = [self._keys.of(kind, player_id) for kind in (Key.PLAYER, Key.BAN)]
        due = [self._keys.due(partition, kind) for kind in ("ban", "event")]
        return [*owned, self._keys.at(partition, Key.BANS), *due]
