"""What readers and receivers see during a restore, and after it."""

import pytest

from games import commands
from services.webhooks.payloads import webhook_for
from services.wiring import Actions
from store.store import open_store
from tests.support.clients import FOOLS_MATE
from tests.support.operating import (
    back_up,
    contents,
    move_in,
    new_game,
    new_players,
    new_prefix,
    restore_into,
)
from tests.support.parts import start_beating


@pytest.fixture
async def store(shared_redis):
    async with open_store(shared_redis.url, new_prefix()) as store:
        await start_beating(store)
        yield store


async def test_listing_games_that_a_restore_has_yet_to_write_deletes_nothing(store, shared_redis):
    players = await new_players(store)
    games = [await new_game(store, players, FOOLS_MATE) for _ in range(3)]
    with shared_redis.client() as raw:
        record = raw.getdel(store.records.channel_of(games[1].id))
        before = await contents(store)
        assert len([game async for game in store.finished.of_player(players[0])]) == 2
        assert await contents(store) == before
        raw.set(store.records.channel_of(games[1].id), record)
    assert len([game async for game in store.finished.of_player(players[0])]) == 3


async def test_what_happens_again_after_a_restore_has_a_new_webhook_id(store):
    async def ids_after(move, resigner):
        moved = await move_in(store, await store.games.get(game.id), [move])
        await store.games.commit(game.id, commands.Resign(resigner), store.time.now_ms())
        await Actions(store).scorekeeper.settle(game.id)
        finished = await store.games.get(game.id)
        return {webhook_for("turn.waiting", moved)[0], webhook_for("game.finished", finished)[0]}

    white, black = await new_players(store)
    game = await new_game(store, (white, black), ["e4", "e5"])
    backup = await back_up(store)
    first = await ids_after("Nf3", white)
    await restore_into(store, backup, overwrite=True)
    assert len(first | await ids_after("Nc3", black)) == 4


async def test_an_ending_that_is_settled_again_after_a_restore_keeps_its_webhook_id(store):
    async def id_once_settled():
        await Actions(store).scorekeeper.settle(game.id)
        return webhook_for("game.finished", await store.games.get(game.id))[0]

    game = await new_game(store, await new_players(store), FOOLS_MATE)
    backup = await back_up(store)
    first = await id_once_settled()
    await restore_into(store, backup, overwrite=True)
    assert await id_once_settled() == first
