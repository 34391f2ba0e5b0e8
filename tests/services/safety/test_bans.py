import asyncio
import json
import time

import pytest

from store.keys import partition_of
from store.store import open_store
from tests.services.safety.conftest import PREFIX
from tests.services.safety.helpers import all_pages, challenge, is_let_in, own_pool
from tests.support.clients import eventually
from tests.support.operating import new_players
from tests.support.seeking import still_waits


def path_of(player):
    return f"/v1/admin/bans/{player.id}"


async def test_a_ban_ends_all_that_a_player_has_open_and_says_why(anyone, admin, server, http):
    victim, abuser, game_id = await anyone.pair(time_control="10+0")
    watched = await victim.local_game()
    sent, received = await challenge(abuser, victim), await challenge(victim, abuser)
    room = await abuser.post("/v1/rooms", {}, expect=201)
    pool = own_pool()
    await abuser.post("/v1/seek", pool)
    socket = await abuser.socket()
    paths = [f"/v1/games/{watched}/events", "/api/stream/event", f"/api/board/game/stream/{game_id}"]
    headers = abuser.headers | {"Accept": "text/event-stream"}
    streams = [await http.get(server.url + path, headers=headers) for path in paths]

    ban = await admin.call("PUT", path_of(abuser), {"reason": " Abuse  in chat "})

    assert (ban["id"], ban["scope"], ban["reason"], ban["until"]) == (abuser.id, "all", "Abuse in chat", None)
    assert "Abuse in chat" in (await socket.expect("error", code="banned"))["detail"]
    assert await socket.closed() == 1008
    for stream in streams:
        assert "Abuse in chat" in (await asyncio.wait_for(stream.text(), 30)).strip().splitlines()[-1]
    status, problem = await abuser.send("GET", "/v1/me")
    assert (status, problem["code"]) == (403, "banned")
    assert "Abuse in chat" in problem["detail"]
    assert (await abuser.send("GET", "/api/account"))[0] == 403
    assert (await victim.game(game_id))["status"] == "finished"
    assert (await victim.get(f"/v1/challenges/{sent}"))["status"] == "cancelled"
    assert (await victim.get(f"/v1/challenges/{received}"))["status"] == "declined"
    assert await victim.refusal("GET", f"/v1/rooms/{room['code']}") == (404, "not_found")
    assert await still_waits(victim, pool)

    async def is_logged():
        lines = [json.loads(line) for line in server.log().splitlines() if "player_banned" in line]
        return any((line["player_id"], line["reason"]) == (abuser.id, "Abuse in chat") for line in lines)

    await eventually(is_logged)


@pytest.mark.parametrize(
    ("method", "path", "refusal"),
    [("PUT", "bans/{}", (403, "banned")), ("DELETE", "players/{}/tokens", (401, "unauthorized"))],
)
async def test_a_ban_or_a_revocation_ends_every_long_poll(method, path, refusal, anyone, admin):
    host, spectator = await anyone.guest(), await anyone.guest()
    game_id, room = await host.local_game(), await host.post("/v1/rooms", expect=201)
    cup = {"name": "Cup", "system": "swiss", "time_control": "5+0"}
    cup = await host.post("/v1/tournaments", cup, expect=201)
    paths = [f"/v1/games/{game_id}/events?since=1&", f"/v1/rooms/{room['code']}?"]
    paths += [f"/v1/tournaments/{cup['id']}/events?since={cup['cursor']}&"]
    polls = [asyncio.create_task(spectator.refusal("GET", f"{each}wait=30")) for each in paths]
    assert not (await asyncio.wait(polls, timeout=0.3))[0]

    await admin.call(method, f"/v1/admin/{path.format(spectator.id)}")

    assert await asyncio.gather(*polls) == [refusal] * 3


@pytest.mark.parametrize("account", ["none yet", "deleted before", "deleted after"])
async def test_a_ban_needs_no_account(account, member, admin):
    user = member()
    if account != "none yet":
        await user.get("/v1/me")
    if account == "deleted before":
        await user.call("DELETE", "/v1/me")
    await admin.call("PUT", path_of(user))
    if account == "deleted after":
        assert (await admin.get(f"/v1/admin/players/{user.id}/export"))["ban"]["scope"] == "all"
        await admin.call("DELETE", f"/v1/admin/players/{user.id}")
    user = member(sub=user.id)  # No token from before a deletion is good.
    assert await user.refusal("GET", "/v1/me") == (403, "banned")
    listed = [
        ban for ban in await all_pages(admin, "/v1/admin/bans", "bans", limit=2) if ban["id"] == user.id
    ]
    assert [ban["name"] for ban in listed] == [None]
    assert await admin.get("/v1/admin/bans", player=user.id) == {"bans": listed, "next": None}

    await admin.call("PUT", f"/v1/admin/players/{user.id}", {"name": "Back again"})
    assert await user.refusal("GET", "/v1/me") == (403, "banned")
    assert [(await admin.call("DELETE", path_of(user)))["was_banned"] for _ in range(2)] == [True, False]
    assert (await admin.get("/v1/admin/bans", player=user.id))["bans"] == []
    assert await is_let_in(user)


async def test_a_ban_runs_out(anyone, admin):
    player = await anyone.guest()
    until_ms = int(time.time() * 1000) + 1_000
    first = await admin.call("PUT", path_of(player), {"until": until_ms + 60_000})
    assert not await is_let_in(player)
    until_ms = int(time.time() * 1000) + 1_000
    assert await admin.call("PUT", path_of(player), {"until": until_ms}) == first | {"until": until_ms}
    await eventually(lambda: is_let_in(player))
    assert time.time() * 1000 >= until_ms - 50
    assert player.id not in [ban["id"] for ban in await all_pages(admin, "/v1/admin/bans", "bans")]


@pytest.mark.parametrize("body", [{"until": 1_800_000_000}, {"scope": "some"}, {"reason": "x" * 501}])
async def test_a_ban_that_cannot_be_meant_is_refused(body, anyone, admin):
    player = await anyone.guest()
    status, problem = await admin.send("PUT", path_of(player), body)
    assert status == 400
    assert next(iter(body)) in problem["detail"]
    assert await is_let_in(player)


async def test_the_flag_of_an_older_release_is_a_ban(shared_redis):
    async with open_store(shared_redis.url, f"old-{PREFIX}") as store:
        listed, deleted, _ = await new_players(store, 3)
        for player_id in (listed, deleted):
            await store.database.call(
                partition_of(player_id), "HSET", store.players.channel_of(player_id), "banned", 1
            )
        await store.deletions.begin(await store.players.find(deleted))
        await store.bans.adopt_flags()
        assert [ban.player_id for ban in await store.bans.page(None, 10)] == sorted([listed, deleted])
        assert await store.players.unban(listed)
        assert await store.bans.in_force(listed) is None
        assert (await store.bans.in_force(deleted)).scope == "all"
