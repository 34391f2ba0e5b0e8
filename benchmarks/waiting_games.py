"""What games of days cost while they wait, and in an outage. Usage: python -m benchmarks.waiting_games [GAMES]"""

import asyncio
import signal
import sys

from benchmarks.rig import Rig, cpu_s, resident_bytes
from clocks import GRACE_MS, TimeControl
from games.due import work_caused
from games.entries import Moved, Seat, Settings, Setup
from games.log import advance_all, begin, first_position
from store.keys import Key, partition_of
from store.record_format import record_of
from store.store import open_store
from tests.support.processes import ARBITER

WINDOW_S = 15
PAUSE_S = 3
AT_ONCE = 1_000


async def lay_games(store, count):
    """Two moves into a game of three days, with the deadline and the reminder that a real one files."""
    settings, now_ms = Settings(TimeControl.parse("3d")), store.time.now_ms()
    opening = first_position(settings).parse_move("e4")
    moves = [Moved(0, opening), Moved(0, first_position(settings).after(opening).parse_move("e5"))]
    keys = store.database.keys

    def commands(number):
        seats = (Seat(f"white{number}", "White"), Seat(f"black{number}", "Black"))
        game = advance_all(begin(Setup(f"{number:08}", "friend", seats, settings, now_ms)), *moves)[-1].after
        partition = partition_of(game.id)
        yield partition, "SET", keys.of(Key.GAME, game.id), record_of(game)
        for kind, subject, due_ms in work_caused(None, game, notice_turns=True):
            if due_ms > now_ms + 60_000:  # the rest would be done by now
                yield partition, "ZADD", keys.due(partition, kind), due_ms, subject

    for first in range(0, count, AT_ONCE):
        batch = [
            command for number in range(first, min(count, first + AT_ONCE)) for command in commands(number)
        ]
        await asyncio.gather(*(store.database.call(*command) for command in batch))


async def report(label, server, redis, happening):
    with redis.client() as client:
        client.config_resetstat()
        before = cpu_s(server), cpu_s(redis)
        await happening()
        shares = [
            100 * (cpu_s(one) - was) / WINDOW_S for one, was in zip((server, redis), before, strict=True)
        ]
        calls = client.info("commandstats")
    reads, writes = (
        sum(calls.get(f"cmdstat_{verb}", {}).get("calls", 0) for verb in verbs)
        for verbs in (["get", "getrange"], ["append"])
    )
    print(
        f"{label}: service {shares[0]:.2f}% of a core and {resident_bytes(server) / 2**20:.0f} MiB, "
        f"Redis {shares[1]:.2f}%; {reads} strings read, {writes} games written"
    )


async def main(count):
    async def quiet():
        await asyncio.sleep(WINDOW_S)

    async def outage():
        server.popen.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(PAUSE_S)
        finally:
            server.popen.send_signal(signal.SIGCONT)
        await asyncio.sleep(WINDOW_S - PAUSE_S)
        assert "outage_ended" in server.log()

    with Rig(ARBITER) as rig:
        server = rig.arbiter(roles=["game", "matchmaker", "timekeeper", "scorekeeper"])
        await asyncio.sleep(GRACE_MS / 1000)
        await report("no game", server, rig.redis, quiet)
        empty_bytes = rig.redis_bytes()
        async with open_store(rig.redis.url) as store:
            await lay_games(store, count)
        print(f"Redis holds {(rig.redis_bytes() - empty_bytes) / count:.0f} bytes for each")
        await report(f"{count:,} waiting", server, rig.redis, quiet)
        await report("with an outage", server, rig.redis, outage)


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000))
