"""The steps by which a guest's record passes to an account."""

import msgspec

from games.game import Game
from store.app_events.event import AppEvent
from store.app_events.types.safety import PlayerMerged
from store.keys import LOBBY, Key, partition_of
from store.players.histories import entry_of, histories_of
from store.players.records import Player, PlayerNotice
from store.transport.database import Database
from store.transport.link import Argument
from store.transport.scripts import Script
from store.transport.time import TimeBase

# Due work finishes a merge after this time, in case the process that began it has died.
MERGE_FALLBACK_MS = 3_000

_BEGIN, _INHERIT, _ADD_GAME = Script("begin_merge"), Script("inherit"), Script("inherit_game")


class Merges:
    def __init__(self, database: Database, time: TimeBase) -> None:
        self._database, self._keys, self._time = database, database.keys, time

    async def begin(self, guest_id: str, account_id: str) -> bool:
        """Ends the guest's token, and files the rest of the merge as due work.

        Returns False if the guest is gone, banned, or already merged into another account.
        """
        partition, now_ms = partition_of(guest_id), self._time.now_ms()
        keys = [
            self._keys.of(Key.PLAYER, guest_id),
            *(self._keys.due(partition, kind) for kind in ("merge", "event")),
        ]
        notice = msgspec.msgpack.encode(PlayerNotice("token_replaced"))
        data = PlayerMerged(account_id, guest_id)
        event = AppEvent.of(data, now_ms, identity=[guest_id], player_ids=[account_id])
        arguments = (guest_id, account_id, notice, event.encode(), now_ms, now_ms + MERGE_FALLBACK_MS)
        return bool(await self._database.run(partition, _BEGIN, keys, *arguments))

    async def note(self, account_id: str, guest_id: str) -> None:
        """Notes the merge in the account, so that a repeated request is recognised once the guest is gone."""
        await self._inherit(account_id, [f"merged:{guest_id}", 1])

    async def add_preferences(self, account_id: str, guest: Player) -> None:
        """Gives the account each of the guest's preferences, and their metadata, unless it has its own."""
        fields: list[Argument] = [] if guest.wants_chat else ["chat", "off"]
        for name, choice in (("visibility", guest.visibility), ("chat_audience", guest.chat_audience)):
            fields += [name, choice] if choice else []
        fields += [] if guest.metadata == b"null" else ["metadata", guest.metadata]
        await self._inherit(account_id, fields)

    async def add_settled_game(self, account_id: str, game: Game) -> None:
        """Adds a game to the account's history only. `Histories.enter` would have it rated again."""
        keys = [self._keys.of(kind, account_id) for kind in (Key.PLAYER, *histories_of(game.setup))]
        await self._database.run(partition_of(account_id), _ADD_GAME, keys, entry_of(game))

    async def mark_busy(self, account_id: str, game_id: str) -> None:
        await self._database.call(LOBBY, "HSETNX", self._keys.lobby(Key.BUSY), account_id, game_id)

    async def _inherit(self, account_id: str, fields: list[Argument]) -> None:
        key = self._keys.of(Key.PLAYER, account_id)
        await self._database.run(partition_of(account_id), _INHERIT, [key], *fields)
