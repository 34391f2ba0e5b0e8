"""The benchmark's processes: servers on one core; Redis and the load generator on another."""

import contextlib
import os
import socket
import sys
import tempfile
from pathlib import Path

from services.bench.lines import make_lines
from services.bench.load import play_all
from services.bench.tables import in_batches, lay_tables
from tests.support.processes import Arbiter, Process, Redis, free_port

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
    """A fresh Redis with an append-only file, and whichever servers are asked for."""

    def __init__(self, program):
        super().__init__()
        os.sched_setaffinity(0, [DRIVER_CORE])  # children inherit it
        self._program = program
        self._folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.redis = self.enter_context(Redis(self._folder, "--maxclients", "15000"))

    def arbiter(self, *roles, rate_limits=False):
        return self._pinned(
            Arbiter(self._folder, self.redis.url, roles=roles, rate_limits=rate_limits, program=self._program)
        )

    def yardstick(self, name):
        return self._pinned(Yardstick(name, self._folder, self.redis.url))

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


@contextlib.asynccontextmanager
async def seated(http, servers, games, plies):
    tables = await lay_tables(http, [server.url for server in servers], make_lines(games, plies))
    await in_batches(table.sit_down for table in tables)
    yield tables
    await in_batches(table.leave for table in tables)


async def measure(servers, tables, plies, **pace):
    """The figures of one burst, and the servers' CPU for each move in microseconds."""
    before_s = cpu_s(*servers)
    figures = await play_all(tables, plies, **pace)
    assert not figures.failures, figures
    return figures, 1e6 * (cpu_s(*servers) - before_s) / figures.moves
