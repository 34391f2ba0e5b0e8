"""Who is free to be paired in an arena."""

import pytest

from games import commands
from games.engagement import ABOUT_TO_START_MS
from store.store import open_store
from store.tournaments.attendance import who_is_free
from tests.support.operating import new_game, new_players, new_prefix
from tests.support.parts import connect, start_beating

STARTED = ("e4", "e5")


@pytest.fixture
async def store(shared_redis):
    async with open_store(shared_redis.url, new_prefix()) as store:
        await start_beating(store)
        yield store


@pytest.mark.parametrize(
    ("control", "mode", "moves", "later_ms", "is_free"),
    [
        ("10+0", "friend", STARTED, 0, False),
        ("180+0", "friend", STARTED, 2 * ABOUT_TO_START_MS, False),
        ("10+0", "computer", STARTED, 0, False),
        ("10+0", "friend", (), 0, False),
        ("10+0", "friend", ("e4",), 2 * ABOUT_TO_START_MS, True),
        ("10+0", "arranged", (), 86_400_000 - ABOUT_TO_START_MS // 2, False),
        ("10+0", "local", STARTED, 0, True),
        ("3d", "friend", STARTED, 0, True),
        (None, "friend", STARTED, 0, True),
    ],
)
async def test_only_a_clock_of_minutes_that_runs_or_is_about_to_keeps_a_player_busy(
    store, control, mode, moves, later_ms, is_free
):
    async def free():
        return await who_is_free(store.database, [player, idle, absent], store.time.now_ms() + later_ms)

    player, opponent, idle, absent = await new_players(store, 4)
    await connect(store, player)
    await connect(store, idle)
    game = await new_game(store, (player, opponent), moves, control, mode)
    assert await free() == ({player, idle} if is_free else {idle})
    await store.games.commit(game.id, commands.Annul(), store.time.now_ms())  # No scorekeeper settles it.
    assert await free() == {player, idle}
