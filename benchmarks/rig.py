"""The benchmark's processes: servers on one core; Redis, PostgreSQL and the load generator on another."""

import contextlib
import os
import socket
import sys
import tempfile
import time
from pathlib import Path

from tests.support import throng
from tests.support.postgresql import Postgres
from tests.support.processes import ADMIN_KEY, Arbiter, Process, Redis, free_port

DRIVER_CORE, SERVER_CORE = min(os.sched_getaffinity(0)), max(os.sched_getaffinity(0))
ROOT = Path(__file__).resolve().parents[1]


class Yardstick(Process):
    def __init__(self, name, folder, *arguments):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        command = [sys.executable, "-m", f"benchmarks.{name}", self.port, *arguments]
        super().__init__(command, folder / f"{name}.log", {"PYTHONPATH": str(ROOT)})

    def is_ready(self):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


class Rig(contextlib.ExitStack):
    """A fresh Redis with an append-only file, a fresh PostgreSQL, and whichever servers are asked for."""

    def __init__(self, program):
        super().__init__()
        os.sched_setaffinity(0, [DRIVER_CORE])  # children inherit it
        self._program = program
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.redis = self.enter_context(Redis(self._folder, "--maxclients", "15000"))
        self._postgres, self._database_urls = self.enter_context(Postgres()), {}

    def arbiter(self, *options, roles=(), deployment="arbiter"):
        """The server as people deploy it: an admin key, a database, the feed with `turn.waiting`, the limits.

        Servers share their games if they name the same `deployment`.
        """
        if deployment not in self._database_urls:
            self._database_urls[deployment] = self._postgres.new_database()
        options += ("--admin-key", ADMIN_KEY, "--database-url", self._database_urls[deployment])
        options += ("--key-prefix", f"{deployment}:")
        return self._pinned(
            Arbiter(
                self._folder, self.redis.url, *options, roles=roles, rate_limits=True, program=self._program
            )
        )

    def yardstick(self, name, *options):
        return self._pinned(Yardstick(name, self._folder, self.redis.url, *options))

    def redis_bytes(self):
        """Of data, without what clients and the append-only file are buffering."""
        with self.redis.client() as client:
            memory = client.info("memory")
        return memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"]

    def expire_everything(self):
        """Removes now what would expire by itself."""
        with self.redis.client() as client:
            client.delete(*(key for key in client.scan_iter(count=1_000) if client.ttl(key) > 0))

    def _pinned(self, process):
        os.sched_setaffinity(0, [SERVER_CORE])
        process.launch()
        os.sched_setaffinity(0, [DRIVER_CORE])
        self.callback(process.stop)
        return process.wait_until_ready()


def cpu_s(*processes):
    return (
        sum(int(Path(f"/proc/{one.popen.pid}/schedstat").read_text().split()[0]) for one in processes) / 1e9
    )


def resident_bytes(process):
    return int(Path(f"/proc/{process.popen.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


async def measure(servers, tables, plies, moves_per_s=0, seconds=600):
    """The figures of one burst, and the servers' CPU for each move in microseconds.

    Without `moves_per_s`, players answer at once.
    """
    think_s = len(tables) / moves_per_s if moves_per_s else 0
    before_s = cpu_s(*servers)
    figures = await throng.play(
        tables, plies, throng.Burst(think_s=think_s, until_s=time.monotonic() + seconds)
    )
    assert not figures.failures, figures
    return figures, 1e6 * (cpu_s(*servers) - before_s) / figures.moves
