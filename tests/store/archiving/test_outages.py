"""Play while PostgreSQL is dead or frozen, and while SQLite is locked."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from services.wiring import Actions
from store.errors import ArchiveUnavailable
from store.sql.connection import CONNECTIONS, MAX_WAITING
from tests.store.archiving.support import archived_game, query, settled_game
from tests.store.archiving.test_unnoticed import finished_game, until_archived
from tests.support.clients import Client, eventually
from tests.support.operating import delete, new_players, new_prefix
from tests.support.postgresql import Postgres
from tests.support.processes import Arbiter


@pytest.mark.system
async def test_play_needs_no_database_and_the_backlog_drains(start, shared_redis, tmp_path, http):
    async def knows_it_is_down():
        return await asyncio.to_thread(server.metric, "arbiter_database_up") == 0

    with Postgres("--fsync=off") as postgres:
        options = ["--key-prefix", new_prefix(), "--database-url", postgres.url, "--archive-after", "1s"]
        server = start(Arbiter(tmp_path, shared_redis.url, *options))
        white, black = [await Client(http, server.url).guest() for _ in range(2)]
        count = 0
        for fail, mend in [(postgres.freeze, postgres.thaw), (postgres.kill, postgres.start)]:
            old = await finished_game(white, black)
            await black.act(old, "rematch", action="offer")
            await until_archived(server, count := count + 1)
            fail()
            assert await white.refusal("GET", "/v1/me/games") == (503, "unavailable")
            await eventually(knows_it_is_down)
            server.kill()
            await asyncio.to_thread(server.start)

            for path in (f"/v1/games/{old}", "/v1/games/NeverWas", "/v1/me/games.pgn"):
                assert await white.refusal("GET", path) == (503, "unavailable")
            assert (await white.send("GET", f"/api/games/user/{white.id}"))[0] == 503
            keyed = await white.post(
                "/v1/games", {"mode": "local"}, expect=201, headers={"Idempotency-Key": old}
            )
            assert [game["id"] for game in (await white.get("/v1/me/games", status="active"))["games"]] == [
                keyed["id"]
            ]
            await white.act(keyed["id"], "abort")
            new = await finished_game(white, black, rated=True, time_control="3+2")
            await white.act(new, "rematch", action="offer")
            await white.act((await black.act(new, "rematch", action="accept"))["rematch_game"], "abort")
            assert (await (await white.guest()).get("/v1/me/games"))["games"] == []
            assert server.metric("arbiter_archive_backlog") > 0

            await asyncio.to_thread(mend)
            await until_archived(server, count := count + 3)
            await white.game_when(old, lambda game: game["rematch_offer"] is None)
            assert len((await white.get("/v1/me/games"))["games"]) == count
        server.stop()


@pytest.mark.system
async def test_only_so_many_callers_wait_for_a_frozen_database(new_store):
    async def is_back():
        return tables.sql.failure is None and await tables.find([game.id], 30)

    with Postgres("--fsync=off") as postgres:
        store = await new_store(postgres.url)
        game, tables = await archived_game(store, await new_players(store)), store.archive.any_tables()
        postgres.freeze()
        reads = (tables.find([game.id]) for _ in range(MAX_WAITING + 50))
        errors = await asyncio.gather(*reads, return_exceptions=True)
        assert all(isinstance(error, ArchiveUnavailable) for error in errors)
        assert sum("too many" in str(error) for error in errors) >= 50
        with pytest.raises(ArchiveUnavailable):
            tables.sql.require_up()
        postgres.thaw()
        await eventually(is_back)


async def test_a_lock_on_sqlite_holds_up_only_the_archiver(new_store, tmp_path):
    store = await new_store(f"sqlite:///{tmp_path}/games.sqlite")
    players = await new_players(store)
    old, new = await archived_game(store, players), await settled_game(store, players)
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as operator:
        operator.execute("BEGIN EXCLUSIVE")
        moving = asyncio.create_task(store.archiver.move([new.id]))
        await settled_game(store, players)
        assert len(await store.archive.any_tables().find([old.id, new.id], 30)) == 1 and not moving.done()
    assert await moving == 1


async def test_deletions_do_not_wait_for_a_lock_and_writers_that_do_leave_room_to_read(new_store, tmp_path):
    store = await new_store(f"sqlite:///{tmp_path}/games.sqlite")
    players = await new_players(store)
    game, tables = await archived_game(store, players), store.archive.any_tables()
    with closing(sqlite3.connect(tmp_path / "games.sqlite")) as operator:
        operator.execute("BEGIN EXCLUSIVE")
        writes = [asyncio.create_task(tables.delete(["NeverWas"])) for _ in range(CONNECTIONS)]
        await delete(store, players[0])
        assert await store.players.find(players[0]) is None
        assert await tables.find([game.id], 30) and not any(write.done() for write in writes)
    await asyncio.gather(*writes)
    while await Actions(store).erasure.erase_some(players[0]) is not None:
        pass
    assert await query(store, "SELECT white_kind FROM games") == [("deleted",)]


async def test_one_slow_read_does_not_close_the_archive_to_others(store):
    async def slowly(connection):
        await tables.find([game.id], 30)
        await asyncio.Event().wait()

    game, tables = await archived_game(store, await new_players(store)), store.archive.any_tables()
    with pytest.raises(ArchiveUnavailable, match="no answer"):
        await tables.sql.read(slowly)
    assert await tables.find([game.id], 30)
