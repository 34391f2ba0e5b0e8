"""Makes reviews for the computer role, one slice for each asker in turn, in a child process of its own."""

from collections.abc import Callable

import structlog

from services.process.children import ChildDied, Children
from services.reviews.asking import begin_review
from services.reviews.slices import advance
from store.games.commit_loop import Games
from store.games.reviews import Reviews
from store.transport.time import TimeBase

_BUSY_WAIT_MS = 250
_AFTER_DEATH_MS = 1_000
log = structlog.get_logger()


class Reviewer:
    def __init__(
        self,
        time: TimeBase,
        games: Games,
        reviews: Reviews,
        uci_engine: str | None,
        is_computer_busy: Callable[[], bool],
    ) -> None:
        self._time, self._games, self._reviews = time, games, reviews
        self._uci_engine, self._is_computer_busy = uci_engine, is_computer_busy
        self.children = Children(1)

    async def take_turn(self, asker: str) -> int | None:
        """Makes one slice of the asker's first review, and returns when the next slice is due.

        The next slice is due at once, which puts this asker behind everybody who is already waiting.
        """
        if self._is_computer_busy():
            return self._time.now_ms() + _BUSY_WAIT_MS
        game_id = await self._reviews.first_asked(asker)
        if game_id is None:
            return None
        try:
            is_over = await self._advance(game_id)
        except ChildDied as error:
            log.warning("engine_died", game_id=game_id, cause=str(error))
            return self._time.now_ms() + _AFTER_DEATH_MS
        if is_over:
            await self._reviews.forget_asked(asker, game_id)
        return self._time.now_ms()

    async def _advance(self, game_id: str) -> bool:
        """Takes the game's review one step further. Returns whether there is no more to do for this game."""
        stored = await self._reviews.find(game_id)
        if stored is None:
            game = await self._games.find(game_id)
            if game is None or game.outcome is None:
                return True
            await begin_review(self._reviews, game)
            return False
        record, is_done = await self.children.call(advance, stored, self._uci_engine)
        if record == stored or await self._reviews.save(game_id, stored, record, is_done=is_done):
            return is_done
        return await self._games.find(game_id) is None
