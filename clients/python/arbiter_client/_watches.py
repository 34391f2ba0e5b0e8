"""The watched games, each kept whole from its events and resumed from its cursor."""

from collections.abc import Callable
from dataclasses import dataclass, field

from arbiter_client._commands import CommandResult, Commands
from arbiter_client._connection import Connection
from arbiter_client._errors import ArbiterError
from arbiter_client._game import apply_event
from arbiter_client.types import Game, GameEvent, Synced


@dataclass(eq=False)
class _Listener:
    on_change: Callable[[Game, GameEvent | Synced], None]
    on_error: Callable[[ArbiterError], None]
    has_snapshot: bool = False


@dataclass
class _Watch:
    game: Game | None = None
    listeners: list[_Listener] = field(default_factory=list)


class Watches:
    def __init__(self, connection: Connection, commands: Commands) -> None:
        self._connection, self._commands = connection, commands
        self._by_game: dict[str, _Watch] = {}

    def add(
        self,
        game_id: str,
        on_change: Callable[[Game, GameEvent | Synced], None],
        on_error: Callable[[ArbiterError], None],
    ) -> Callable[[], None]:
        """Returns a function that removes the listener. The first event is a snapshot, and an error is the last."""

        def remove() -> None:
            if listener not in watch.listeners:
                return
            watch.listeners.remove(listener)
            if not watch.listeners:
                del self._by_game[game_id]
                self._commands.withdraw(type="watch", game_id=game_id)
                self._connection.write({"type": "unwatch", "game_id": game_id})

        watch, listener = self._by_game.setdefault(game_id, _Watch()), _Listener(on_change, on_error)
        watch.listeners.append(listener)
        self._catch_up(game_id, watch)
        return remove

    def game(self, game_id: str) -> Game | None:
        """Returns the Game as far as it is known, if it is watched."""
        return watch.game if (watch := self._by_game.get(game_id)) else None

    @property
    def games(self) -> list[Game]:
        return [watch.game for watch in self._by_game.values() if watch.game]

    def is_catching_up(self, game_id: str) -> bool:
        """Until a `watch` has its `ok`, the events may be a replay of the past."""
        return self._commands.is_waiting(type="watch", game_id=game_id)

    def resume(self) -> None:
        """Watches every game again, on a new socket."""
        for game_id, watch in self._by_game.items():
            self._catch_up(game_id, watch)

    def fail_all(self, error: ArbiterError) -> None:
        for game_id in list(self._by_game):
            self.fail(game_id, error)

    def advance(self, event: GameEvent | Synced) -> None:
        game_id = event["game_id"]
        if (watch := self._by_game.get(game_id)) is None:
            return
        if event["type"] == "snapshot":
            if watch.game and event["game"]["ply"] < watch.game["ply"]:
                self._drop_moves_after(game_id, event["game"]["ply"])
            game = event["game"]
        elif watch.game is None:
            return
        else:
            expected_seq = watch.game["seq"] + (event["type"] != "synced")
            if event["seq"] > expected_seq and not self.is_catching_up(game_id):
                self._catch_up(game_id, watch)
            if event["seq"] != expected_seq:
                return
            game = apply_event(watch.game, event)
        watch.game = game
        for listener in list(watch.listeners):
            listener.has_snapshot |= event["type"] == "snapshot"
            # One listener may remove another, which must then hear no more.
            if listener.has_snapshot and listener in watch.listeners:
                listener.on_change(game, event)

    def _drop_moves_after(self, game_id: str, ply: int) -> None:
        """The game has gone back. Its next move may still be stored, but a later one has lost its position."""
        self._commands.withdraw_where(
            lambda sent: sent["type"] == "move" and sent["game_id"] == game_id and sent["ply"] > ply + 1,
            ArbiterError("stale_ply", "The game has gone back to before this move."),
        )

    def _catch_up(self, game_id: str, watch: _Watch) -> None:
        def on_result(result: CommandResult) -> None:
            if isinstance(result, ArbiterError):
                self.fail(game_id, result)

        # Without `since`, the server answers with a snapshot.
        is_known_to_all = all(listener.has_snapshot for listener in watch.listeners)
        since = watch.game["cursor"] if watch.game and is_known_to_all else None
        self._commands.withdraw(type="watch", game_id=game_id)
        self._commands.send({"type": "watch", "game_id": game_id, "since": since}, on_result)

    def fail(self, game_id: str, error: ArbiterError) -> None:
        watch = self._by_game.pop(game_id, _Watch())
        listeners, watch.listeners = watch.listeners, []
        for listener in listeners:
            listener.on_error(error)
