"""Remembers the last turn that this service has told each seat of."""

from collections import OrderedDict

from games.game import Game

_MOST_SEATS = 50_000


class ToldTurns:
    def __init__(self) -> None:
        # Each value is the turn's `turn_seq` and its start, and the stalest seat comes first.
        # The key is a game's id and a side, since a seat can pass from a guest to an account in mid-turn.
        self._told: OrderedDict[tuple[str, int], tuple[int, int]] = OrderedDict()
        # A turn that began by this instant may have been dropped from `_told`, so it earns no credit.
        self._forgotten_until_ms = 0

    def is_news(self, game: Game) -> bool:
        """Whether this service has surely not told the player to move of this turn. A repeat earns nothing."""
        last = self._told.get((game.setup.id, game.position.turn))
        return game.turn_began_ms > self._forgotten_until_ms if last is None else last[0] != game.turn_seq

    def note(self, game: Game) -> None:
        seat = (game.setup.id, game.position.turn)
        self._told[seat] = (game.turn_seq, game.turn_began_ms)
        self._told.move_to_end(seat)
        if len(self._told) > _MOST_SEATS:
            _, (_, stalest_ms) = self._told.popitem(last=False)
            self._forgotten_until_ms = max(self._forgotten_until_ms, stalest_ms)

    def last_seq(self, game_id: str, side: int) -> int:
        return self._told.get((game_id, side), (0, 0))[0]
