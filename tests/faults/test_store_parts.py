"""Failure paths of the store that are reached more surely from inside than through the API."""

import asyncio

import pytest

from store.address import parse_address
from store.errors import Unavailable
from store.keys import LOBBY
from store.store import open_store
from store.topology import Finder
from tests.support.clients import eventually
from tests.support.topologies import SERVICE, Sentinel


async def test_text_that_cannot_be_encoded_fails_only_its_own_caller(redis):
    async with open_store(redis.url) as store, asyncio.timeout(30):
        neighbour = store.database.call(LOBBY, "ECHO", "before")
        with pytest.raises(UnicodeEncodeError):
            await store.database.call(LOBBY, "ECHO", "\ud800")
        assert [await neighbour, await store.database.call(LOBBY, "ECHO", "after")] == [b"before", b"after"]


async def test_a_late_mark_of_absence_does_not_make_a_connected_player_expire(redis):
    async with open_store(redis.url) as store:
        await store.heartbeats.start_beating()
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
