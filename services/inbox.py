"""What one connection hears about its player: each new game once, and other notices as they come."""

import asyncio
from collections.abc import Callable

import msgspec

from games.game import Game
from services.signals import Signals
from store.errors import Unavailable
from store.keys import partition_of
from store.players import Player, PlayerNotice
from store.store import Store

_RETRY_S = 0.5
_decode_notice = msgspec.msgpack.Decoder(PlayerNotice).decode


class Inbox:
    """The player's live games count as known already. Close it when the connection ends."""

    __slots__ = ("_is_open", "_known", "_on_game", "_on_notice", "_player_id", "_signals", "_store")

    def __init__(
        self,
        store: Store,
        signals: Signals,
        player: Player,
        on_game: Callable[[Game], None],
        on_notice: Callable[[PlayerNotice], None],
    ) -> None:
        self._store, self._signals, self._player_id = store, signals, player.id
        self._on_game, self._on_notice = on_game, on_notice
        self._known = set(player.live_games)
        self._is_open = True
        signals.add(partition_of(player.id), store.players.channel_of(player.id), self._receive)

    def close(self) -> None:
        self._is_open = False
        self._signals.remove(self._store.players.channel_of(self._player_id), self._receive)

    def _receive(self, payload: bytes | None) -> None:
        notice = None if payload is None else _decode_notice(payload)
        if notice is None or notice.kind == "game_started":
            self._store.tasks.spawn(self._tell(notice.subject if notice else None))
        else:
            self._on_notice(notice)

    async def _tell(self, game_id: str | None) -> None:
        while self._is_open:
            try:
                await (self._tell_of(game_id) if game_id else self._catch_up())
                return
            except Unavailable:
                await asyncio.sleep(_RETRY_S)

    async def _catch_up(self) -> None:
        player = await self._store.players.find(self._player_id)
        if player is None or player.banned:
            self._on_notice(PlayerNotice("expelled"))
            return
        for game_id in await self._store.histories.live(self._player_id):
            await self._tell_of(game_id)

    async def _tell_of(self, game_id: str) -> None:
        game = None if game_id in self._known else await self._store.games.find(game_id)
        if game is not None and game_id not in self._known and self._is_open:
            self._known.add(game_id)
            self._on_game(game)
