"""The one place that creates a game: `start_between`.

A game and its players lie in different partitions, so starting is a durable record followed by steps
that are safe to repeat. Whoever writes the record takes the steps at once; due work covers their death.
"""

import contextlib
import random
import string
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import get_args

import structlog
from msgspec.structs import replace
from prometheus_client import Counter

from clocks import Pair
from games.entries import Arrangement, Mode, Seat, Settings, Setup
from games.game import Game
from games.log import begin
from games.rating_categories import category_of
from matchmaking.announcer import Announcer
from store.errors import Unavailable
from store.games.commit_loop import Games
from store.games.records import Records
from store.lobby.seeks import Lobby
from store.players.records import Player
from store.transport.database import Database
from store.transport.time import TimeBase

_ID_ALPHABET = string.ascii_letters + string.digits
_ID_LENGTH = 8
_ID_DRAWS = 16

STARTED = Counter("arbiter_games_started_total", "Games created, by mode", ["mode"])
for _mode in get_args(Mode):
    STARTED.labels(_mode)
log = structlog.get_logger()


def game_id_from(source: random.Random) -> str:
    return "".join(source.choices(_ID_ALPHABET, k=_ID_LENGTH))


def new_game_id(database: Database) -> str:
    """An id on a shard that is up, where any is."""
    for _ in range(_ID_DRAWS):
        game_id = game_id_from(random.SystemRandom())
        if database.can_reach(game_id):
            break
    return game_id


def unkeyed_game_id(database: Database, idempotency_key: str | None) -> str | None:
    """A new id on a shard that is up. None under an idempotency key, which must give the same id each time."""
    return new_game_id(database) if idempotency_key is None else None


@dataclass(frozen=True)
class Starter:
    _database: Database
    _time: TimeBase
    _records: Records
    _games: Games
    _lobby: Lobby
    _announcer: Announcer

    async def start_between(
        self,
        white: Player | Seat,
        black: Player | Seat,
        settings: Settings,
        mode: Mode,
        *,
        game_id: str | None = None,
        rematch_of: Game | None = None,
        record: Callable[[Setup], Awaitable[bool]] | None = None,
        arrangement: Arrangement | None = None,
    ) -> Game | None:
        """These two play now. With the same `game_id` again, it returns the same game.

        `record` writes the setup to the lobby, in one step with using up the seeks, the room or the challenge
        that led to it. If it returns False, somebody else was quicker: no game starts, and this returns None.
        """
        seats = (seat_for(white, settings), seat_for(black, settings))
        setup = Setup(
            game_id or new_game_id(self._database),
            mode,
            seats,
            settings,
            self._time.now_ms(),
            arrangement=arrangement,
        )
        if rematch_of is not None:
            setup = replace(setup, rematch_of=rematch_of.id, series=_series_after(rematch_of))
        if record is None:
            return await self.start_game(setup)
        return await self.start_recorded(setup.id, setup) if await record(setup) else None

    async def start_game(self, setup: Setup) -> Game:
        """Creates the game, or returns the one that has its id."""
        game = begin(replace(setup, created_ms=self._time.now_ms()))
        if is_new := await self._records.create(game):
            STARTED.labels(setup.mode).inc()
            log.info("game_started", game_id=game.id, mode=setup.mode, player_ids=game.account_ids)
        else:
            game = await self._games.get(setup.id)
        with contextlib.suppress(Unavailable):  # the game stands, and due work tells its players
            await self._announcer.announce(game)
            if is_new:
                await self._announcer.credit_late_start(game)
        return game

    async def start_recorded(self, game_id: str, setup: Setup | None = None) -> Game | None:
        """Carries out a start that the lobby has recorded. None if there is neither record nor game."""
        setup = setup or await self._lobby.recorded_start(game_id)
        if setup is None:
            return await self._games.find(game_id)
        game = await self.start_game(setup)
        await self._lobby.forget_start(game_id)
        return game

    async def find_or_start(self, game_id: str) -> Game | None:
        """A game that the lobby names, though its start may still be under way."""
        return await self._games.find(game_id) or await self.start_recorded(game_id)


def seat_for(player: Player | Seat, settings: Settings) -> Seat:
    if isinstance(player, Seat):
        return player
    return player.seat(category_of(settings), rated=settings.rated)


def _series_after(game: Game) -> Pair[float]:
    """Each side's points so far, for the rematch, in which the colours are swapped."""
    series, score = game.setup.series, (game.outcome.score if game.outcome else None) or (0, 0)
    return series[1] + score[1], series[0] + score[0]
