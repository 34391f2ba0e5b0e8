"""The one place that creates a game: `start_between`.

A game and its players lie in different partitions, so starting is a durable record followed by steps
that are safe to repeat. Whoever writes the record takes the steps at once; due work covers their death.
"""

import asyncio
import contextlib
import random
import secrets
import string
from collections.abc import Awaitable, Callable
from typing import get_args

import structlog
from msgspec.structs import replace
from prometheus_client import Counter

from clocks import Pair
from games import commands
from games.credits import BOOKED_WITHOUT_A_CLOCK_MS
from games.entries import Arrangement, Mode, Seat, Settings, Setup
from games.errors import NoSuchGame
from games.game import Game
from games.log import begin
from games.rating_categories import category_of
from matchmaking.game_settings import require_format_3, require_writable
from store.errors import Unavailable
from store.games.records import Queued
from store.players.records import Player
from store.store import Store

_ID_ALPHABET = string.ascii_letters + string.digits
_ID_LENGTH = 8
_ID_DRAWS = 16

STARTED = Counter("arbiter_games_started_total", "Games created, by mode", ["mode"])
for _mode in get_args(Mode):
    STARTED.labels(_mode)
log = structlog.get_logger()


def game_id_from(source: random.Random) -> str:
    return "".join(source.choices(_ID_ALPHABET, k=_ID_LENGTH))


def new_game_id(store: Store) -> str:
    """An id on a shard that is up, where any is."""
    for _ in range(_ID_DRAWS):
        game_id = game_id_from(random.SystemRandom())
        if store.can_reach(game_id):
            break
    return game_id


async def start_between(
    store: Store,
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
    require_writable(settings, store.formats)
    if arrangement is not None:
        require_format_3(store.formats, "Arranged games")
    seats = (seat_for(white, settings), seat_for(black, settings))
    setup = Setup(
        game_id or new_game_id(store), mode, seats, settings, store.time.now_ms(), arrangement=arrangement
    )
    if rematch_of is not None:
        setup = replace(setup, rematch_of=rematch_of.id, series=_series_after(rematch_of))
    if record is None:
        return await start_game(store, setup)
    return await start_recorded(store, setup.id, setup) if await record(setup) else None


def seat_for(player: Player | Seat, settings: Settings) -> Seat:
    if isinstance(player, Seat):
        return player
    return player.seat(category_of(settings), rated=settings.rated)


def _series_after(game: Game) -> Pair[float]:
    """Each side's points so far, for the rematch, in which the colours are swapped."""
    series, score = game.setup.series, (game.outcome.score if game.outcome else None) or (0, 0)
    return series[1] + score[1], series[0] + score[0]


async def start_game(store: Store, setup: Setup) -> Game:
    """Creates the game, or returns the one that has its id."""
    game = begin(replace(setup, created_ms=store.time.now_ms()))
    if is_new := await store.records.create(game):
        STARTED.labels(setup.mode).inc()
        log.info("game_started", game_id=game.id, mode=setup.mode, player_ids=game.account_ids)
    else:
        game = await store.games.get(setup.id)
    with contextlib.suppress(Unavailable):  # the game stands, and due work tells its players
        await announce(store, game)
        if is_new:
            await credit_late_start(store, game)
    return game


async def start_recorded(store: Store, game_id: str, setup: Setup | None = None) -> Game | None:
    """Carries out a start that the lobby has recorded. None if there is neither record nor game."""
    setup = setup or await store.lobby.recorded_start(game_id)
    if setup is None:
        return await store.games.find(game_id)
    game = await start_game(store, setup)
    await store.lobby.forget_start(game_id)
    return game


async def find_or_start(store: Store, game_id: str) -> Game | None:
    """A game that the lobby names, though its start may still be under way."""
    return await store.games.find(game_id) or await start_recorded(store, game_id)


async def announce(store: Store, game: Game) -> None:
    await asyncio.gather(*(_announce_to(store, player_id, game) for player_id in game.account_ids))
    await store.public_games.enter(game)
    await store.lobby.forget_announcement(game.id)


async def credit_late_start(store: Store, game: Game) -> None:
    """Credits the first mover with the time until now. Call it as soon as the game has been announced."""
    created_ms, now_ms = game.setup.created_ms, store.time.now_ms()
    if game.ply == 0 and now_ms - created_ms >= BOOKED_WITHOUT_A_CLOCK_MS:
        await store.games.credit_delay(game.id, game.seat_to_move.id, (created_ms, now_ms))


async def _announce_to(store: Store, player_id: str, game: Game) -> None:
    player = await store.histories.enter(player_id, game)
    # A player who was deleted as the game began must be erased from this game too.
    if player is None and await store.deletions.erase_again(player_id):
        await store.histories.enter(player_id, game)
    for old_game_id in player.rematch_offers if player else ():
        if old_game_id != game.setup.rematch_of:
            await _lapse_offer(store, old_game_id, player_id)
        await store.players.forget_rematch_offer(player_id, old_game_id)


async def _lapse_offer(store: Store, game_id: str, player_id: str) -> None:
    """Queued, so that it runs after an acceptance that the matchmaker has already begun."""
    command, now_ms = commands.LapseRematch(player_id), store.time.now_ms()
    if (await store.archive.locate(game_id)).is_only_archived:
        # Unread, since the start of a game must not wait for the archive.
        await store.records.enqueue(game_id, Queued(secrets.token_bytes(8), now_ms, command))
        return
    try:
        _, queued, is_new = await store.games.vet(game_id, command, now_ms)
    except NoSuchGame:
        return
    if queued is not None and is_new:
        await store.records.enqueue(game_id, queued)
        await store.games.apply_if_first(game_id, queued)
