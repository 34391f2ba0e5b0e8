"""A player who comes back after the grace, because they needed that long to notice, pays nothing for it."""

import asyncio

import pytest

from clocks.outages import RETURN_MS
from tests.faults.scenes import now_ms, table_on, watching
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
