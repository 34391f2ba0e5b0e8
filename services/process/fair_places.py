"""Shares a few places, such as the engine's processes, so that no player can crowd out the others."""

import asyncio
import time

# Taking a place costs this much at once, so that one player does not get every place that comes free.
_DEPOSIT_S = 0.5
_FAIR_PLAYERS = 20  # A player who holds a place for less than 1/20 of the time ranks like a newcomer.


class FairPlaces:
    """A place that is freed goes to whoever has lately had least. Nobody waits while one is free."""

    def __init__(self, count: int) -> None:
        self.free = count
        self._waiting: dict[asyncio.Future[None], str] = {}
        self._even_at_s: dict[str, float] = {}  # when each player's use will have been forgotten

    async def take(self, player_id: str, patience_s: float) -> bool:
        """Returns whether the player got a place in time. If so, the caller must call `give_back`."""
        turn = asyncio.get_running_loop().create_future()
        self._waiting[turn] = player_id
        self._hand_out()
        try:
            await asyncio.wait([turn], timeout=patience_s)
        except asyncio.CancelledError:
            if turn.done():
                self.give_back(player_id, 0)
            raise
        finally:
            self._waiting.pop(turn, None)
        return turn.done()

    def give_back(self, player_id: str, used_s: float) -> None:
        self.free += 1
        self._count(player_id, used_s - _DEPOSIT_S)
        now_s = time.monotonic()
        self._even_at_s = {name: at_s for name, at_s in self._even_at_s.items() if at_s > now_s}
        self._hand_out()

    def _hand_out(self) -> None:
        while self.free and self._waiting:
            turn = min(self._waiting, key=lambda waiter: self._even_at_s.get(self._waiting[waiter], 0))
            self._count(self._waiting.pop(turn), _DEPOSIT_S)
            self.free -= 1
            turn.set_result(None)

    def _count(self, player_id: str, used_s: float) -> None:
        even_at_s = max(time.monotonic(), self._even_at_s.get(player_id, 0))
        self._even_at_s[player_id] = even_at_s + used_s * _FAIR_PLAYERS
