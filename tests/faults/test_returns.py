"""A player who comes back after the grace, because they needed that long to notice, pays nothing for it."""

import asyncio

import pytest

from clocks.outages import RETURN_MS
from tests.faults.scenes import GRACE_MS, now_ms, table_on, watching
from tests.support.clients import eventually
from tests.support.processes import Arbiter

pytestmark = pytest.mark.system


@pytest.mark.parametrize("harm", ["kill", "freeze"])
async def test_the_grace_lasts_until_a_return_and_only_for_those_who_were_cut_off(
    start, tmp_path, redis, http, harm
):
    steady, doomed = start(Arbiter(tmp_path, redis.url), Arbiter(tmp_path, redis.url, roles=["game"]))
    # The first two clocks would run out at the end of the grace, 0.5 s before their players are back.
    by_socket, by_move, twice, too_late, bystander = tables = [
        await table_on(http, steady, time_control=control) for control in ["0.05+0"] * 2 + ["1+0"] * 3
    ]
    for table in tables:
        await watching(table.white.on(steady if table is bystander else doomed), table.id)
    await by_socket.on(doomed).read()  # This goes to Redis behind the news of those connections.
    await asyncio.gather(*(table.play("e4", "e5") for table in tables))
    await asyncio.sleep(1.5)
    getattr(doomed, harm)()
    harmed_ms = now_ms()

    async def charged_ms(table, back_after_ms, *, watches=1):
        for watches_left in reversed(range(watches)):
            await asyncio.sleep((harmed_ms + back_after_ms - 2_000 * watches_left - now_ms()) / 1000)
            await watching(table.white, table.id)
        await asyncio.sleep((harmed_ms + back_after_ms - now_ms()) / 1000)
        await table.play("Nf3")
        return (await table.black.get(f"{table.path}/times"))["moves"][2]["charged_ms"]

    charges_ms = await asyncio.gather(
        charged_ms(by_socket, 8_000),
        charged_ms(by_move, 8_000, watches=0),
        charged_ms(twice, 8_500, watches=2),
        charged_ms(too_late, RETURN_MS + 1_500),
        charged_ms(bystander, 8_000),
    )
    # The outage counts from the last heartbeat, and a busy machine may make a player later than planned.
    for charge_ms, expected_ms in zip(charges_ms, (1_500, 1_500, 3_500, 7_500, 9_500), strict=True):
        assert expected_ms - 900 < charge_ms < expected_ms + 900, charges_ms


async def test_a_move_that_is_a_return_counts_although_the_service_has_a_stale_copy(
    start, tmp_path, redis, http
):
    # The steady service has no background role, so nothing refreshes its copy of the game.
    steady, doomed = start(*(Arbiter(tmp_path, redis.url, roles=["game"]) for _ in range(2)))
    table = await table_on(http, steady, time_control="1+0")
    await watching(table.white.on(doomed), table.id)
    await table.play("e4", "e5", "Nf3")
    await table.on(doomed).play("Nc6")
    doomed.kill()
    await asyncio.sleep(8)
    await table.white.move(table.id, "Bb5")
    assert (await table.black.get(f"{table.path}/times"))["moves"][4]["charged_ms"] < 900


@pytest.mark.parametrize("has_socket", [False, True])
@pytest.mark.parametrize("is_timekeeper_apart", [False, True])
async def test_nobody_is_gone_after_a_long_outage_until_they_could_have_come_back(
    start, tmp_path, redis, http, is_timekeeper_apart, has_socket
):
    service = start(Arbiter(tmp_path, redis.url, roles=["game"] if is_timekeeper_apart else []))
    if is_timekeeper_apart:
        start(Arbiter(tmp_path, redis.url, roles=["timekeeper"]))
    table = await table_on(http, service, time_control="5+0")
    await table.play("e4", "e5")
    if has_socket:
        await watching(table.white, table.id)
    else:
        await table.white.get(f"{table.path}/events", since=table.last["cursor"], wait=1)
    await table.read()  # This goes to Redis behind the news of that connection.
    service.kill()
    await asyncio.sleep(RETURN_MS / 1000 + 2)
    service.launch()
    await asyncio.to_thread(service.wait_until_ready)
    back_ms = now_ms()

    async def whites_absence():
        events = (await table.black.get(f"{table.path}/events", since=0))["events"]
        return next(
            (event for event in events if event["type"] == "presence" and event["by"] == "white"), None
        )

    assert (await eventually(whites_absence))["at"] > back_ms + GRACE_MS - 2_000
