"""Public games and rating histories, wherever the games lie."""

from sqlalchemy import Engine, event

from clocks import TimeControl
from games.entries import Settings
from services.actions.lookups import best_public_games
from services.wiring import Actions
from store.players.histories import entry_of
from tests.store.archiving.support import archived_game, settle_as_the_worker_does, settled_game
from tests.support.clients import FOOLS_MATE
from tests.support.operating import back_up, contents, delete, move_in, new_players, restore_into


async def game_between(store, player_ids, visibility, moves=()):
    players = [await store.players.find(player_id) for player_id in player_ids]
    settings = Settings(TimeControl.parse("10+0"), visibility=visibility)
    game = await move_in(
        store, await Actions(store).starter.start_between(*players, settings, "friend"), moves
    )
    if game.outcome is not None:
        await settle_as_the_worker_does(store, game.id)
    return game


async def public_ids(store, player_id):
    return [game.id async for game in store.finished.of_player(player_id, public_only=True)]


async def test_listing_public_games_reads_no_other(store, monkeypatch):
    monkeypatch.setattr("store.archiving.finished._ENTRIES_A_READ", 2)
    me, you = await new_players(store)
    public = []
    for number, visibility in enumerate(["public", "unlisted", "private"] * 5):
        game = await game_between(store, (me, you) if number % 2 else (you, me), visibility, FOOLS_MATE)
        public += [game] if visibility == "public" else []
        if number < 10:
            await store.archiver.move([game.id])
    read, load = [], store.records.load
    monkeypatch.setattr(store.records, "load", lambda game_id: read.append(game_id) or load(game_id))

    expected = [game.id for game in sorted(public, key=entry_of, reverse=True)]
    assert await public_ids(store, me) == read == expected


async def test_the_archive_finds_public_games_by_their_own_indexes(store):
    me, _ = players = await new_players(store)
    await store.archiver.move([(await game_between(store, players, "public", FOOLS_MATE)).id])
    sql, sent = store.archive.any_tables().sql, []

    def note(connection, cursor, statement, parameters, context, executemany):
        sent.append((statement, parameters))

    async def plan_of(connection):
        if connection.dialect.name == "sqlite":
            return await connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {statement}", parameters)
        await connection.exec_driver_sql("SET LOCAL enable_seqscan = off")
        return await connection.exec_driver_sql(f"EXPLAIN {statement}", parameters)

    event.listen(Engine, "before_cursor_execute", note)
    try:
        await public_ids(store, me)
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    statement, parameters = next(one for one in sent if "UNION" in one[0])
    plan = str(list(await sql.write(plan_of)))
    assert "public_games_by_white" in plan and "public_games_by_black" in plan


async def test_the_lists_survive_a_restore_and_go_with_their_player(store, new_store, new_database):
    me, _ = players = await new_players(store)
    await game_between(store, players, "unlisted")
    games = [await game_between(store, players, "public", moves) for moves in (FOOLS_MATE, FOOLS_MATE, [])]
    await store.archiver.move([games[0].id])
    copy = await new_store(new_database())
    await restore_into(copy, await back_up(store))

    assert sorted(await public_ids(copy, me)) == sorted(game.id for game in games)
    assert [game.id async for game in copy.public_games.newest()] == [games[2].id]
    await delete(copy, me)
    assert [name for _, name in await contents(copy) if me in name and "public" in name] == []


async def test_a_late_announcement_leaves_no_finished_game_in_the_index(store):
    players = await new_players(store)
    game = await game_between(store, players, "public")
    await move_in(store, game, FOOLS_MATE)
    await settle_as_the_worker_does(store, game.id)
    await Actions(store).announcer.announce(game)
    assert [name for _, name in await contents(store) if name == "public-games"] == []


async def test_the_featured_game_is_a_public_one_on_a_running_clock(store):
    async def is_listed(game):
        return True

    players = await new_players(store)
    await game_between(store, players, "unlisted", ["e4", "e5"])
    assert await best_public_games(store.public_games, is_listed) == []
    running = await game_between(store, players, "public", ["e4", "e5"])
    await game_between(store, players, "public")
    assert (await best_public_games(store.public_games, is_listed))[0].id == running.id


async def test_a_rating_history_joins_the_archive_and_redis(store):
    _, winner = players = await new_players(store)
    games = [await archived_game(store, players) for _ in range(2)]
    games.append(await settled_game(store, players))
    await store.archiver.move([games[-1].id], stay_ms=600_000)  # so it is in both
    games.append(await settled_game(store, players))

    first = await store.rating_history.page(winner, "rapid", None, 3)
    rest = await store.rating_history.page(winner, "rapid", first[-1].at_ms, 3)
    assert [point.game_id for point in first + rest] == [game.id for game in reversed(games)]
    assert first[0].rating == round((await store.players.find(winner)).ratings["rapid"].rating)
