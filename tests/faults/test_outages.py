"""Nobody pays for the service's outage, and everything recovers without a restart."""

import asyncio
import time

import pytest

from tests.faults.scenes import GRACE_MS, MOST_CHARGED_MS, now_ms, table_on, watching
from tests.support.clients import Client, eventually
from tests.support.processes import Arbiter
from tests.support.topologies import Single

OUTAGE_S = 12
FULL_CLOCK_MS = 9_000


@pytest.fixture
def deployment(start, tmp_path):
    redis = start(Single(tmp_path))
    return redis.nodes[0], start(Arbiter(tmp_path, redis.url))


async def tables_with_six_seconds_left(http, arbiter):
    tables = await asyncio.gather(*(table_on(http, arbiter, time_control="0.15+0") for _ in range(8)))
    await asyncio.gather(*(table.play("e4", "e5") for table in tables))
    await asyncio.sleep((tables[0].white_left_ms(now_ms()) - 6_000) / 1000)
    return tables


async def assert_nobody_paid(tables, began_ms, ending_ms):
    for table in tables:
        game = await table.read()
        clock = game["clock"]
        assert (game["status"], game["ply"]) == ("active", 2)
        assert table.white_left_ms(began_ms) - MOST_CHARGED_MS <= clock["white_ms"] < FULL_CLOCK_MS
        assert clock["black_ms"] == FULL_CLOCK_MS
        assert (
            clock["at"] >= ending_ms + GRACE_MS - 2_000
        )  # the beat that ends it may be one that was held up
        after = (await table.play("Nf3"))["clock"]
        assert after["white_ms"] >= clock["white_ms"] - max(0, now_ms() - clock["at"])


@pytest.mark.parametrize("with_redis", [True, pytest.param(False, marks=pytest.mark.system)])
async def test_games_go_on_after_twelve_seconds_of_kill_9(deployment, http, with_redis):
    redis, arbiter = deployment
    victims = [redis, arbiter] if with_redis else [arbiter]
    tables = await tables_with_six_seconds_left(http, arbiter)
    for victim in victims:
        victim.kill()
    began_ms = now_ms()
    await asyncio.sleep(OUTAGE_S)
    ending_ms = now_ms()
    for victim in victims:
        await asyncio.to_thread(victim.start)
    await assert_nobody_paid(tables, began_ms, ending_ms)


TROUBLES = {
    "killed": (lambda redis: redis.kill(), lambda redis: redis.start()),
    "frozen": (lambda redis: redis.freeze(), lambda redis: redis.thaw()),
    "full": (
        lambda redis: redis.ask("CONFIG", "SET", "maxmemory", 1),
        lambda redis: redis.ask("CONFIG", "SET", "maxmemory", 0),
    ),
}


@pytest.mark.system
@pytest.mark.parametrize("trouble", TROUBLES)
async def test_while_redis_is_away_requests_get_a_quick_503_and_sockets_stay_open(deployment, http, trouble):
    redis, arbiter = deployment
    begin, end = TROUBLES[trouble]
    tables = await tables_with_six_seconds_left(http, arbiter)
    table, socket = tables[0], await watching(tables[0].white, tables[0].id)
    begin(redis)
    began_ms = now_ms()

    async def is_unready():
        return (await Client(http, arbiter.url).send("GET", "/readyz"))[0] == 503

    await eventually(is_unready)
    await asyncio.sleep(3)
    asked_s = time.monotonic()
    for _ in range(5):
        assert await table.white.refused(table.id, "moves", move="Nf3", ply=3) == (503, "unavailable")
    assert time.monotonic() - asked_s < 5  # none waited for a time-out
    assert (await socket.ask("move", game_id=table.id, move="Nf3", ply=3))["code"] == "unavailable"

    await asyncio.sleep(OUTAGE_S - (now_ms() - began_ms) / 1000)
    ending_ms = now_ms()
    await asyncio.to_thread(end, redis)
    await socket.expect("clock")
    await assert_nobody_paid(tables, began_ms, ending_ms)
    assert (await socket.expect("move", ply=3))["san"] == "Nf3"
    assert not await is_unready()
