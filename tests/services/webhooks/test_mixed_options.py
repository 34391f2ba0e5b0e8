"""Webhooks in a deployment of which only some processes were given the receiver."""

import pytest

from store.fleet.census import take_census
from store.store import open_store
from tests.services.webhooks.test_webhooks import hooks_to, listen
from tests.support.clients import FOOLS_MATE, Client, eventually, play
from tests.support.operating import new_prefix
from tests.support.processes import ADMIN_KEY, Arbiter, free_port

__all__ = ["listen"]  # a fixture


async def webhooks_filed(redis, prefix):
    async with open_store(redis.url, prefix) as store:
        return (await take_census(store.database, store.time.now_ms())).queues["webhook"].filed


@pytest.mark.system
async def test_a_scorekeeper_without_the_receiver_drops_no_default_webhook(
    start, shared_redis, tmp_path, http, listen
):
    async def all_are_filed():
        return await webhooks_filed(shared_redis, prefix) == 4

    port, prefix = free_port(), new_prefix()
    receiver, common = await listen(port), (tmp_path, shared_redis.url, "--key-prefix", prefix)
    server = start(Arbiter(*common, *hooks_to(port), "--admin-key", ADMIN_KEY, roles=["game"]))
    start(Arbiter(*common, roles=["scorekeeper"]))
    white, black = [await Client(http, server.url).guest() for _ in range(2)]
    game_id = await white.game_with(black, rated=True, time_control="3+2")
    await play(white, black, game_id, FOOLS_MATE)
    await white.game_when(game_id, lambda game: game["settled"])
    await Client(http, server.url, ADMIN_KEY).post(f"/v1/admin/games/{game_id}/ruling", {"result": "1-0"})
    await (await Client(http, server.url).guest()).send("DELETE", "/v1/me")
    await eventually(all_are_filed)

    start(Arbiter(*common, *hooks_to(port), roles=["scorekeeper"]))
    for kind in ("game.started", "game.finished", "game.corrected"):
        await receiver.wait_for(kind, game_id)
    await receiver.wait_for("player.deleted", None)


@pytest.mark.system
async def test_webhooks_that_nobody_wants_do_not_pile_up(start, shared_redis, tmp_path, http):
    async def none_is_filed():
        return await webhooks_filed(shared_redis, prefix) == 0

    prefix = new_prefix()
    server = start(Arbiter(tmp_path, shared_redis.url, "--key-prefix", prefix))
    await Client(http, server.url).pair()
    await eventually(none_is_filed)
