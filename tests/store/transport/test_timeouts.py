"""Time in which this process could not read does not count against Redis."""

import asyncio
import time

import pytest

from runtime.errors import Unavailable
from store.keys import LOBBY
from store.store import open_store
from store.transport import feed, link
from tests.store.transport.listeners import Recorder


@pytest.fixture(autouse=True)
def short_timeouts(monkeypatch):
    monkeypatch.setattr(link, "REPLY_TIMEOUT_S", 0.5)
    monkeypatch.setattr(feed, "REPLY_TIMEOUT_S", 0.5)
    monkeypatch.setattr(feed, "PING_INTERVAL_S", 0.1)


@pytest.mark.parametrize("stalls_s", [[1.3], [0.25] * 6], ids=["frozen", "overloaded"])
async def test_a_held_up_process_keeps_its_replies_and_its_subscriber(redis, stalls_s):
    async with open_store(redis.url) as store, asyncio.timeout(30):
        listener = Recorder(store, LOBBY)
        assert await listener.heard.get() == "subscribed"
        redis.freeze()
        reply = store.database.call(LOBBY, "ECHO", "in time")
        await asyncio.sleep(0.01)
        for stall_s in stalls_s:
            time.sleep(stall_s)  # noqa: ASYNC251
            await asyncio.sleep(0)
        redis.thaw()
        assert await reply == b"in time"
        await listener.publish("next")
        assert await listener.heard.get() == b"next"


async def test_a_frozen_redis_still_times_out_and_its_subscriber_is_replaced(redis):
    async with open_store(redis.url) as store, asyncio.timeout(30):
        listener = Recorder(store, LOBBY)
        assert await listener.heard.get() == "subscribed"
        redis.freeze()
        with pytest.raises(Unavailable, match="no reply"):
            await store.database.call(LOBBY, "PING")
        await asyncio.sleep(1.5)
        redis.thaw()
        assert await listener.heard.get() == "subscribed"
