"""The operator's rulings on a game: its result, extra time and an abort. Each may raise Refusal.

No app event is recorded here, since those follow from the game's log. `now_ms` is when the request arrived.
"""

import asyncio
from dataclasses import dataclass

from games import commands
from games.entries import Ruling
from games.game import Game
from games.rulings import NotSettled
from services.actions.play import key_digest
from services.players.names import tidy_text
from store.app_events.types.games import RuledResult
from store.fleet.formats import Formats, Newest
from store.fleet.heartbeats import Heartbeats
from store.games.commit_loop import Games
from store.keys import partition_of
from store.transport.time import TimeBase

MAX_NOTE_CHARACTERS = 500
_WINNERS = {"1-0": 0, "0-1": 1}
_SETTLING_WAITS_S = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6)


@dataclass(frozen=True)
class Rulings:
    _time: TimeBase
    _formats: Formats
    _heartbeats: Heartbeats
    _games: Games

    async def rule_on_game(
        self,
        game_id: str,
        result: RuledResult,
        note: str,
        idempotency_key: str | None,
        now_ms: int,
        moderator: str | None = None,
    ) -> Game:
        """Ends a live game, or corrects a finished one. A result that stands already changes nothing."""
        game = await self._games.get(game_id)
        if game.outcome is not None and game.setup.settings.rated:
            self._formats.require(Newest.RATED_CORRECTIONS)
        note = tidy_text(note, "note", MAX_NOTE_CHARACTERS) if note.strip() else ""
        ruling = Ruling(result == "void", note, key_digest("\0ruling", idempotency_key), moderator)
        command = commands.Rule(_WINNERS.get(result), ruling)
        for wait_s in _SETTLING_WAITS_S:
            try:
                return (await self._games.commit(game_id, command, now_ms))[0]
            except NotSettled:  # The game has only just ended, and the scorekeeper has yet to settle it.
                await asyncio.sleep(wait_s)
        return (await self._games.commit(game_id, command, now_ms))[0]

    async def add_time(
        self,
        game_id: str,
        side: int,
        add_ms: int,
        idempotency_key: str | None,
        now_ms: int,
        moderator: str | None = None,
    ) -> Game:
        """Adds time to one side's clock. Without an idempotency key, a repeated request adds it again."""
        command = commands.AddTime(side, add_ms, key_digest("\0time", idempotency_key), moderator)
        return (await self._games.commit(game_id, command, now_ms))[0]

    def last_served_ms(self, game_id: str) -> int:
        """Returns the time that an `arbiter` command gives its ruling, which is at most the last heartbeat.

        At a later time a flag could be due, and ruling on that flag would wait for a running game service.
        """
        return min(self._time.now_ms(), self._heartbeats.of(partition_of(game_id)).last_ms)

    async def abort_game(self, game_id: str) -> bool:
        """Ends a live game without a result. Returns False if it was aborted already."""
        _, steps = await self._games.commit(game_id, commands.Annul(), self.last_served_ms(game_id))
        return bool(steps)
