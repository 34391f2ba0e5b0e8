"""Pub/sub is only the fast way, and a reply from Redis may never come."""

import pytest

from store.keys import DEFAULT_PREFIX, Keys
from tests.faults.scenes import COMMIT_SHA, table_on, watching
from tests.support.clients import eventually
from tests.support.processes import Arbiter, Redis
from tests.support.proxy import Proxy


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    """Redis, a service beside it, and another behind a proxy."""
    folder = tmp_path_factory.mktemp("lost-messages")
    with (
        Redis(folder) as redis,
        Proxy(redis.port) as proxy,
        Arbiter(folder, redis.url) as near,
        Arbiter(folder, proxy.redis_url, roles=["game"]) as far,
    ):
        yield redis, proxy, near, far
    assert near.errors() + far.errors() == []


def plies_and_gaps(socket):
    events = [message for message in socket.received if "seq" in message]
    gaps = [event["seq"] - events[0]["seq"] != number for number, event in enumerate(events)]
    return [event["ply"] for event in events if event["type"] == "move"], any(gaps)


async def test_watchers_catch_up_on_moves_made_while_the_subscriber_was_cut(services, http):
    redis, proxy, near, far = services
    table = await table_on(http, near)
    socket = await watching(table.black.on(far), table.id)
    proxy.loses = lambda data: b"smessage" in data or b"ssubscribe" in data
    assert redis.client().client_kill_filter(_type="pubsub") == 2
    await table.play("e4", "e5", "Nf3")
    proxy.loses = lambda data: False
    redis.client().client_kill_filter(_type="pubsub")
    await table.play("Nc6")
    await socket.expect("move", ply=4)
    assert plies_and_gaps(socket) == ([1, 2, 3, 4], False)


async def test_a_lost_last_event_is_found_by_the_periodic_check(services, http):
    _, proxy, near, far = services
    table = await table_on(http, near)
    socket = await watching(table.black.on(far), table.id)
    await table.play("e4")
    await socket.expect("move", ply=1)
    lost, proxy.loses = proxy.lost, lambda data: b"smessage" in data and table.id.encode() in data
    await table.play("e5")
    await socket.expect("move", ply=2)
    assert proxy.lost > lost
    assert plies_and_gaps(socket) == ([1, 2], False)


async def test_a_rewound_redis_gives_a_snapshot_even_when_a_number_is_reused(services, http):
    redis, _, near, far = services
    table, raw = await table_on(http, near), redis.client()
    key = Keys(DEFAULT_PREFIX).of("game", table.id)
    socket = await watching(table.black.on(far), table.id)
    first = await table.play("e4")
    earlier = raw.get(key)
    undone = await table.play("e5")
    await socket.expect("move", ply=2)

    raw.set(key, earlier)
    assert (await socket.expect("snapshot"))["game"]["ply"] == 1
    table.last = first
    assert (await table.play("c5"))["seq"] == undone["seq"]
    assert (await socket.expect("move", ply=2))["san"] == "c5"
    [snapshot] = await table.white.events(table.id, since=undone["cursor"])
    assert [move["san"] for move in snapshot["game"]["moves"]] == ["e4", "c5"]


async def test_a_move_whose_reply_redis_lost_is_stored_once_and_reaches_watchers(services, http):
    _, proxy, near, far = services
    table = await table_on(http, near, time_control="3+2")
    await table.play("e4", "e5")
    socket = await watching(table.white.on(far), table.id)
    proxy.lose_replies_after(COMMIT_SHA)

    async def has_landed():
        return (await table.read())["ply"] == 3

    await socket.send("move", game_id=table.id, move="Nf3", ply=3, ref="lost")
    await eventually(has_landed)
    proxy.cut()
    assert (await socket.expect(ref="lost"))["code"] == "unavailable"

    event = await socket.expect("move", ply=3)
    assert await table.on(far).play("Nf3") == event
    assert await table.sans() == ["e4", "e5", "Nf3"]
    assert event["clock"]["white_ms"] <= 182_000
