"""The player's seek, which stands across sockets until it has led to one game."""

from collections.abc import Callable
from dataclasses import dataclass

from arbiter_client._commands import CommandResult, Commands, OnResult
from arbiter_client._connection import Connection, Message
from arbiter_client._errors import ArbiterError
from arbiter_client._own_games import OwnGames
from arbiter_client.types import Game

OnEnd = Callable[[Game | ArbiterError], None]


@dataclass
class _Standing:
    settings: Message
    on_end: OnEnd
    since: int | None  # The seek was first sent at this time of the server's.
    # The server may still hold an earlier seek, which a refusal of this one leaves standing.
    is_replacement: bool
    is_matched: bool = False


def _ended() -> ArbiterError:
    return ArbiterError("seek_ended", "The seek was cancelled or replaced.")


class Seeker:
    def __init__(self, connection: Connection, commands: Commands, own_games: OwnGames) -> None:
        self._connection, self._commands, self._own_games = connection, commands, own_games
        self._standing: _Standing | None = None

    def start(self, settings: Message, on_end: OnEnd) -> None:
        # The seek that this one replaces may have been matched unheard.
        since = self._standing.since if self._standing else None
        is_replacement = self._standing is not None or self._commands.is_waiting(type="cancel_seek")
        self.end(_ended())
        self._commands.withdraw(type="cancel_seek")
        self._standing = _Standing(settings, on_end, since, is_replacement)
        if self._connection.is_online:
            self.place()
        else:
            self._connection.open_if_idle()

    def place(self) -> None:
        """Sends the standing seek, if any. With `since`, the server answers with a game that it has led to."""
        seek = self._standing
        if seek is None or seek.is_matched:
            return

        def fail(error: ArbiterError) -> None:
            if seek is self._standing:
                self.end(error)

        def on_result(result: CommandResult) -> None:
            if isinstance(result, ArbiterError):
                fail(result)
                if seek.is_replacement:
                    self.cancel(lambda _: None)
            elif result and result.get("game_id"):
                seek.is_matched = True
                self._own_games.fetch_and_tell(result["game_id"], fail)

        since, seek.since = seek.since, seek.since or self._connection.time.now_ms()
        self._commands.withdraw(type="seek")
        self._commands.send(seek.settings | {"type": "seek", "since": since}, on_result)

    def cancel(self, on_result: OnResult) -> None:
        def on_answer(result: CommandResult) -> None:
            game_id = result.get("game_id") if isinstance(result, dict) else None
            if game_id and game_id not in self._own_games.ids:
                self._own_games.fetch_and_tell(game_id)
            on_result(result)

        self.end(_ended())
        self._commands.send({"type": "cancel_seek"}, on_answer)

    def abandon(self, on_end: OnEnd) -> None:
        """Cancels the seek if it is still the one that was started with `on_end`."""
        if self._standing and self._standing.on_end is on_end:
            self.cancel(lambda _: None)

    def note_ended(self) -> None:
        """Takes the server's `seek_ended`. While a newer seek is on its way, that is about the seek before it."""
        if not self._commands.is_waiting(type="seek"):
            self.end(_ended())

    def end(self, result: Game | ArbiterError) -> None:
        seek, self._standing = self._standing, None
        self._commands.withdraw(type="seek")
        if seek:
            seek.on_end(result)
