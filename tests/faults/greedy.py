"""Runs a few of the greedy client's attacks on a game service on loopback, and then clears up after it."""

import asyncio
import random
import sys

from tests.faults.club import NAME
from tests.faults.scenes import insist
from tests.greedy.attacks import all_attacks
from tests.greedy.client import carry_out
from tests.greedy.ground import prepare, session_from
from tests.support.clients import Client, eventually
from tests.support.processes import ADMIN_KEY

ATTACKS, SECONDS_EACH = 6, 1.0
LIVE_PLIES = FINISHED_PLIES = 600  # longer games take too long to make up


async def main(url, redis_url, seed):
    chance = random.Random(seed)
    ground = await prepare(url, redis_url, "127.3.1.2", LIVE_PLIES, FINISHED_PLIES)
    for attack in chance.sample(all_attacks(), ATTACKS):
        ground.source = f"127.3.0.{chance.randint(1, 250)}"  # a fresh allowance for each
        print(attack.name, dict(await carry_out(attack, ground, SECONDS_EACH)), flush=True)
    async with session_from("127.3.1.1") as http:

        async def is_deleted():
            return (await Client(http, url, ground.token).send("DELETE", "/v1/me"))[0] not in (429, 503)

        await eventually(is_deleted)
        await cancel_tournaments(Client(http, url, ADMIN_KEY))


async def cancel_tournaments(admin):
    """All that wait but the clubs'. They outlive their organiser, and would pass for leaked keys."""
    page = {"next": ""}
    while page["next"] is not None:
        cursor = page["next"] and f"&cursor={page['next']}"
        page = await insist(admin, "GET", f"/v1/tournaments?status=created{cursor}")
        for view in page["tournaments"]:
            if not view["name"].startswith(NAME):
                await admin.send("DELETE", f"/v1/tournaments/{view['id']}")


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
