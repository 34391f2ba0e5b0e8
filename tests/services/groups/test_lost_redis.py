"""A Redis that has lost its groups lets no pupil back in among strangers."""

import asyncio

import pytest

from tests.services.groups.school import School
from tests.services.safety.helpers import own_pool
from tests.services.v1.admin.back_end import JWT_SECRET
from tests.support.clients import Client, eventually
from tests.support.operating import run
from tests.support.processes import ADMIN_KEY, Arbiter
from tests.support.seeking import still_waits


@pytest.mark.system
@pytest.mark.parametrize("is_running", [True, False])
async def test_a_jwt_makes_no_player_until_the_loss_is_accepted(redis, tmp_path, http, is_running):
    async def has_reached_the_feed():
        return "group.updated" in str(await admin.get("/v1/admin/events"))

    in_database = ("--database-url", f"sqlite:///{tmp_path}/games.sqlite")
    options = (*in_database, "--admin-key", ADMIN_KEY, "--jwt-key", JWT_SECRET, "--pools", "any")
    with Arbiter(tmp_path, redis.url, *options) as server:
        admin = School(http, server.url, ADMIN_KEY)
        pupil, newcomer = admin.with_jwt("pupil"), admin.with_jwt("newcomer")
        await admin.regroup(pupil, group := await admin.group(closed=True))
        socket = await pupil.socket()
        await eventually(has_reached_the_feed)

        if not is_running:
            server.stop()
        redis.client().flushall()
        if not is_running:
            server.start()
        assert await pupil.refusal("GET", "/v1/me") == (503, "unavailable")
        if is_running:
            await socket.ask("seek", **(pool := own_pool()))
            assert await still_waits(await Client(http, server.url).guest(), pool)

        await admin.set_rules(group, closed=True)
        await admin.regroup(pupil, group)
        await pupil.get("/v1/me")
        assert await newcomer.refusal("GET", "/v1/me") == (503, "unavailable")
        await asyncio.to_thread(run, "status", "--accept-loss", "--redis-url", redis.url, *in_database)
        await newcomer.get("/v1/me")
