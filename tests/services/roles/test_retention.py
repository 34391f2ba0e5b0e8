import asyncio

import pytest

from store.store import open_store
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.operating import contents, new_prefix, output_of
from tests.support.processes import Arbiter, wait_until


async def test_retention_expires_finished_games_and_nothing_else(start, shared_redis, tmp_path, http):
    async def has_expired():
        return (await white.send("GET", f"/v1/games/{finished}"))[0] == 404

    prefix = new_prefix()
    server = start(Arbiter(tmp_path, shared_redis.url, "--key-prefix", prefix, "--retention", "1s"))
    white, black, live = await Client(http, server.url).pair(time_control="10+0")
    finished = await white.game_with(black, time_control="10+0", rated=True)
    await play(white, black, finished, FOOLS_MATE)
    await eventually(has_expired)

    assert [game["id"] for game in (await white.get("/v1/me/games"))["games"]] == [live]
    assert (await black.get("/v1/me"))["ratings"]["rapid"]["games"] == 1
    assert await white.refused(finished, "rematch", action="offer") == (404, "not_found")
    async with open_store(shared_redis.url, prefix) as store:
        assert not [name for _, name in await contents(store) if finished in name]


@pytest.mark.system
async def test_a_retention_that_is_set_later_waits_for_prune_and_then_goes_on(start, tmp_path, http):
    async def finished_game():
        game_id = await white.game_with(black, time_control="10+0")
        await play(white, black, game_id, FOOLS_MATE)
        return game_id

    async def has_expired():
        return (await white.send("GET", f"/v1/games/{later}"))[0] == 404

    server = start(Arbiter(tmp_path))
    white, black = [await Client(http, server.url).guest() for _ in range(2)]
    earlier = await finished_game()
    await white.game_when(earlier, lambda game: game["settled"])
    server.stop()
    await asyncio.sleep(1.1)  # the shortest retention is a second
    server.command += ["--retention", "1s"]
    server.start()
    wait_until(lambda: "--retention 1s would delete 1 game" in server.log(), "the question")
    assert (await white.game(earlier))["settled"]

    deleted = await output_of("prune", "--older-than", "1s", "--yes", "--data-dir", server.data_dir)
    assert deleted == "Deleted 1 game.\n"
    later = await finished_game()
    await eventually(has_expired)
