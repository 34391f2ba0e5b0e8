"""What players see of archived games, through a running server."""

import asyncio

import pytest

from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.operating import new_prefix, output_of
from tests.support.processes import Arbiter


async def until_archived(server, count):
    async def have_left():
        names = ("arbiter_archived_games", "arbiter_redis_games", "arbiter_live_games")
        archived, in_redis, live = [await asyncio.to_thread(server.metric, name) for name in names]
        return archived == count and in_redis == live

    await eventually(have_left)


async def finished_game(white, black, **settings):
    game_id = await white.game_with(black, **settings)
    await play(white, black, game_id, FOOLS_MATE)
    await white.game_when(game_id, lambda game: game["settled"])
    return game_id


def without_now(answer):
    if isinstance(answer, dict):
        return {name: without_now(part) for name, part in answer.items() if name != "now"}
    return [without_now(part) for part in answer] if isinstance(answer, list) else answer


async def test_an_archived_game_answers_as_before_and_takes_late_changes(
    start, shared_redis, database_url, tmp_path, http
):
    async def reads(player):
        game = f"/v1/games/{game_id}"
        paths = [
            game,
            f"{game}/pgn",
            f"{game}/times",
            f"{game}/events?since=0",
            f"{game}/events?since={cursor}",
        ]
        paths += [
            "/v1/me/games",
            "/v1/me/games?limit=1",
            f"/v1/me/games?cursor={page['next']}",
            "/v1/me/games.pgn",
        ]
        paths += [f"/game/export/{game_id}", f"/api/games/user/{white.id}"]
        socket = await player.socket()
        return without_now([*[await player.get(path) for path in paths], await socket.watch(game_id)])

    where = ["--key-prefix", new_prefix(), "--database-url", database_url]
    server = start(Arbiter(tmp_path, shared_redis.url, *where))
    anyone = Client(http, server.url)
    white, black, live = await anyone.pair()
    older = await finished_game(white, black)
    game_id = await finished_game(white, black, rated=True, time_control="3+2")
    keyed = {"headers": {"Idempotency-Key": "once"}, "expect": 201}
    local = (await white.post("/v1/games", {"mode": "local"}, **keyed))["id"]
    await white.act(local, "abort")
    await white.game_when(local, lambda game: game["settled"])
    await black.act(older, "rematch", action="offer")
    cursor, page = (await white.events(game_id))[2]["cursor"], await white.get("/v1/me/games", limit=1)
    before = await reads(white)

    assert "Moved 3 games" in await output_of("archive", "--redis-url", shared_redis.url, *where)
    server.kill()  # and with it, what it has cached
    server = start(Arbiter(tmp_path, shared_redis.url, *where, "--archive-after", "1s"))
    white, black = white.on(server), black.on(server)
    assert await reads(white) == before
    assert (await white.post("/v1/games", {"mode": "local"}, **keyed))["status"] != "active"
    assert (await white.send("POST", "/api/bot/account/upgrade"))[0] == 400

    socket = await black.socket()
    await socket.watch(game_id)
    await white.act(game_id, "chat", text="well played")
    assert (await socket.expect("chat"))["text"] == "well played"
    await white.act(game_id, "rematch", action="offer")
    await until_archived(server, 3)
    rematch = (await black.act(game_id, "rematch", action="accept"))["rematch_game"]
    await white.game_when(older, lambda game: game["rematch_offer"] is None)
    await until_archived(server, 3)
    listed = [game["id"] for game in (await white.get("/v1/me/games"))["games"]]
    assert listed == [rematch, local, game_id, older, live]
    assert server.metric("arbiter_players") == 2

    await black.call("DELETE", "/v1/me")
    assert black.id not in repr(await white.get("/v1/me/games"))


@pytest.mark.parametrize("workers", [1, pytest.param(2, marks=pytest.mark.system)])
async def test_with_no_options_games_go_to_sqlite_in_the_data_folder(start, tmp_path, http, workers):
    server = start(Arbiter(tmp_path, None, "--archive-after", "1s", "--workers", workers))
    white, black = [await Client(http, server.url).guest() for _ in range(2)]
    game_id = await finished_game(white, black)
    await until_archived(server, 1)
    assert (server.data_dir / "archive.sqlite").exists()
    for game in await asyncio.gather(*(white.game(game_id) for _ in range(8))):
        assert game["outcome"]["reason"] == "checkmate"
