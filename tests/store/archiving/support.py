from sqlalchemy import text

from services.actions.old_games import Amount
from services.wiring import Actions
from store.keys import partition_of
from tests.support.clients import FOOLS_MATE
from tests.support.operating import new_game


async def settled_game(store, players, moves=FOOLS_MATE, **options):
    game = await new_game(store, players, moves, **options)
    await settle_as_the_worker_does(store, game.id)
    return await store.games.get(game.id)


async def settle_as_the_worker_does(store, game_id):
    await Actions(store).scorekeeper.settle(game_id)
    partition = partition_of(game_id)
    await store.database.call(partition, "ZREM", store.database.keys.due(partition, "settle"), game_id)


async def archived_game(store, players, **options):
    game = await settled_game(store, players, **options)
    assert await store.archiver.move([game.id]) == 1
    return game


async def pruned(store, before_ms):
    return sum([amount async for amount in Actions(store).old_games.delete_old(before_ms)], Amount())


async def listed(store, player_id):
    return [game.id async for game in store.finished.of_player(player_id)]


async def query(store, statement):
    rows = await store.archive.any_tables().sql.read(
        lambda connection: connection.execute(text(statement)), 30
    )
    return [tuple(row) for row in rows]


def options_for(store, database_url, redis_url):
    return [
        "--redis-url",
        redis_url,
        "--key-prefix",
        store.database.keys.prefix,
        "--database-url",
        database_url,
    ]
