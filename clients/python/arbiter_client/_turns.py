"""Follows all of the player's games, and says once for each turn that it is theirs."""

from collections.abc import Callable
from dataclasses import dataclass

from arbiter_client._commands import Commands
from arbiter_client._errors import ArbiterError
from arbiter_client._own_games import OwnGames
from arbiter_client._watches import Watches
from arbiter_client.types import Game, GameEvent, Synced


@dataclass
class _Followed:
    stop: Callable[[], None]
    pondered_fen: str | None = None  # The app has been given this position, and has not moved yet.
    is_new: bool = False  # The position has changed since the app was last told of a turn.


class Turns:
    def __init__(
        self,
        commands: Commands,
        watches: Watches,
        own_games: OwnGames,
        on_turn: Callable[[Game], None],
        on_error: Callable[[ArbiterError], None],
    ) -> None:
        """`on_error` is called when one game can no longer be followed, until the next sign-in."""
        self._on_error = on_error
        self._commands, self._watches, self._own_games, self._on_turn = commands, watches, own_games, on_turn
        self._by_game: dict[str, _Followed] = {}

    def follow(self, game_id: str) -> None:
        def fail(error: ArbiterError) -> None:
            self._leave(game_id)
            self._on_error(error)

        if game_id not in self._by_game:
            self._by_game[game_id] = _Followed(self._watches.add(game_id, self._note_change, fail))

    def note_move(self, game_id: str) -> None:
        """If the position comes back after this move, as by a takeback, that is a new turn."""
        if followed := self._by_game.get(game_id):
            followed.pondered_fen = None

    def check(self, game_id: str) -> None:
        """Tells of a new turn, unless the position may be an old one or its move is already on its way."""
        followed, game = self._by_game.get(game_id), self._watches.game(game_id)
        if (
            followed
            and followed.is_new
            and game
            and game[game["turn"]]["id"] == self._own_games.player_id
            and not self._watches.is_catching_up(game_id)
            and not self._commands.is_waiting(type="move", game_id=game_id, ply=game["ply"] + 1)
        ):
            followed.pondered_fen, followed.is_new = game["fen"], False
            self._on_turn(game)

    def stop(self) -> None:
        for game_id in list(self._by_game):
            self._leave(game_id)

    def _note_change(self, game: Game, event: GameEvent | Synced) -> None:
        followed = self._by_game[game["id"]]
        if game["outcome"]:
            self._leave(game["id"])
        elif event["type"] in ("move", "snapshot") and game["fen"] != followed.pondered_fen:
            followed.pondered_fen, followed.is_new = None, True
        self.check(game["id"])

    def _leave(self, game_id: str) -> None:
        self._by_game.pop(game_id).stop()
