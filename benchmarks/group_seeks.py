"""How long seekers wait in closed groups of ten, beside the same players in no group. Linux only."""

import argparse
import asyncio
import gc
import json
import os
import random
import secrets
import time
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from statistics import median

import jwt
import uvloop

from benchmarks.rig import Rig, cpu_s
from services.bench.load import client_session
from services.bench.tables import in_batches
from services.process.open_files import allow_many_sockets
from services.v1.csv_import import MAX_ROWS
from tests.support.lean_socket import LeanSocket
from tests.support.processes import ADMIN_KEY, ARBITER, PATIENCE_S
from tests.support.throng import next_address

GROUP_SIZE = 10
SHARE_IN_TWO_GROUPS = 0.1
TARGET_S = 10
JWT_SECRET = secrets.token_hex()
SEEK = json.dumps({"type": "seek", "time_control": "3+2", "rated": True, "ref": 1}).encode()


class Seeker:
    """A player on a socket. Times are those of `time.monotonic`."""

    def __init__(self, player_id, rating, groups):
        self.id, self.rating, self.groups = player_id, rating, groups
        self.sent_s = self.accepted_s = self.paired_s = self.game_id = self.failure = None

    async def connect(self, port):
        token = jwt.encode({"sub": self.id, "exp": int(time.time()) + 3_600}, JWT_SECRET)
        self._greeted = asyncio.Event()
        self.socket = LeanSocket(self, next_address(), port, token)
        await self._greeted.wait()

    def seek(self):
        self.sent_s = time.monotonic()
        self.socket.send(SEEK)

    def on_open(self):
        pass

    def on_message(self, payload):
        match message := json.loads(payload):
            case {"type": "hello"}:
                self._greeted.set()
            case {"type": "ok"}:
                self.accepted_s = time.monotonic()
            case {"type": "game_started"}:
                self.paired_s, self.game_id = time.monotonic(), message["game_id"]
            case {"type": "error" | "seek_ended"}:
                self.failure = message

    def on_lost(self):
        self.failure = "The socket closed."
        self._greeted.set()


def pupils(group_count):
    """Returns seekers in random order.

    Their ratings are far apart, so the last two of a group may have to wait until anybody will do.
    """
    chance = random.Random(1)
    group_ids = [f"class:{number}" for number in range(group_count)]
    seekers = [
        Seeker(f"pupil-{number}", round(chance.triangular(600, 2_400)), {group_id})
        for number, group_id in enumerate(group_ids * GROUP_SIZE)
    ]
    for one in chance.sample(seekers, round(SHARE_IN_TWO_GROUPS * len(seekers))):
        one.groups.add(chance.choice(group_ids))
    chance.shuffle(seekers)
    return seekers


async def as_admin(http, method, url, body):
    """Like a back end, this waits whenever the limits tell it to."""
    headers = {"Authorization": f"Bearer {ADMIN_KEY}"}
    while True:
        async with http.request(method, url, json=body, headers=headers) as response:
            text = await response.text()
        if response.status != 429:
            assert response.ok, text
            return
        await asyncio.sleep(int(response.headers["Retry-After"]))


async def register(server, seekers):
    rows = [{"id": one.id, "ratings": {"blitz": one.rating}, "groups": list(one.groups)} for one in seekers]
    async with client_session() as http:
        await in_batches(
            partial(as_admin, http, "PUT", f"{server.url}/v1/admin/groups/{group_id}", {"closed": True})
            for group_id in {group_id for one in seekers for group_id in one.groups}
        )
        for first in range(0, len(rows), MAX_ROWS):
            some = rows[first : first + MAX_ROWS]
            await as_admin(http, "POST", f"{server.url}/v1/admin/players", {"players": some})


async def until_no_two_may_meet(seekers):
    """A member of two groups plays in only one, which can leave somebody in the other with nobody to play."""
    deadline_s = time.monotonic() + PATIENCE_S
    while True:
        await asyncio.sleep(0.25)
        assert not (failures := [one.failure for one in seekers if one.failure]), failures[:3]
        left = Counter(group_id for one in seekers if not one.game_id for group_id in one.groups or [None])
        if max(left.values(), default=0) < 2:
            return
        assert time.monotonic() < deadline_s, f"seekers are still waiting in {left.most_common(3)}"


def require_games_within_groups(paired):
    by_game = defaultdict(list)
    for one in paired:
        by_game[one.game_id].append(one)
    for first, second in by_game.values():
        may_meet = first.groups & second.groups or not (first.groups or second.groups)
        assert may_meet, f"{first.id} of {first.groups} was paired with {second.id} of {second.groups}"


async def measure(program, seekers):
    """Sends all the seeks at once, and returns the figures by name. A wait begins when its seek is sent."""
    with Rig(program) as rig:
        server = rig.arbiter("--jwt-key", JWT_SECRET)
        await register(server, seekers)
        await in_batches(partial(one.connect, server.port) for one in seekers)
        before_s = cpu_s(server)
        for one in seekers:
            one.seek()
        await until_no_two_may_meet(seekers)
        used_s = cpu_s(server) - before_s
        await asyncio.sleep(1)  # The second player of the last game may not have heard of it yet.
        for one in seekers:
            one.socket.close()
    paired = [one for one in seekers if one.game_id]
    require_games_within_groups(paired)
    waits_s = sorted(one.paired_s - one.sent_s for one in paired)
    return {
        "seekers paired, %": 100 * len(paired) / len(seekers),
        "median wait, s": median(waits_s),
        "99th percentile, s": waits_s[len(waits_s) * 99 // 100],
        "longest wait, s": waits_s[-1],
        "longest from the ok, s": max(one.paired_s - (one.accepted_s or one.paired_s) for one in paired),
        "server's CPU, s": used_s,
    }


async def compare(options):
    grouped = pupils(options.groups)
    ungrouped = [Seeker(one.id, one.rating, set()) for one in grouped]
    without = await measure(options.program.absolute(), ungrouped)
    within = await measure(options.program.absolute(), grouped)
    print(f"{'':24}{'no groups':>10}{'in groups':>10}{'ratio':>8}")
    for name in without:
        print(f"{name:24}{without[name]:10.2f}{within[name]:10.2f}{within[name] / without[name]:8.2f}")
    print(f"Nobody was paired outside their groups. The load average is {os.getloadavg()[0]:.1f}.")
    assert within["longest wait, s"] <= TARGET_S, f"a seeker in a closed group waited for over {TARGET_S} s"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", type=Path, default=ARBITER, help="the `arbiter` to measure")
    parser.add_argument("--groups", type=int, default=1_000)
    allow_many_sockets()
    gc.disable()  # A collection here would show as the server's delay.
    uvloop.run(compare(parser.parse_args()))


if __name__ == "__main__":
    main()
