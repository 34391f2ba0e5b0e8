"""A watched game as its delayed spectators see it."""

from games.spectating import as_delayed
from runtime.pacing import Share
from services.live.channel import GameChannel, Watch
from services.live.packets import Packet


class DelayedChannel(GameChannel):
    """A channel that holds the delayed game, and so can send its watchers nothing later.

    It does not listen to Redis. It watches the game's own channel, until its last watcher has left.
    """

    __slots__ = ("_is_catching_up", "_source")

    def follow(self, live: GameChannel) -> None:
        self._source, self._is_catching_up = Watch(live, self._on_event), False
        self.game = as_delayed(self._source.game)
        live.add(self._source)

    def remove(self, watch: Watch) -> None:
        super().remove(watch)
        if not self.watches:
            self._source.close()

    def _on_event(self, _: Packet) -> None:
        # Rewinding the game is left to a task, so that the players are not kept waiting for the move.
        if not self._is_catching_up:
            self._is_catching_up = True
            self._tasks.spawn(self._pacer.run(self._catch_up(), Share("crowds", self.game_id)))

    async def _catch_up(self) -> None:
        self._is_catching_up = False
        self.adopt(self.game, as_delayed(self._source.game))
