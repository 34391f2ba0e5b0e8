"""A move over HTTP skips the look-up of a token that is known, and still ends with that token."""

import asyncio

import pytest

from store.keys import DEFAULT_PREFIX, Key, Keys
from store.players.users import MAX_TOKENS
from tests.support.clients import Client, eventually, play
from tests.support.processes import Arbiter

OPENING = ["e4", "e5", "Nf3", "Nc6", "Bb5", "a6", "Ba4", "Nf6"]


async def known_mover(anyone):
    white, black, game_id = await anyone.pair()
    await play(white, black, game_id, OPENING)
    return white, game_id


@pytest.mark.parametrize(
    ("method", "path", "body", "code"),
    [
        ("DELETE", "players/{}/tokens", None, "unauthorized"),
        ("DELETE", "players/{}", None, "unauthorized"),
        ("PUT", "bans/{}", {"reason": "Cheating"}, "banned"),
    ],
)
async def test_an_end_of_access_through_another_service_holds_for_the_next_request(
    anyone, admin, second_server, method, path, body, code
):
    white, game_id = await known_mover(anyone.on(second_server))
    status, _ = await admin.send(method, f"/v1/admin/{path.format(white.id)}", body)
    assert status < 300
    assert (await white.refused(game_id, "moves", move="O-O"))[1] == code
    assert (await white.refusal("GET", f"/v1/games/{game_id}/events"))[1] == code


async def test_a_token_that_the_cap_pushes_out_ends_at_once_and_no_other_does(anyone, admin, second_server):
    async def issued(ttl_ms):
        answer = await admin.post(f"/v1/admin/players/{guest.id}/tokens", {"ttl_ms": ttl_ms}, expect=201)
        return Client(anyone.http, second_server.url, answer["token"], guest.id)

    guest, black, game_id = await anyone.pair()
    oldest, newer = await issued(600_000), await issued(900_000)
    for _ in range(MAX_TOKENS - 2):
        await issued(900_000)
    cursor = (await play(oldest, black, game_id, OPENING))["cursor"]
    ended, renewed = await oldest.socket(), await oldest.socket()
    await renewed.do("auth", token=newer.token)
    async with anyone.http.get(f"{oldest.url}/api/stream/event", headers=oldest.headers) as stream:
        poll = asyncio.create_task(
            oldest.refusal("GET", f"/v1/games/{game_id}/events", since=cursor, wait=30)
        )
        await issued(900_000)
        assert await ended.closed() == 1008
        assert await oldest.refused(game_id, "moves", move="O-O") == (401, "unauthorized")
        assert await poll == (401, "unauthorized")
        await stream.read()
    await renewed.do("move", game_id=game_id, move="O-O")
    await renewed.close()


async def test_a_token_is_looked_up_again_once_a_notice_may_have_been_lost(start, redis, tmp_path, http):
    white, game_id = await known_mover(Client(http, start(Arbiter(tmp_path, redis.url)).url))
    with redis.client() as client:
        client.hset(Keys(DEFAULT_PREFIX).of(Key.PLAYER, white.id), "token", "another")
        assert (await white.move(game_id, "O-O"))["ply"] == 9
        client.client_kill_filter(_type="pubsub")

    async def is_refused():
        return (await white.refused(game_id, "moves", move="d4"))[1] == "unauthorized"

    await eventually(is_refused, timeout_s=5)
