import asyncio
import tracemalloc

import pytest
from msgspec.structs import replace

from games import commands, log
from games.decide import decide
from games.errors import NoSuchGame
from games.pgn import game_pgn
from games.scoresheet import Scoresheet
from games.views import game_view
from runtime import pacing
from store.games.cache import GameCache
from store.keys import partition_of
from store.store import open_store
from tests.support.long_games import long_game, long_line


@pytest.fixture
async def stores(shared_redis, request):
    """Two processes' worth, under a prefix that no server works on."""
    prefix = f"{request.node.name}:"
    async with open_store(shared_redis.url, prefix) as first, open_store(shared_redis.url, prefix) as second:
        yield first, second


@pytest.fixture
def noted(monkeypatch):
    """Each move that is replayed into a scoresheet."""
    moves, add_move = [], Scoresheet.add_move
    monkeypatch.setattr(Scoresheet, "add_move", lambda *move: (moves.append(move), add_move(*move)))
    return moves


async def test_a_long_game_is_replayed_in_slices_and_once_for_all_who_ask(stores, noted, monkeypatch):
    writer, reader = stores
    await writer.records.create(long_game(1_900))
    noted.clear()
    # For the pacer, time passes only as entries are replayed: a millisecond for each slice, on any machine.
    for clock in ("perf_counter", "monotonic"):
        monkeypatch.setattr(pacing, clock, lambda: len(noted) / log.ENTRIES_A_SLICE / 1000)
    most, reads = 0, asyncio.gather(*(reader.games.get("longgame") for _ in range(50)))
    while not reads.done():
        before = len(noted)
        await asyncio.sleep(0)
        most = max(most, len(noted) - before)
    for game in reads.result():
        assert tuple(move.uci for move in game_view(game, 0).moves) == long_line(1_900)
    assert (len(noted), most < 1_000) == (1_900, True)


async def test_a_game_that_grows_here_never_has_much_left_to_read(stores):
    store, game = stores[0], long_game(0)
    await store.records.create(game)
    for uci in long_line(300):
        steps = decide(game, commands.Move("both", uci), game.at_ms)
        assert await store.records.append(game, steps)
        game = steps[-1].after
    assert game.seq - game.scoresheet.seq <= log.MOST_UNREAD_ENTRIES


async def test_a_finished_game_is_cached_and_never_stale(stores):
    writer, reader = stores
    game = long_game(80)
    await writer.records.create(game)
    await writer.records.append(game, decide(game, commands.Resign("both", 0), game.at_ms))
    game = await reader.games.get(game.id)
    assert await reader.games.get(game.id) is game

    await writer.records.append(game, decide(game, commands.Chat("both", "again?"), game.at_ms))
    assert len((await reader.games.get(game.id)).chat_lines) == 1
    await writer.finished.anonymise(game.id, "both")
    assert '[White "Anonymous"]' in game_pgn(await reader.games.get(game.id))
    await writer.database.call(partition_of(game.id), "DEL", writer.records.channel_of(game.id))
    with pytest.raises(NoSuchGame):
        await reader.games.get(game.id)


@pytest.mark.parametrize("plies", [80, 1_900])
def test_the_cache_keeps_within_its_memory(plies):
    game = long_game(plies)
    game_pgn(game)
    cache = GameCache(3 * game.memory_bytes)
    tracemalloc.start()
    for number in range(5):
        copy = log.with_log(
            game, replace(game.setup, id=f"game{number}"), log.entries_in(game.log, game.seq)[1:]
        )
        cache.put(log.restore(copy.log, copy.seq))
        game_pgn(cache.get(copy.id))
    del copy
    held_bytes = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert (cache.get("game1"), cache.get("game4").ply) == (None, plies)
    assert held_bytes < 1.5 * cache.size_bytes


async def test_a_game_is_drawn_at_its_greatest_length(stores, monkeypatch):
    store = stores[0]
    monkeypatch.setattr("games.length.MAX_PLIES", 12)
    game = long_game(10, created_ms=store.time.now_ms())
    await store.records.create(game)
    for uci in long_line(12)[10:]:
        assert game.outcome is None
        game, _ = await store.games.commit(game.id, commands.Move("both", uci), store.time.now_ms())
    outcome = game_view(await stores[1].games.get(game.id), 0).outcome
    assert (outcome.reason, outcome.result) == ("move_limit", "1/2-1/2")
