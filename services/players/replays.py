"""Working a player's rating out again after a correction, and writing the new steps into their games.

A replay reads the games, swaps the new rating in, and then rewrites the games. Any number may run at once,
and each may die at any point:
- The swap fails if another replay has swapped since the games were read.
- The ledger keeps a `Rewrite` until the games are rewritten, so that the next replay covers those games too.
- A step never replaces one that was written later.
"""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from dataclasses import replace as changed
from functools import partial
from weakref import WeakValueDictionary

from msgspec.structs import replace

from games.entries import RatingStep
from games.errors import NoSuchGame
from games.game import Game
from games.rated_games import (
    EarlierSteps,
    RatedGame,
    is_a_step,
    opening_of,
    rated_game,
    summary_of,
    with_step,
    with_step_retaken,
)
from games.rating_categories import RatingCategory, category_of
from games.ratings import Rating
from games.rerating import UNNUMBERED, Replay
from runtime.errors import Unavailable
from runtime.tasks import in_slices
from store.archive import Archive
from store.archiving.archiver import GAMES_A_BATCH, Archiver
from store.archiving.finished import FinishedGames
from store.games.commit_loop import Games
from store.players.standings import Count, Held, Standings
from store.transport.time import TimeBase

_STEPS_A_SLICE = 50  # about a millisecond's work
_REWRITES_AT_ONCE = 10
# After this long a replay stops waiting and falls due again, which frees its worker for another game.
_PATIENCE_S = 5.0
_SETTLING_POLL_S = 0.02
# Replays of one player would only undo each other's work, so those in one process take turns.
_turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


@dataclass
class _Batch:
    """Corrections of one player's games that wait for the same turn. A single replay serves them all."""

    game_ids: set[str]
    has_ended: asyncio.Event = field(default_factory=asyncio.Event)
    has_succeeded: bool = False


_waiting: dict[str, _Batch] = {}  # by player


@dataclass(frozen=True)
class Replays:
    _time: TimeBase
    _archive: Archive
    _games: Games
    _standings: Standings
    _archiver: Archiver
    _finished: FinishedGames

    async def replay_from(self, player_id: str, game_id: str) -> None:
        """Works out the player's rating again from this game on. It is safe to repeat. Raises Unavailable."""
        if (batch := _waiting.get(player_id)) is not None:
            batch.game_ids.add(game_id)
            await batch.has_ended.wait()
            if not batch.has_succeeded:
                raise Unavailable("a correction waits for another correction of this player's")
            return
        batch = _waiting[player_id] = _Batch({game_id})
        try:
            async with _turn_of(player_id):
                await self._replay_all(player_id, batch.game_ids)
            batch.has_succeeded = True
        finally:
            batch.has_ended.set()

    async def _replay_all(self, player_id: str, game_ids: set[str]) -> None:
        """Replays each category once, from the earliest of these games in it."""
        corrected: dict[RatingCategory, list[RatedGame]] = {}
        disowned = await self._standings.disowned(player_id)
        for game_id in game_ids - disowned:
            game = await self._games.find(game_id)
            if game is None or (side := game.find_side(player_id)) is None:
                continue
            rated, category = rated_game(summary_of(game), side), category_of(game.setup.settings)
            held = await self._standings.find(player_id, category, game_id)
            if held is not None and rated.result.finished_ms >= held.standing.ledger.since_ms:
                corrected.setdefault(category, []).append(rated)
            else:
                await self._finished.rewrite(game_id, partial(with_step_retaken, player_id=player_id))
        for category, games in corrected.items():
            while not await self._try_replay(player_id, category, min(games, key=lambda rated: rated.order)):
                pass

    async def _try_replay(self, player_id: str, category: RatingCategory, earliest: RatedGame) -> bool:
        """Replays one category from `earliest` on. Returns False if another replay was stored first."""
        disowned = await self._standings.disowned(player_id)
        first = held = await self._standings.find(player_id, category)
        if first is None:
            return True
        ledger, first_number = first.standing.ledger, earliest.order[0]
        if ledger.rewrite is not None:
            first_number = min(first_number, ledger.rewrite.first_number)
        if not (games := await self._games_from(first, first_number, disowned, earliest.result.game_id)):
            return True
        replay, earlier = Replay(ledger, first_number, _opening(first, games)), EarlierSteps(first.last_given)

        def take(rated: RatedGame) -> tuple[RatedGame, RatingStep]:
            return rated, replay.take(earlier.step_of(rated), rated.result)

        steps = await in_slices(games, take, _STEPS_A_SLICE)
        while held is not None:
            standing = replay.standing(held.standing, self._time.now_ms())
            if await self._standings.swap(held, standing):
                # After an unfinished replay even unchanged steps are written, so that no late write of that
                # replay can replace them.
                stale = [(rated, step) for rated, step in steps if ledger.rewrite or step != rated.step]
                await self._rewrite_games(player_id, stale, standing.ledger.written_ms)
                await self._end_rewrite(player_id, first.category, standing.ledger.replayed_ms)
                break
            taken_number = held.standing.ledger.last_number
            if (held := await self._standings.find(player_id, first.category)) is not None:
                if held.standing.ledger.replayed_ms != ledger.replayed_ms:
                    return False
                newer = await self._games_from(held, taken_number + 1, disowned)
                steps += await in_slices(newer, take, _STEPS_A_SLICE)
        return True

    async def _games_from(
        self, held: Held, first_number: int, disowned: set[str], with_game_id: str | None = None
    ) -> list[RatedGame]:
        """Returns the games that the standing counts from step `first_number` on, in order.

        The player's history is read no further back than is needed to find them all.
        """
        async with _patiently("a game of this player's to be settled"):
            for game_id, count in held.unsettled.items():
                while count is not None and _lacks(await self._games.find(game_id), held.player_id, count):  # noqa: ASYNC110
                    await asyncio.sleep(_SETTLING_POLL_S)
        numbers = range(first_number, held.standing.ledger.last_number + 1)
        if not numbers:
            return []
        passed_over = disowned | {game_id for game_id, count in held.unsettled.items() if count is None}
        games, seen_numbers = list[RatedGame](), set[int]()
        async for game in self._finished.of_player(held.player_id):
            if game.id == with_game_id:
                with_game_id = None
            rated = None if game.id in passed_over else _as_rated(game, held)
            if rated is not None and (number := rated.order[0]) in numbers:
                games.append(rated)
                seen_numbers.add(number)
            if first_number != UNNUMBERED and with_game_id is None and len(seen_numbers) == len(numbers):
                break
        return sorted(games, key=lambda rated: rated.order)

    async def _rewrite_games(
        self, player_id: str, steps: list[tuple[RatedGame, RatingStep]], written_ms: int
    ) -> None:
        archived: list[str] = []

        async def rewrite(game_id: str, step: RatingStep) -> None:
            if (await self._archive.locate(game_id)).mark is not None:
                archived.append(game_id)
            with contextlib.suppress(NoSuchGame):
                restate = partial(with_step, player_id=player_id, step=replace(step, written_ms=written_ms))
                await self._finished.rewrite(game_id, restate)

        for first in range(0, len(steps), _REWRITES_AT_ONCE):
            some = steps[first : first + _REWRITES_AT_ONCE]
            await asyncio.gather(*(rewrite(rated.result.game_id, step) for rated, step in some))
            # Changing an archived game brings it back into Redis. Such games are moved out again at once, or
            # a long history could fill Redis.
            if len(archived) >= GAMES_A_BATCH:
                await self._archiver.move(archived)
                archived.clear()
        await self._archiver.move(archived)

    async def _end_rewrite(self, player_id: str, category: RatingCategory, replayed_ms: int) -> None:
        """Clears the ledger's `Rewrite`, unless a later replay has taken it over."""
        while (held := await self._standings.find(player_id, category)) is not None:
            ledger = held.standing.ledger
            if ledger.replayed_ms != replayed_ms:
                return
            if await self._standings.swap(held, changed(held.standing, ledger=replace(ledger, rewrite=None))):
                return


@contextlib.asynccontextmanager
async def _turn_of(player_id: str) -> AsyncIterator[None]:
    """Waits for the player's earlier replay, and holds off their later ones.

    The waiting batch is then closed, since this replay may miss a correction that comes later.
    """
    turn = _turns.setdefault(player_id, asyncio.Lock())
    try:
        async with _patiently("another correction of this player's"):
            await turn.acquire()
    finally:
        del _waiting[player_id]
    try:
        yield
    finally:
        turn.release()


def _lacks(game: Game | None, player_id: str, count: Count) -> bool:
    """Returns whether the game's log still lacks a step that the player's rating has counted."""
    if game is None or game.outcome is None or (side := game.find_side(player_id)) is None:
        return False
    summary = summary_of(game)
    if isinstance(count, int):
        return summary.last_settled is None
    return (step := summary.step(side)) is None or step.written_ms < count.written_ms


def _as_rated(game: Game, held: Held) -> RatedGame | None:
    settings = game.setup.settings
    if game.outcome is None or not settings.rated or category_of(settings) != held.category:
        return None
    summary = summary_of(game)
    if summary.finished_ms < held.standing.ledger.since_ms:
        return None
    is_counted = is_a_step(summary) and summary.last_settled is not None
    return rated_game(summary, game.side_of(held.player_id)) if is_counted else None


def _opening(held: Held, games: list[RatedGame]) -> Rating | None:
    """Returns the player's rating before the first of these games."""
    if games[0].step is not None:
        return games[0].step.before
    if (rewrite := held.standing.ledger.rewrite) is not None and rewrite.first_number == UNNUMBERED:
        return rewrite.opening
    unnumbered = [rated for rated in games if rated.order[0] == UNNUMBERED]
    following = games[len(unnumbered)].step if len(games) > len(unnumbered) else None
    after_them = (following.before if following else held.standing.rating) or Rating()
    return opening_of(games[0], max(0, after_them.games - sum(rated.was_counted for rated in unnumbered)))


@contextlib.asynccontextmanager
async def _patiently(awaited: str) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(_PATIENCE_S):
            yield
    except TimeoutError:
        raise Unavailable(f"a correction waits for {awaited}") from None
