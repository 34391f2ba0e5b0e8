"""The games that a process has lately used, within a bound on memory."""

from collections import OrderedDict

from games.game import Game


class GameCache:
    def __init__(self, most_bytes: int) -> None:
        self.size_bytes = 0
        self._most_bytes = most_bytes
        self._games: OrderedDict[str, Game] = OrderedDict()
        self.get = self._games.get

    def put(self, game: Game) -> None:
        game_id = game.setup.id
        earlier = self._games.pop(game_id, None)
        self._games[game_id] = game
        if earlier is not None:
            self.size_bytes -= earlier.memory_bytes
        self.size_bytes += game.memory_bytes
        while self.size_bytes > self._most_bytes:
            self.size_bytes -= self._games.popitem(last=False)[1].memory_bytes

    def drop(self, game_id: str) -> None:
        if (game := self._games.pop(game_id, None)) is not None:
            self.size_bytes -= game.memory_bytes
