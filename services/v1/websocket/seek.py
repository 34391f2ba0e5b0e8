"""A socket's seek, which stands for as long as its client answers pings."""

from collections.abc import Callable

from games.errors import Refusal
from services.actions.seeking import new_holder
from services.edge.instants import bound_ms
from services.node import Node
from services.v1.websocket import messages


class SocketSeek:
    __slots__ = ("_holder", "_is_dropped", "_is_renewing", "_node", "_on_end", "_player_id", "_stands")

    def __init__(self, node: Node, player_id: str, on_end: Callable[[], None]) -> None:
        """`on_end` is called if the seek ends without a game, unless this socket cancelled it."""
        self._node, self._player_id, self._on_end = node, player_id, on_end
        self._holder: str | None = None
        self._is_dropped = self._is_renewing = False
        self._stands = False  # whether the seek stands, as far as the client has been told

    @property
    def is_placed(self) -> bool:
        return self._holder is not None

    async def place(self, message: messages.Seek) -> tuple[str | None, bool]:
        """Returns the id of the player's random game, if any, and whether it may predate this message."""
        # The record is read again, since the rating may have changed since the socket signed in.
        player = await self._node.store.players.visit(self._player_id, b"")
        if player is None:
            raise Refusal("player_gone", "This player has been deleted.")
        if player.banned:
            await self._node.store.bans.require_none(player.id)
        self._holder = holder = self._holder or new_holder()
        game_id = await self._node.seeking.place_seek(
            player,
            message.time_control,
            holder,
            rated=message.rated,
            bots=message.bots,
            visibility=message.visibility,
            chat=message.chat,
            since_ms=bound_ms(message.since, "since"),
        )
        self._holder, self._stands = holder, game_id is None
        if self._is_dropped:
            self.drop()
        return game_id, message.since is not None or game_id in player.live_games

    async def cancel(self) -> str | None:
        """Cancels the seek. If the player has already been matched, returns the id of that game."""
        self._stands = False
        game_id, self._holder = await self._node.actions.seeks.cancel(self._player_id), None
        return game_id

    def renew(self) -> None:
        if self._holder is not None and not self._is_renewing:
            self._is_renewing = True
            self._node.store.tasks.spawn(self._renew())

    def drop(self) -> None:
        """Cancels the seek of a socket that has closed. A newer seek from another connection stays."""
        self._is_dropped = True
        if self._holder is not None:
            self._node.store.tasks.spawn(self._node.store.lobby.cancel_seek(self._player_id, self._holder))

    async def _renew(self) -> None:
        stood = self._stands
        try:
            holder, game_id = await self._node.store.lobby.renew_seek(self._player_id)
        finally:
            self._is_renewing = False
        if holder is not None and holder == self._holder:
            return
        if holder is None:
            self._holder = None
        if stood and self._stands:
            self._stands = False
            if game_id is None:
                self._on_end()
