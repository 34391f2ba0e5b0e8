"""The player's games. The app is told of each new one once, also if it began while the socket was down."""

from collections.abc import Callable

from arbiter_client._errors import ArbiterError
from arbiter_client._watches import Watches
from arbiter_client.types import Game, Hello


class OwnGames:
    def __init__(self, watches: Watches, on_start: Callable[[Game], None]) -> None:
        self.player_id: str | None = None
        self._watches, self._on_start = watches, on_start
        # The id of each live game maps to whether `on_start` has had that game.
        self._is_told: dict[str, bool] = {}
        # The id of each game whose snapshot is awaited maps to the function that ends its watch.
        self._fetches: dict[str, Callable[[], None]] = {}

    @property
    def ids(self) -> list[str]:
        return list(self._is_told)

    def note_hello(self, hello: Hello) -> None:
        """The games in a player's first `hello` are no news. In a later one, any further game is."""
        is_first = hello["player"]["id"] != self.player_id
        before = {} if is_first else self._is_told
        self.player_id = hello["player"]["id"]
        self._is_told = {game_id: before.get(game_id, False) for game_id in hello["games"]}
        for game_id in hello["games"]:
            if not is_first and game_id not in before:
                self.fetch_and_tell(game_id)

    def note_started(self, game: Game) -> None:
        if not self._is_told.get(game["id"]):
            self._tell(game)

    def note_finished(self, game_id: str) -> None:
        self._is_told.pop(game_id, None)

    def fetch_and_tell(self, game_id: str, on_error: Callable[[ArbiterError], None] = lambda _: None) -> None:
        """Tells of a game that the server has named only by its id."""

        def fail(error: ArbiterError) -> None:
            del self._fetches[game_id]
            on_error(error)

        stop_earlier = self._fetches.get(game_id)
        self._fetches[game_id] = self._watches.add(game_id, lambda game, _: self._tell(game), fail)
        if stop_earlier:
            stop_earlier()

    def _tell(self, game: Game) -> None:
        stop_fetch = self._fetches.pop(game["id"], None)
        self._is_told[game["id"]] = True
        self._on_start(game)
        if stop_fetch:
            stop_fetch()
