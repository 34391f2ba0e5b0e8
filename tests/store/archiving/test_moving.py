"""Games on their way from Redis to the archive, with deaths and races at every step."""

import asyncio
import random

import pytest

from games import commands
from games.errors import NoSuchGame
from matchmaking.start import game_id_from
from services.wiring import Actions
from store.archive_values import ArchivedGame
from store.errors import CannotOpen, NeedsDatabase, WrongDatabase
from store.fleet.census import take_census
from store.keys import Key, partition_of
from store.record_format import parse_record, record_of
from tests.store.archiving.support import (
    archived_game,
    listed,
    pruned,
    query,
    settle_as_the_worker_does,
    settled_game,
)
from tests.support.clients import FOOLS_MATE
from tests.support.operating import contents, delete, move_in, new_game, new_players


class Died(Exception):
    pass


def pause(monkeypatch, owner, method):
    """Holds the first call of a method. Returns the event of its arrival, and the one that lets it go on."""
    arrived, released, original = asyncio.Event(), asyncio.Event(), getattr(owner, method)

    async def held(*arguments, **options):
        monkeypatch.setattr(owner, method, original)
        arrived.set()
        await released.wait()
        return await original(*arguments, **options)

    monkeypatch.setattr(owner, method, held)
    return arrived, released


async def chat(store, game, words):
    command = commands.Chat(game.account_ids[0], words)
    return (await store.games.commit(game.id, command, store.time.now_ms()))[0]


async def test_a_game_is_copied_at_once_and_leaves_only_a_mark_after_its_stay(store, new_store, database_url):
    players = await new_players(store)
    game, live = await settled_game(store, players), await new_game(store, players)
    await store.archiver.move_due(60_000)
    assert await query(store, "SELECT id FROM games") == [(game.id,)]
    assert (await store.archive.locate(game.id)).is_in_redis

    assert await store.archiver.move([game.id, live.id, "NoSuchId"]) == 1
    left = {name for (_, name), value in (await contents(store)).items() if game.id in f"{name} {value}"}
    assert left == {"archived", "due:event", "due:webhook", *(f"conduct:{one}" for one in players)}
    other = await new_store(database_url, store.database.keys.prefix)
    assert await other.games.get(game.id) == game
    assert await listed(other, players[0]) == [live.id, game.id]


@pytest.mark.parametrize("step", ["save", "_finish", "hand_over", "_refile"])
async def test_an_archiver_that_dies_at_any_step_loses_nothing(store, monkeypatch, step):
    async def die(*_):
        raise Died

    players = await new_players(store)
    game = await settled_game(store, players)
    owner = {"save": store.archive.any_tables(), "hand_over": store.histories}.get(step, store.archiver)
    with monkeypatch.context() as patch, pytest.raises(Died):
        patch.setattr(owner, step, die)
        await store.archiver.move_due(0)
    assert (await listed(store, players[0]), await store.games.get(game.id)) == ([game.id], game)

    await store.archiver.move_due(0)
    assert (await listed(store, players[0]), await store.histories.oldest(players[0])) == ([game.id], None)
    census = await take_census(store.database, store.time.now_ms())
    assert (census.archived_games, census.queues["archive"].filed) == (1, 0)


@pytest.mark.parametrize("is_archived_before", [False, True])
@pytest.mark.parametrize("step", ["save", "_finish"])
async def test_a_frozen_archiver_never_undoes_a_later_change(
    store, new_store, database_url, monkeypatch, step, is_archived_before
):
    players = await new_players(store)
    game = await (archived_game if is_archived_before else settled_game)(store, players)
    await chat(store, game, "first")
    arrived, released = pause(
        monkeypatch, store.archive.any_tables() if step == "save" else store.archiver, step
    )
    frozen = asyncio.create_task(store.archiver.move([game.id]))
    await arrived.wait()
    changed = await chat(store, game, "second")
    if step == "save":
        assert await store.archiver.move([game.id]) == 1
    released.set()
    assert await frozen == 0
    await store.archiver.move_due(0)
    other = await new_store(database_url, store.database.keys.prefix)
    assert (await other.archive.locate(game.id)).is_only_archived
    assert await other.games.get(game.id) == changed


@pytest.mark.parametrize("step", ["save", "_finish"])
async def test_a_sweep_moves_a_game_that_a_server_has_just_put_off(
    store, new_store, database_url, monkeypatch, step
):
    async def sweep():
        return sum([moved async for _, moved in store.archiver.sweep(0)])

    game = await settled_game(store, await new_players(store))
    server = await new_store(database_url, store.database.keys.prefix)
    arrived, released = pause(
        monkeypatch, store.archive.any_tables() if step == "save" else store.archiver, step
    )
    sweeping = asyncio.create_task(sweep())
    await arrived.wait()
    await server.archiver.move_due(60_000)
    released.set()
    assert await sweeping == 1
    assert (await store.archive.locate(game.id)).is_only_archived


async def test_an_old_copy_is_never_brought_back_over_a_newer_row(store):
    game = await archived_game(store, await new_players(store))
    changed = await chat(store, game, "late")
    await store.archiver.move([game.id])
    await store.archive.bring_back(game)
    assert (await store.archive.locate(game.id)).is_only_archived
    assert await store.games.get(game.id) == changed


async def test_an_archived_games_id_is_taken_and_a_late_worker_counts_it_no_second_time(store):
    players = await new_players(store)
    ended = await new_game(store, players, FOOLS_MATE, mode="random")
    await settle_as_the_worker_does(store, ended.id)
    game = await store.games.get(ended.id)
    await store.archiver.move([game.id])
    before = [await store.players.find(name) for name in players]

    assert await Actions(store).starter.start_game(game.setup) == game
    await Actions(store).announcer.announce(ended)
    await Actions(store).ratings.count_game(ended)
    assert [await store.players.find(name) for name in players] == before
    assert await store.histories.live(players[0]) == []
    assert await store.histories.has_played(players[0])


async def test_a_game_whose_announcement_comes_after_a_later_one_has_left_still_counts(store):
    players = await new_players(store)
    early = await new_game(store, ["nobody", "else"], FOOLS_MATE)
    await archived_game(store, players)
    await store.histories.enter(players[0], early)
    assert await store.histories.live(players[0]) == [early.id]


async def test_another_game_of_the_same_id_is_never_overwritten_and_holds_up_no_other(store):
    players = await new_players(store)
    first = await archived_game(store, players)
    partition = partition_of(first.id)
    await store.database.call(
        partition, "DEL", store.database.keys.at(partition, Key.ARCHIVED)
    )  # Redis forgot
    await move_in(store, await Actions(store).starter.start_game(first.setup), FOOLS_MATE)
    await settle_as_the_worker_does(store, first.id)
    other = await settled_game(store, players)

    assert await store.archiver.move([first.id, other.id]) == 1
    assert (await store.archive.locate(first.id)).is_in_redis
    assert [row.record for row in await store.archive.any_tables().find([first.id])] == [record_of(first)]


async def test_marks_are_exact_and_small(store, shared_redis):
    chance = random.Random(1)
    ids = list(dict.fromkeys(game_id_from(chance) for _ in range(120_000)))
    ids = [game_id for game_id in ids if partition_of(game_id) == 5]
    marked, unmarked = ids[:1_500], ids[1_500:]
    await store.archive.mark(ArchivedGame(game_id, 0, game_id[::-1].encode()) for game_id in marked)
    places = await asyncio.gather(*map(store.archive.locate, ids))
    assert [place.mark for place in places] == [name[::-1].encode() for name in marked] + [None] * len(
        unmarked
    )
    with shared_redis.client() as client:
        assert client.memory_usage(store.database.keys.at(5, Key.ARCHIVED), samples=0) < 40 * len(marked)


@pytest.mark.parametrize("error", [NeedsDatabase, WrongDatabase])
async def test_a_process_without_the_archives_database_says_so(store, new_store, new_database, error):
    other = await new_store(new_database() if error is WrongDatabase else None, store.database.keys.prefix)
    await other.archive.require_the_right_database()
    players = await new_players(store)
    game, later = await archived_game(store, players), await settled_game(store, players)

    for attempt in (other.games.get(game.id), listed(other, players[0]), other.archiver.move([later.id])):
        with pytest.raises(error):
            await attempt
    with pytest.raises(CannotOpen, match="--database-url"):
        await other.archive.require_the_right_database()
    with pytest.raises(NoSuchGame):
        await other.games.get("NeverWas")
    assert not await other.records.create(game)


async def test_a_redis_that_has_lost_its_data_takes_on_the_archives_games(store, new_store, database_url):
    game = await archived_game(store, await new_players(store))
    empty = await new_store(database_url)
    assert sum([count async for count in empty.archiver.adopt()]) == 1
    assert await empty.games.get(game.id) == game


async def test_deleting_a_player_reaches_rows_copies_and_ratings(store):
    leaver, stayer = players = await new_players(store)
    games = [await archived_game(store, players), await settled_game(store, players)]
    await chat(store, games[0], "my address")
    await store.archiver.move([games[0].id])
    await store.archiver.move_due(60_000)
    await delete(store, leaver)

    assert not [name for _, name in await contents(store) if leaver in name]
    assert await query(store, "SELECT DISTINCT white_id, white_name, black_id FROM games") == [
        (None, "Anonymous", stayer)
    ]
    assert await query(store, "SELECT player_id FROM ratings") == [(stayer,)] * 2
    for row in await store.archive.any_tables().find([game.id for game in games]):
        log, _ = parse_record(row.record)
        assert leaver.encode() not in log and b"my address" not in log
    assert await listed(store, stayer) == [game.id for game in reversed(games)]


async def test_pruning_follows_a_game_into_the_archive_and_back(store):
    players = await new_players(store)
    brief = await archived_game(store, players)
    between_ms = store.time.now_ms() + 1
    await asyncio.sleep(0.002)
    kept = await archived_game(store, players)
    await chat(store, brief, "late")
    await pruned(store, brief.setup.created_ms)
    assert await listed(store, players[0]) == [kept.id, brief.id]

    assert (await pruned(store, between_ms)).games == 1
    assert (await listed(store, players[0]), await store.games.find(brief.id)) == ([kept.id], None)
    assert await query(store, "SELECT id FROM games UNION SELECT game_id FROM ratings") == [(kept.id,)]
