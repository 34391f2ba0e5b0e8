"""A Redis that has lost its groups lets no pupil back in among strangers."""

import asyncio

import pytest

from tests.services.groups.school import School, status_becomes
from tests.services.safety.helpers import own_pool
from tests.services.v1.admin.back_end import JWT_SECRET
from tests.support.clients import Client, eventually
from tests.support.operating import run
from tests.support.processes import ADMIN_KEY, Arbiter, wait_until
from tests.support.seeking import still_waits
from tests.support.tournaments import Event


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


@pytest.mark.system
@pytest.mark.parametrize("is_running", [True, False])
async def test_a_pupils_archived_play_stays_hidden(redis, tmp_path, http, is_running):
    async def is_archived():
        return (await admin.get("/v1/admin/status"))["archive"]["games"]

    async def assert_hidden():
        for path in (game_path, event.path, f"/v1/tournaments/{event.code}"):
            assert await anyone.refusal("GET", path) == (404, "not_found")
        assert (await anyone.get("/v1/tournaments"))["tournaments"] == []

    in_database = ("--database-url", f"sqlite:///{tmp_path}/games.sqlite")
    with Arbiter(
        tmp_path, redis.url, *in_database, "--admin-key", ADMIN_KEY, "--archive-after", "1s"
    ) as server:
        admin, anyone = School(http, server.url, ADMIN_KEY), Client(http, server.url)
        pupils = await admin.members(2, group := await admin.group(closed=True))
        event = await Event.create(anyone, "round_robin", organiser=pupils[0], visibility="public")
        for pupil in pupils:
            await event.enter(pupil)
        await event.do("start")
        game_path = f"/v1/games/{(await event.play_round(1))[0]['game_id']}"
        await event.end()
        await eventually(is_archived)
        wait_until(
            lambda: not redis.client().keys(f"*:tournament:{event.id}"), "the tournament to be archived"
        )

        if not is_running:
            server.stop()
        redis.client().flushall()
        if not is_running:
            server.start()
        wait_until(lambda: server.metric("arbiter_redis_data_lost"), "the loss to be noticed")
        for path in (game_path, event.path):
            await status_becomes(admin, path, 200)
        await assert_hidden()

        await admin.set_rules(group, closed=True)
        for pupil in pupils:
            await admin.regroup(pupil, group)
        await asyncio.to_thread(run, "status", "--accept-loss", "--redis-url", redis.url, *in_database)
        wait_until(lambda: not server.metric("arbiter_redis_data_lost"), "the loss to be cleared")
        await assert_hidden()
