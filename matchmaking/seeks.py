"""Asking for a random opponent, and the matchmaker's pass over those who ask."""

import asyncio
import contextlib
import random
from collections import Counter

from prometheus_client import Histogram

from clocks import Pair, TimeControl, running_time_ms, speed_of
from games.entries import ChatAudience, Settings, Setup, Visibility
from games.errors import Refusal
from games.game import Game
from matchmaking.game_settings import require_may_play, require_writable
from matchmaking.pairing import choose_pairs, settings_between, with_white_first
from matchmaking.start import find_or_start, start_between
from store.errors import Unavailable
from store.keys import LOBBY
from store.lobby.seeks import Seek
from store.players.records import Player
from store.store import Store

SEEK_LIFETIME_MS = 15_000  # since it was last placed or renewed
WIDEN_INTERVAL_MS = 250
LAPSE_INTERVAL_MS = 2_000
_PAIRS_AT_ONCE = 64
_MOST_PAIRED_AGAIN = 48  # in one pass

WAIT_SECONDS = Histogram(
    "arbiter_seek_wait_seconds",
    "From a seek to its pairing",
    buckets=(0.05, 0.2, 0.5, 1, 2.5, 5, 10, 30, 60, 300),
)


async def place(
    store: Store,
    player: Player,
    control: TimeControl,
    holder: str,
    *,
    rated: bool,
    accepts_bots: bool,
    visibility: Visibility = "unlisted",
    chat: ChatAudience = "players",
) -> str | None:
    """Places or repeats the player's one seek. Returns their live random game instead, if they have one."""
    if control.days:  # a seek lasts only while its player waits, and allows them one game at a time
        raise Refusal("invalid_request", "`time_control`: for days a move, open a room or send a challenge.")
    wanted = Settings(control, rated, visibility=visibility, chat=chat)
    require_writable(wanted, store.formats)
    require_may_play(player, wanted, store.house_rules)
    now_ms = store.time.now_ms()
    seat, pool = player.seat(speed_of(control), rated=rated), f"{control} {'rated' if rated else 'casual'}"
    finished_game_id = ""
    while True:
        if player.live_games or finished_game_id:  # their last game may have been discounted just now
            player = await store.players.find(player.id) or player
        times = (now_ms, now_ms, player.parted_from, player.parted_ms)
        seek = Seek(
            seat, pool, control, rated, accepts_bots, player.white_surplus, holder, *times, visibility, chat
        )
        if not (game_id := await store.lobby.place_seek(seek, finished_game_id)):
            return None
        if game := await find_or_start(store, game_id):
            if game.outcome is None:
                return game_id
            await discount_if_unplayed(store, game)  # the scorekeeper may be behind
        finished_game_id = game_id


async def discount_if_unplayed(store: Store, game: Game) -> None:
    """A random game that ended unplayed is no turn with a colour, and its players next meet somebody else."""
    if not game.was_played:
        for player_id in game.account_ids:
            await store.histories.discount(player_id, game)


async def cancel(store: Store, player_id: str, holder: str | None = None) -> str | None:
    """Returns the player's live random game, if the cancellation came too late."""
    game_id = await store.lobby.cancel_seek(player_id, holder)
    return game_id if game_id and await is_live(store, game_id) else None


async def is_live(store: Store, game_id: str) -> bool:
    """Asks the game itself, since the lobby learns of an ending only once the game is settled."""
    game = await find_or_start(store, game_id)
    return game is not None and game.outcome is None


async def pair_seekers(store: Store, lifetime_ms: int = SEEK_LIFETIME_MS) -> int | None:
    """One pass. Returns when the next is due."""
    seeks = await store.lobby.seeks()
    beats = store.heartbeats.of(LOBBY)
    # Measured to the last heartbeat, so that an outage which is still going on does not count either.
    served_ms = min(store.time.now_ms(), beats.last_ms)
    standing = []
    for seek in seeks:
        if running_time_ms(seek.renewed_ms, served_ms, beats.outages[-4:]) < lifetime_ms:
            standing.append(seek)
        else:
            await store.lobby.lapse_seek(seek)
    pairs = await _unblocked_pairs(store, standing)
    for first in range(0, len(pairs), _PAIRS_AT_ONCE):
        await asyncio.gather(*(_pair(store, *pair) for pair in pairs[first : first + _PAIRS_AT_ONCE]))
    if not standing:
        return None
    crowded = max(Counter(seek.pool for seek in standing).values()) > 1
    return store.time.now_ms() + (WIDEN_INTERVAL_MS if crowded else LAPSE_INTERVAL_MS)


async def _unblocked_pairs(store: Store, seeks: list[Seek]) -> list[Pair[Seek]]:
    """Blocks are rare, so pairs are chosen without them. Those whom one then stops are paired again."""
    chosen, pairs = choose_pairs(seeks, store.time.now_ms()), list[Pair[Seek]]()
    for first in range(0, len(chosen), _PAIRS_AT_ONCE):
        some = chosen[first : first + _PAIRS_AT_ONCE]
        asked = (store.blocks.stands_between(one.seat.id, other.seat.id) for one, other in some)
        pairs += [pair for pair, stands in zip(some, await asyncio.gather(*asked), strict=True) if not stands]
    if len(pairs) == len(chosen):
        return pairs
    paired = {seek.seat.id for pair in pairs for seek in pair}
    left = [seek for seek in seeks if seek.seat.id not in paired]
    # By lot, so that a ring of players who all block each other neither slows a pass nor keeps anybody out.
    left = random.sample(left, min(len(left), _MOST_PAIRED_AGAIN))
    blocked = await store.blocks.among([seek.seat.id for seek in left])
    return pairs + choose_pairs(left, store.time.now_ms(), blocked)


async def _pair(store: Store, first: Seek, second: Seek) -> None:
    white, black = with_white_first(first, second, random.SystemRandom())

    async def record(setup: Setup) -> bool:
        if not await store.lobby.pair(white, black, setup):
            return False
        for seek in (white, black):
            WAIT_SECONDS.observe(max(0, setup.created_ms - seek.since_ms) / 1000)
        return True

    settings = settings_between(white, black)
    with contextlib.suppress(Unavailable):  # the seeks or the start's record remain, for the next try
        await start_between(store, white.seat, black.seat, settings, "random", record=record)
