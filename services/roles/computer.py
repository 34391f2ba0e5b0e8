"""The computer role: takes the engine's turns and mints puzzles, in child processes."""

import time
import zlib

import structlog
from prometheus_client import Histogram

from games import commands
from games.game import Game
from games.log import first_position
from games.move_list import uci_moves
from runtime.pacing import Pacer, Share
from services.fair_play.live_positions import LivePositions
from services.process.children import ChildDied, Children
from services.process.fair_places import FairPlaces
from services.puzzles.daily import utc_day
from services.puzzles.minting import days_to_mint, mint_for
from services.roles.thinker import timed_move
from store.games.commit_loop import Games
from store.puzzles import Puzzles
from store.transport.time import TimeBase

MINT_INTERVAL_S = 3_600
MINT_CHECK_INTERVAL_S = 1
# Levels up to this one think for hundredths of a second, so they get a spare place and need not wait behind a
# long search.
_LAST_QUICK_LEVEL = 5
# This many turns are leased at once, so that the next to be served can be chosen among them.
TURNS_IN_VIEW = 512
# A turn that has waited this long is put back, for another process to take or to make room for other turns.
_PATIENCE_S = 2.0
# A turn whose position is in play is tried again ever less often, since that game may last for days.
_FIRST_RETRY_MS, _SLOWEST_RETRY_MS = 3_000, 600_000

THINK_SECONDS = Histogram(
    "arbiter_engine_think_seconds",
    "The computer's time for one move",
    buckets=(0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10),
)
log = structlog.get_logger()


class Computer:
    def __init__(
        self,
        time: TimeBase,
        pacer: Pacer,
        games: Games,
        puzzles: Puzzles,
        live_positions: LivePositions,
        processes: int,
        uci_engine: str | None,
    ) -> None:
        self._time, self._pacer, self._games, self._puzzles = time, pacer, games, puzzles
        self._live_positions, self._processes, self._uci_engine = live_positions, processes, uci_engine
        self.children = Children(processes + 1)
        self._places, self._spare_place = FairPlaces(processes), FairPlaces(1)
        self._minted_s = -float(MINT_INTERVAL_S)

    def is_busy(self) -> bool:
        return self.children.callers >= self._processes

    async def take_turn(self, game_id: str) -> int | None:
        game = await self._pacer.run(self._games.get(game_id), Share("engine"))
        if game.outcome is not None or game.seat_to_move.kind != "computer":
            return None
        player_id = game.setup.seats[1 - game.position.turn].id
        if await self._pacer.run(self._live_positions.would_advise(game), Share("engine", player_id)):
            await self._games.commit(game_id, commands.ComputerRefuses(), self._time.now_ms())
            waited_ms = self._time.now_ms() - game.turn_began_ms
            return self._time.now_ms() + min(max(_FIRST_RETRY_MS, waited_ms // 4), _SLOWEST_RETRY_MS)
        is_quick = (game.setup.settings.level or 1) <= _LAST_QUICK_LEVEL
        places = self._spare_place if is_quick and not self._places.free else self._places
        if not await places.take(player_id, _PATIENCE_S):
            return self._time.now_ms()
        started_s = time.monotonic()
        try:
            if await self._was_taken_back(game):
                return None
            uci, thought_ms = await self._think(game)
        except ChildDied as error:
            log.warning("engine_died", game_id=game_id, cause=str(error))
            return self._time.now_ms() + 500
        finally:
            places.give_back(player_id, time.monotonic() - started_s)
        THINK_SECONDS.observe(thought_ms / 1000)
        await self._games.commit(
            game_id, commands.ComputerMove(uci, game.ply + 1, thought_ms, game.seq), self._time.now_ms()
        )
        return None

    async def _was_taken_back(self, game: Game) -> bool:
        """A turn that was taken back while it waited gives up its place, which the next turn may need."""
        if not game.setup.settings.takebacks:
            return False
        return (await self._games.get(game.id)).was_taken_back_after(game.seq)

    async def _think(self, game: Game) -> tuple[str, int]:
        settings, clock = game.setup.settings, game.clock
        return await self.children.call(
            timed_move,
            first_position(settings).fen(),
            uci_moves(game),
            chess960=settings.variant == "chess960",
            level=settings.level or 1,
            seed=zlib.crc32(f"{game.id} {game.setup.created_ms}".encode()),
            remaining_ms=clock.remaining_ms[game.position.turn] if clock else None,
            increment_ms=clock.increment_ms if clock else 0,
            uci_engine=self._uci_engine,
        )

    async def mint_if_due(self) -> None:
        if time.monotonic() - self._minted_s < MINT_INTERVAL_S:
            return
        for day in days_to_mint(utc_day(self._time.now_ms()), await self._puzzles.days()):
            await mint_for(self._puzzles, self.children, day)
        self._minted_s = time.monotonic()
