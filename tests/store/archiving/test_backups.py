"""Backups of both stores."""

import pytest

from games import commands
from store.backup.file import BackupError, BackupFile
from store.errors import NeedsDatabase
from store.keys import partition_of
from tests.store.archiving.support import (
    archived_game,
    listed,
    options_for,
    query,
    settle_as_the_worker_does,
    settled_game,
)
from tests.support.clients import FOOLS_MATE
from tests.support.operating import (
    back_up,
    move_in,
    new_game,
    new_players,
    output_of,
    restore_into,
)

ROWS = "SELECT id, white_id, result, plies, record FROM games ORDER BY id"


async def everything(store, players):
    games = [[game async for game in store.finished.of_player(name)] for name in players]
    return games, [await store.players.find(name) for name in players]


async def catch_up(store, game_ids):
    """What a scorekeeper does after a restore."""
    for game_id in game_ids:
        partition = partition_of(game_id)
        if await store.database.call(
            partition, "ZSCORE", store.database.keys.due(partition, "settle"), game_id
        ):
            await settle_as_the_worker_does(store, game_id)
    await store.archiver.move_due(0)


@pytest.mark.system
async def test_a_backup_moves_to_sqlite_and_back_or_to_redis_alone(
    store, database_url, new_store, new_database, shared_redis, tmp_path
):
    players = await new_players(store)
    games = [await archived_game(store, players) for _ in range(3)] + [await settled_game(store, players)]
    await store.games.commit(games[0].id, commands.Chat(players[0], "in both"), store.time.now_ms())
    await store.archiver.move([games[3].id], 60_000)
    expected, file = await everything(store, players), tmp_path / "backup"
    saved = await output_of("backup", file, *options_for(store, database_url, shared_redis.url))
    assert "2 players and 4 games" in saved

    for url in (f"sqlite:///{tmp_path}/between.sqlite", new_database(), None):
        target = await new_store(url)
        with file.open("rb") as source:
            await restore_into(target, BackupFile(source))
        assert await everything(target, players) == expected
        if url is not None:
            await catch_up(target, [game.id for game in games])
            assert await everything(target, players) == expected
            assert (
                len(await query(target, ROWS)) == 4 and len(await query(target, "SELECT * FROM ratings")) == 8
            )
            assert await target.histories.oldest(players[0]) is None
            await output_of("backup", file, *options_for(target, url, shared_redis.url))


@pytest.mark.parametrize("moment", ["player", "game"])
async def test_games_that_end_and_move_during_a_backup_are_restored_once_and_rated_once(
    store, new_store, new_database, moment
):
    async def play_on(items):
        if len(games) == 3 and sum(item.name.startswith(f"{moment}:") for item in items) >= 2:
            await move_in(store, games[2], FOOLS_MATE)
            await settle_as_the_worker_does(store, games[2].id)
            await store.archiver.move([game.id for game in games])
            games.append(await archived_game(store, players))

    players = await new_players(store)
    games = [
        await archived_game(store, players),
        await settled_game(store, players),
        await new_game(store, players),
    ]
    backup, target = await back_up(store, play_on), await new_store(new_database())
    await restore_into(target, backup)
    await catch_up(target, [game.id for game in games])

    assert await listed(target, players[0]) == [game.id for game in reversed(games)]
    finished = [game async for game in target.finished.of_player(players[0]) if game.settled]
    assert (await target.players.find(players[0])).ratings["rapid"].games == len(finished) >= 3
    assert sorted(row[0] for row in await query(target, ROWS)) == sorted(game.id for game in finished)


async def test_a_restore_replaces_the_archive_only_when_told_and_never_forgets_it(
    store, new_store, database_url
):
    players = await new_players(store)
    first = await archived_game(store, players)
    backup = await back_up(store)
    later = await archived_game(store, players)
    without_database = await new_store(None, store.database.keys.prefix)

    with pytest.raises(BackupError, match="already holds games"):
        await restore_into(await new_store(database_url), backup)
    with pytest.raises(BackupError, match="--database-url"):
        await restore_into(without_database, backup, overwrite=True)
    with pytest.raises(NeedsDatabase):
        await back_up(without_database)
    assert await listed(store, players[0]) == [later.id, first.id]

    await restore_into(store, backup, overwrite=True)
    assert [row[0] for row in await query(store, ROWS)] == await listed(store, players[0]) == [first.id]
    assert await store.games.find(later.id) is None
