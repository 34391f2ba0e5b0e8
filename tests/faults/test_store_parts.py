"""Failure paths of the store that are reached more surely from inside than through the API."""

import asyncio

import pytest

from runtime.errors import Unavailable
from runtime.tasks import all_in_waves, wait_for_event
from services.live.channel import GameChannel
from store.due.worker import _lease_score
from store.keys import LOBBY
from store.store import open_store
from store.transport.address import parse_address
from store.transport.topology import Finder
from tests.support.clients import eventually
from tests.support.parts import start_beating
from tests.support.topologies import SERVICE, Sentinel


async def test_text_that_cannot_be_encoded_fails_only_its_own_caller(redis):
    async with open_store(redis.url) as store, asyncio.timeout(30):
        neighbour = store.database.call(LOBBY, "ECHO", "before")
        with pytest.raises(UnicodeEncodeError):
            await store.database.call(LOBBY, "ECHO", "\ud800")
        assert [await neighbour, await store.database.call(LOBBY, "ECHO", "after")] == [b"before", b"after"]


async def test_a_late_mark_of_absence_does_not_make_a_connected_player_expire(redis):
    async with open_store(redis.url) as store:
        await start_beating(store)
        store.presence.connect("here")

        async def is_attached():
            return (await store.presence.find("here")).terms

        await eventually(is_attached)
        for player_id in ("here", "gone"):
            await store.presence.mark_away(player_id)
        here, gone = (
            redis.client().pttl(store.database.keys.of("presence", name)) for name in ("here", "gone")
        )
        assert here == -1 < gone


async def test_a_sentinel_that_missed_the_failover_is_not_believed_when_it_alone_answers(start, tmp_path):
    informed, ignorant = start(Sentinel(tmp_path), Sentinel(tmp_path))
    informed.fail_over()
    hosts = ",".join(f"127.0.0.1:{redis.sentinels[0].port}" for redis in (informed, ignorant))
    finder = Finder(parse_address(f"redis+sentinel://{hosts}/{SERVICE}"))

    async def has_heard():
        return (await finder.find()).primaries[0][1] == informed.primary.port

    try:
        await eventually(has_heard)
        informed.sentinels[0].kill()
        with pytest.raises(Unavailable, match="missed the last failover"):
            await finder.find()
    finally:
        await finder.close()


async def test_due_work_waits_until_a_failover_cannot_take_its_cause_back(start, tmp_path):
    redis, taken = start(Sentinel(tmp_path)), asyncio.Event()

    async def handle(subject):
        taken.set()

    async with open_store(redis.url) as store:
        replica = redis.replica
        replica.freeze()
        await store.database.call(LOBBY, "ZADD", store.database.keys.due(LOBBY, "settle"), 0, "game")
        store.due_workers.start("settle", handle, partitions=[LOBBY])
        assert not await wait_for_event(taken, 1)
        replica.thaw()
        assert await wait_for_event(taken, 60)


def test_leases_of_one_millisecond_differ_and_are_never_whole():
    scores = {float(_lease_score(1_800_000_000_000)) for _ in range(100)}
    assert len(scores) > 50
    assert not any(score.is_integer() for score in scores)


async def test_a_channel_catches_up_again_after_a_fault_of_its_own(redis, monkeypatch):
    reads = asyncio.Queue()

    async def fail(game_id):
        reads.put_nowait(game_id)
        raise ZeroDivisionError

    async with open_store(redis.url) as store, asyncio.timeout(30):
        monkeypatch.setattr(store.games, "get_current", fail)
        channel = GameChannel(
            store.time,
            store.feed,
            store.presence,
            store.pacer,
            store.records,
            store.games,
            store.tasks,
            "game",
        )
        for _ in range(2):
            channel.resync()
            assert await reads.get() == "game"


async def test_the_timekeeper_tells_every_game_that_it_can_reach():
    told = []

    async def tell(game_id):
        if game_id == "on a dead shard":
            raise Unavailable(game_id)
        told.append(game_id)

    with pytest.raises(Unavailable):
        await all_in_waves(["on a dead shard", *map(str, range(250))], tell)
    assert len(told) == 250
