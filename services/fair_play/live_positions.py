"""Keeps this server's engines from advising a player on a game that they are playing against somebody."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Iterable
from dataclasses import dataclass

from fair_play.positions import OPENING_PLIES, Placement, is_at_stake, is_near, placement_of, reflections_of
from games.entries import Settings
from games.errors import Refusal
from games.game import Game
from games.log import first_position
from games.move_list import moves_in
from runtime.errors import Unavailable
from store.games.commit_loop import Games
from store.games.records import Records
from store.players.histories import Histories

_PLIES_A_TURN = 16  # The work then yields to the event loop.


def position_in_play() -> Refusal:
    return Refusal(
        "position_in_play",
        "This position is from a game against a person that is still being played. Try again after that game.",
    )


@dataclass(frozen=True)
class LivePositions:
    _records: Records
    _games: Games
    _histories: Histories

    async def require_free_start(self, player_id: str, settings: Settings) -> None:
        """Raises Refusal if a game against the computer would start from any position of a live game."""
        if settings.fen is None:
            return
        asked = placement_of(first_position(settings))
        for live in await self._at_stake([player_id]):
            earlier = {one async for one in _placements(live)}
            if _is_near_any(asked, [_present(live)]) or not earlier.isdisjoint(reflections_of(asked)):
                raise position_in_play()

    async def would_advise(self, game: Game) -> bool:
        """Whether the computer's next move in this game would be advice to its opponent."""
        if game.setup.settings.fen is None and game.ply < OPENING_PLIES:
            return False
        lives = await self._at_stake(game.account_ids)
        return _is_near_any(placement_of(game.position), map(_present, lives))

    async def may_show_review(self, game: Game, asker_id: str | None) -> bool:
        """Whether the review of a finished game holds no advice on a live one.

        A cheat could copy their live game into a game of their own, and ask for its review without a token. So
        the live games of a lone player are checked whoever asks, unless they began after this game ended.
        """
        lone_ids = game.account_ids if len(game.account_ids) == 1 else []
        lives = [
            live
            for live in await self._at_stake({*lone_ids, *filter(None, [asker_id])})
            if asker_id in live.account_ids or live.setup.created_ms <= (game.finished_ms or 0)
        ]
        if not lives:
            return True
        presents = list(map(_present, lives))
        first_ply = OPENING_PLIES if game.setup.settings.fen is None else 0
        async for placement in _placements(game, first_ply):
            if _is_near_any(placement, presents):
                return False
        return True

    async def require_may_show_review(self, game: Game, asker_id: str | None) -> None:
        if game.outcome is not None and not await self.may_show_review(game, asker_id):
            raise position_in_play()

    async def _at_stake(self, player_ids: Iterable[str]) -> list[Game]:
        """Returns the players' live games against somebody else, without those on a shard that is down."""
        games = []
        for player_id in player_ids:
            with contextlib.suppress(Unavailable):
                for game_id in await self._histories.live(player_id):
                    known = self._records.last_seen(game_id)
                    if known is None or len(known.account_ids) == 2:
                        with contextlib.suppress(Unavailable):
                            games.append(await self._games.find(game_id))
        return [game for game in games if game is not None and is_at_stake(game)]


def _present(game: Game) -> tuple[Placement, int]:
    return placement_of(game.position), game.ply


def _is_near_any(asked: Placement, presents: Iterable[tuple[Placement, int]]) -> bool:
    reflections = reflections_of(asked)
    return any(is_near(one, placement, ply) for placement, ply in presents for one in reflections)


async def _placements(game: Game, first_ply: int = 0) -> AsyncIterator[Placement]:
    if first_ply == 0:
        yield placement_of(first_position(game.setup.settings))
    for ply, (_, _, position) in enumerate(moves_in(game), 1):
        if ply >= first_ply:
            yield placement_of(position)
        if ply % _PLIES_A_TURN == 0:
            await asyncio.sleep(0)
