import asyncio

import pytest

from runtime.errors import Unavailable
from store.due.worker import RENEW_INTERVAL_S
from store.store import open_store
from tests.support.clients import eventually


@pytest.fixture
async def stores(shared_redis, request):
    """Two processes' worth, under a prefix that no server works on."""
    prefix = f"{request.node.name}:"
    async with open_store(shared_redis.url, prefix) as first, open_store(shared_redis.url, prefix) as second:
        yield first, second


async def file_work(store, subject, partition=0):
    key = store.database.keys.due(partition, "settle")
    await store.database.call(partition, "ZADD", key, store.time.now_ms(), subject)
    await store.database.call(partition, "SPUBLISH", key, store.time.now_ms())


async def until_all_done(store):
    async def is_empty():
        return not await store.database.call(0, "KEYS", f"{store.database.keys.prefix}*due:settle")

    await eventually(is_empty)


async def test_two_workers_share_the_work_within_their_bounds(stores):
    done, running, most_running = [], set(), 0

    async def handle(subject):
        nonlocal most_running
        running.add(subject)
        most_running = max(most_running, len(running))
        await asyncio.sleep(0.002)
        running.remove(subject)
        done.append(int(subject))

    for number in range(200):
        await file_work(stores[0], number, partition=number % 64)
    for store in stores:
        store.due_workers.start("settle", handle, concurrency=3)
    await until_all_done(stores[0])
    assert (sorted(done), most_running <= 6) == (list(range(200)), True)


async def test_work_filed_anew_during_its_lease_and_work_that_failed_run_again(stores):
    runs = []

    async def handle(subject):
        runs.append(subject)
        if len(runs) == 1:
            await file_work(stores[0], subject)
        elif len(runs) == 2:
            raise Unavailable("for a moment")

    await file_work(stores[0], "game")
    stores[0].due_workers.start("settle", handle, concurrency=1)
    await until_all_done(stores[0])
    assert runs == ["game"] * 3


async def test_a_run_that_has_lost_its_lease_cannot_put_off_the_work(stores):
    store, runs = stores[0], [asyncio.Event() for _ in range(3)]

    async def handle(subject):
        started = next(run for run in runs if not run.is_set())
        started.set()
        if started is runs[0]:
            await file_work(store, subject)
            await asyncio.sleep(1.2 * RENEW_INTERVAL_S)
            return store.time.now_ms() + 3_600_000
        if started is runs[1]:
            await asyncio.sleep(1.5 * RENEW_INTERVAL_S)
            return store.time.now_ms()
        return None

    await file_work(store, "tournament")
    store.due_workers.start("settle", handle, concurrency=2)
    await until_all_done(store)
    assert runs[2].is_set()


async def test_the_work_of_a_dead_worker_goes_to_another(stores):
    taken, finished = asyncio.Event(), []

    async def hang(subject):
        taken.set()
        await asyncio.Future()

    async def finish(subject):
        finished.append(subject)

    await file_work(stores[0], "game")
    stores[0].due_workers.start("settle", hang)
    await taken.wait()
    await stores[0].due_workers.stop()
    stores[1].due_workers.start("settle", finish)
    await until_all_done(stores[1])
    assert finished == ["game"]
