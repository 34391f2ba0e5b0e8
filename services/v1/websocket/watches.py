"""The games that one socket watches."""

from functools import partial

from games.errors import NoSuchGame, Refusal
from games.event_types import Event
from games.events import snapshot_of
from games.views import clock_view
from services.edge.privacy import Sight, is_stranger, packet_shown, stopped, without_players
from services.fair_time.transports import SocketTiming
from services.limits import MAX_WATCHES
from services.live.backlog import missed_events
from services.live.channel import Watch
from services.live.packets import Packet
from services.node import Node
from services.v1.websocket import messages
from services.v1.websocket.connection import SocketConnection
from services.v1.websocket.sign_in import SignIn


class Watches:
    __slots__ = ("_by_game", "_connection", "_held_back", "_node", "_sign_in", "_timing")

    def __init__(
        self, node: Node, connection: SocketConnection, sign_in: SignIn, timing: SocketTiming
    ) -> None:
        self._node, self._connection, self._sign_in, self._timing = node, connection, sign_in, timing
        self._by_game: dict[str, Watch] = {}
        # While a client is sent what it has missed of a game, that game's live events wait here.
        self._held_back: dict[str, list[Packet]] = {}

    async def add(self, game_id: str, since: str | int | None, sight: Sight, asked_ms: int) -> None:
        """Watches a game: sends what the client has missed since its cursor, and then live events."""
        if not self._connection.is_open:
            return
        self.remove(game_id)
        held_back = self._held_back[game_id] = []
        try:
            await self._catch_up(game_id, since, sight, asked_ms)
        except BaseException:
            self.remove(game_id)  # Live events would mean nothing without what came before them.
            raise
        finally:
            del self._held_back[game_id]
        for packet in held_back:
            self._deliver(packet)

    async def _catch_up(self, game_id: str, since: str | int | None, sight: Sight, asked_ms: int) -> None:
        watch = await self._node.hub.watch(
            game_id, self._sign_in.player_id, self._deliver, since, is_delayed=sight.is_delayed
        )
        self._by_game[game_id] = watch
        self._node.spectators.admit(watch, self._sign_in.player_id, sight, partial(self._hide, game_id))
        if not self._connection.is_open:
            watch.close()
        if len(self._by_game) > MAX_WATCHES:
            # A finished game makes room, so that a bot need not unwatch the games that it is done with.
            finished = (
                name for name, other in self._by_game.items() if other.game.outcome and other is not watch
            )
            self.remove(next(finished, game_id))
        if not watch.is_open:
            raise Refusal(
                "too_many_watched_games",
                f"A socket may watch at most {MAX_WATCHES} live games.",
                limit=MAX_WATCHES,
            )
        game = watch.game
        events = await missed_events(game, since, watch.player_id, watch.channel.earlier_at(since))
        now_ms = self._node.store.time.now_ms()
        if events is None:
            self._connection.send(self._as_shown(sight.of(snapshot_of(game, now_ms, watch.player_id))))
        else:
            clock = clock_view(game.clock)
            clock = stopped(clock) if sight.is_delayed else clock
            synced = messages.Synced(game.id, game.seq, game.cursor, clock, now_ms)
            self._connection.send(*(self._as_shown(sight.of(event)) for event in events), synced)
        if watch.player_id is not None:
            self._connection.flush()
            self._timing.caught_up(game, watch.player_id, asked_ms, since)

    def remove(self, game_id: str) -> None:
        if watch := self._by_game.pop(game_id, None):
            watch.close()

    def close(self) -> None:
        for watch in self._by_game.values():
            if watch.player_id is not None and watch.channel.is_behind:
                self._timing.gave_up(watch.game, watch.player_id)
            watch.close()
        self._by_game.clear()

    def _hide(self, game_id: str) -> None:
        self.remove(game_id)
        gone = Refusal("no_such_game", NoSuchGame(game_id).detail, game_id=game_id)
        self._connection.send(messages.Error.of(None, gone))

    @property
    def _is_stranger(self) -> bool:
        return is_stranger(self._node.settings, self._sign_in.player_id)

    def _as_shown(self, event: Event) -> Event:
        return without_players(event) if self._is_stranger else event

    def _deliver(self, packet: Packet) -> None:
        if self._held_back and (held_back := self._held_back.get(packet.game.id)) is not None:
            held_back.append(packet)
            return
        player_id, game = self._sign_in.player_id, packet.game
        if player_id is None:
            self._connection.write(
                (packet_shown(packet, without_players) if self._is_stranger else packet).frame
            )
            return
        self._connection.write(packet.frame)
        if packet.begins_turn and game.seat_to_move.id == player_id:
            self._timing.queued(game, player_id)
            self._sign_in.await_a_word()
        elif game.outcome is not None:
            self._timing.queued(game, player_id)  # The game's account can then be dropped.
