"""What was stored, or still to be sent, before a game was archived."""

import json

import pytest
from aiohttp import web

from store.fleet.census import take_headcount
from store.store import open_store
from tests.services.webhooks.test_webhooks import Receiver, hooks_to
from tests.store.archiving.support import archived_game, options_for
from tests.store.backup.test_kept_backups import FOLDER, check_all_is_back, without_expiries
from tests.support.clients import Client, eventually
from tests.support.operating import new_players, new_prefix, output_of
from tests.support.processes import Arbiter


@pytest.mark.system
@pytest.mark.parametrize("name", ["format-1", "format-2"])
async def test_an_older_releases_games_move_in_the_background(
    start, shared_redis, database_url, tmp_path, http, name
):
    async def only_live_games_are_left():
        return (await take_headcount(store.database)).games_in_redis == live

    path, prefix = FOLDER / f"{name}.gz", new_prefix()
    live = sum(
        game["status"] == "active" for game in json.loads(path.with_suffix(".json").read_bytes())["games"]
    )
    await output_of(
        "restore", "-", "--redis-url", shared_redis.url, "--key-prefix", prefix, stdin=without_expiries(path)
    )
    options = [
        shared_redis.url,
        "--key-prefix",
        prefix,
        "--database-url",
        database_url,
        "--archive-after",
        "1s",
    ]
    server = start(Arbiter(tmp_path, *options))
    async with open_store(shared_redis.url, prefix) as store:
        await eventually(only_live_games_are_left)
    await check_all_is_back(path, Client(http, server.url))


async def test_an_archived_games_webhooks_still_go_out(
    start, store, shared_redis, database_url, tmp_path, aiohttp_server
):
    game, receiver, app = await archived_game(store, await new_players(store)), Receiver(), web.Application()
    app.router.add_post("/hook", receiver.serve)
    port = (await aiohttp_server(app)).port
    options = options_for(store, database_url, shared_redis.url)[1:]
    start(Arbiter(tmp_path, *options, *hooks_to(port), roles=["scorekeeper"]))
    await receiver.wait_for("game.started", game.id)
    [finished] = await receiver.wait_for("game.finished", game.id)
    assert finished.data["game"]["cursor"] == game.cursor
