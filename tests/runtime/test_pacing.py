import asyncio

import pytest

from runtime import pacing
from runtime.pacing import SLICE_S, Pacer, Share


@pytest.fixture
def work(monkeypatch):
    """Steps that take exactly a slice, by a clock that nothing else moves."""
    done = []
    monkeypatch.setattr(pacing, "BURST_S", 0.0)
    monkeypatch.setattr(pacing, "perf_counter", lambda: len(done) * SLICE_S * 1.01)
    monkeypatch.setattr(pacing, "thread_time", lambda: pacing.perf_counter())
    monkeypatch.setattr(pacing, "monotonic", lambda: 0.0)

    async def steps(name, count=1):
        for _ in range(count):
            done.append(name)
            await asyncio.sleep(0)
        return name

    steps.done = done
    return steps


async def test_a_burst_is_spread_over_the_turns_of_the_loop_and_charged(work):
    pacer, charged_s, most = Pacer(), [], 0
    share = Share("greedy", charge=charged_s.append)
    burst = asyncio.gather(*(pacer.run(work(number, 2), share) for number in range(100)))
    while not burst.done():
        before = len(work.done)
        await asyncio.sleep(0)
        most = max(most, len(work.done) - before)
    assert (burst.result(), most) == (list(range(100)), 1)
    assert sum(charged_s) == pytest.approx(200 * SLICE_S * 1.01)


@pytest.mark.parametrize("share", [Share("other"), Share("school", "other")], ids=["tenant", "lane"])
async def test_another_share_does_not_wait_behind_a_burst(work, share):
    pacer = Pacer()
    burst = asyncio.gather(*(pacer.run(work("greedy"), Share("school", "greedy")) for _ in range(100)))
    await asyncio.sleep(0)
    await pacer.run(work("other"), share)
    assert work.done.index("other") < 5
    await burst


async def test_errors_and_cancellations_reach_work_that_waits(work):
    pacer, tidied = Pacer(), []

    async def wait_for(future):
        try:
            await future
        finally:
            tidied.append(future)

    futures = [asyncio.get_running_loop().create_future() for _ in range(2)]
    tasks = [asyncio.create_task(pacer.run(wait_for(future), Share("one"))) for future in futures]
    burst = asyncio.gather(*(pacer.run(work("greedy", 3), Share("one")) for _ in range(20)))
    await asyncio.sleep(0)
    futures[0].set_exception(KeyError())
    for _ in range(2):
        tasks[1].cancel()
        await asyncio.sleep(0)
    results = await asyncio.gather(*tasks, return_exceptions=True)
    assert ([type(result) for result in results], len(tidied)) == ([KeyError, asyncio.CancelledError], 2)
    await burst


async def test_only_a_wait_behind_a_burst_is_held_against_its_share(work, monkeypatch):
    monkeypatch.setattr(pacing, "monotonic", pacing.perf_counter)
    pacer, few, many = Pacer(), Share("few"), Share("many")
    await asyncio.gather(*(pacer.run(work(0), share) for share in [few] * 3 + [many] * 30))
    assert (few.held_s, many.held_s > 0) == (0, True)


async def test_a_modest_group_never_waits(work, monkeypatch):
    monkeypatch.setattr(pacing, "BURST_S", 12 * SLICE_S)
    pacer = Pacer()
    moves = asyncio.gather(*(pacer.run(work("move"), Share("school")) for _ in range(10)))
    await asyncio.sleep(0)
    assert len(work.done) == 10
    await moves
