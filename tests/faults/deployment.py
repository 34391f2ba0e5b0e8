"""What the fault suite runs: a Redis topology, two game services, and a process for each other role."""

import contextlib
import json
import subprocess

from tests.faults.network import Network, ProxiedSentinel, ProxiedSingle
from tests.faults.player import TIME_CONTROL
from tests.support.postgresql import Pair
from tests.support.processes import ADMIN_KEY, Arbiter, wait_until
from tests.support.topologies import Cluster

TOPOLOGIES = {
    "single": ProxiedSingle,
    "sentinel": ProxiedSentinel,
    "cluster": lambda folder, network: Cluster(folder, replicas=True),
}
BACKGROUND_ROLES = ("matchmaker", "timekeeper", "scorekeeper", "computer")


class Deployment(contextlib.ExitStack):
    def __init__(self, folder, topology, program, *, has_archive=False):
        super().__init__()
        self.topology, self._folder, self._program = topology, folder, program
        self._has_archive, self.databases = has_archive, None

    @property
    def database(self):
        """The PostgreSQL that is the primary now, if there is an archive."""
        return self.databases and self.databases.primary

    def start(self):
        self.network = self.enter_context(Network())
        self.redis = self.enter_context(TOPOLOGIES[self.topology](self._folder, self.network))
        options = [self._folder, self.redis.url, "--pools", TIME_CONTROL, "--admin-key", ADMIN_KEY]
        if self._has_archive:
            self.databases = self.enter_context(Pair())
            options += ["--database-url", self.databases.url, "--archive-after", "1s"]
        self.by_role = {
            role: [
                Arbiter(*options, roles=[role], rate_limits=True, program=self._program)
                for _ in range(2 if role == "game" else 1)
            ]
            for role in ("game", *BACKGROUND_ROLES)
        }
        self.services = self.by_role["game"]
        self.arbiters = [arbiter for some in self.by_role.values() for arbiter in some]
        for arbiter in self.arbiters:
            self.callback(arbiter.stop)
        start_together(self.arbiters)

    def wait_until_whole(self):
        """So that the next fault is not a second one, which a primary with one replica cannot survive."""
        wait_until(self.redis.is_whole, "Redis to be whole", timeout_s=120)
        for arbiter in self.arbiters:
            arbiter.wait_until_ready()
            wait_until(lambda arbiter=arbiter: self._sees_it_whole(arbiter), "Arbiter to see Redis whole")

    def keys(self):
        """Every key, and whether it expires."""
        found = {}
        for node in self.redis.primaries():
            with node.client(decode_responses=True) as client:
                names = list(client.scan_iter(count=5_000))
                pipeline = client.pipeline(transaction=False)
                for name in names:
                    pipeline.pttl(name)
                found |= {name: ttl != -1 for name, ttl in zip(names, pipeline.execute(), strict=True)}
        return found

    def rows(self, table, columns):
        """By id: what the archive's table says."""
        lines = self.database.psql(
            self.database.url, f"SELECT to_json(r) FROM (SELECT {columns} FROM {table}) r"
        )
        return {row["id"]: row for row in map(json.loads, lines.splitlines())}

    def command(self, *words):
        """Runs an operator's command on the stores."""
        stores = ["--redis-url", self.redis.url] + (
            ["--database-url", self.databases.url] if self.database else []
        )
        done = subprocess.run(
            [self._program, *words, *stores], cwd=self._folder, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr

    def _sees_it_whole(self, arbiter):
        state, count = {"single": ("alone", 1), "sentinel": ("replicated", 1), "cluster": ("replicated", 3)}[
            self.topology
        ]
        return arbiter.metric("arbiter_redis_primaries", state=state) == count


def start_together(processes):
    for process in processes:
        process.launch()
    for process in processes:
        process.wait_until_ready()
