"""Sends each partition's commands to its primary, and follows failovers."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial

import structlog
from prometheus_client import Gauge

from runtime.errors import Unavailable
from runtime.tasks import Tasks, wait_for_event
from store.errors import CannotOpen
from store.keys import PARTITIONS, Key, Keys, partition_of
from store.transport.address import Address, Endpoint, describe
from store.transport.fitness import find_denial, has_live_replica, hides_replicas, is_replica, require_fit
from store.transport.link import Argument, Command, Link, OnRedirect, Redirection, Reply
from store.transport.redirects import Redirects
from store.transport.scripts import Script
from store.transport.topology import Finder, Layout, parse_info

CHECK_INTERVAL_S = 0.5
ALONE_AFTER_S = 3.0  # a primary that lost its replica may be the old half of a failover
_LEAST_CHECK_INTERVAL_S = 0.02
_KEEP_NEWCOMER_S = 10.0

PRIMARIES = Gauge("arbiter_redis_primaries", "Redis primaries as this process sees them", ["state"])
log = structlog.get_logger()


class Primary:
    """One Redis that takes writes, and the partitions that it holds."""

    def __init__(self, address: Address, endpoint: Endpoint, on_redirect: OnRedirect | None) -> None:
        self.endpoint = endpoint
        self.link = Link(describe(endpoint), partial(address.connection, endpoint), on_redirect)
        self._may_wait = address.waits_for_replica
        self.link.needs_replica = self._may_wait  # Writes wait until a check finds no replica.
        self.partitions: list[int] = []
        self._alone_since_s: float | None = -ALONE_AFTER_S
        self._reported_failure = self._reported_hidden_replicas = False

    @property
    def state(self) -> str:
        return "down" if self.link.failure else "replicated" if self.link.needs_replica else "alone"

    async def info(self, *sections: str) -> dict[str, str]:
        return parse_info(await self.link.call(("INFO", *sections)))

    async def check(self, *, undisputed: bool) -> None:
        """Decides whether writes wait for a replica.

        `undisputed` says that the topology has just named this Redis as the primary.
        """
        try:
            info = await self.info("replication")
        except Unavailable as error:
            if not self._reported_failure:
                log.warning("redis_lost", cause=str(error))
            self._reported_failure = True
            return
        if self._reported_failure:
            log.info("redis_back", redis=self.link.name)
        self._reported_failure = False
        if is_replica(info):
            self.link.reconnect()  # A managed Redis fails over by moving its host name.
        if not self._may_wait:
            return
        if hides_replicas(info) and not self._reported_hidden_replicas:
            self._reported_hidden_replicas = True
            log.warning("redis_hides_replicas", redis=self.link.name, effect="writes wait for no replica")
        if has_live_replica(info):
            self.link.needs_replica, self._alone_since_s = True, None
        elif self._alone_since_s is None:
            self._alone_since_s = time.monotonic()
            log.warning("redis_replica_lost", redis=self.link.name)
        elif undisputed and time.monotonic() - self._alone_since_s >= ALONE_AFTER_S:
            self.link.needs_replica = False


class Database:
    def __init__(self, address: Address, keys: Keys) -> None:
        self.address = address
        self.keys = keys
        self.primaries: dict[Endpoint, Primary] = {}
        self._layout_listeners: Sequence[Callable[[], None]] = ()
        self._finder = Finder(address)
        self._layout: tuple[Endpoint, ...] = ()
        self._by_partition: list[Primary] = []
        self._barriers = [keys.at(partition, Key.BARRIER) for partition in range(PARTITIONS)]
        self._checks: dict[Primary, asyncio.Task[None]] = {}
        self._tasks = Tasks()
        self._redirects = Redirects(self._link_to, self.doubt_layout)
        # Nodes that a redirection named and that hold no partition yet, with when each was last named.
        self._newcomers: dict[Endpoint, tuple[Primary, float]] = {}
        self._layout_in_doubt = asyncio.Event()

    @property
    def topology(self) -> str:
        return self._finder.topology

    async def open(self, layout_listeners: Sequence[Callable[[], None]]) -> None:
        self._layout_listeners = layout_listeners
        try:
            await self._finder.detect()
            layout = await self._finder.find()
            self._adopt(layout)
            await self._vet_primaries()
        except Unavailable as error:
            raise CannotOpen(f"cannot reach Redis at {error}") from None
        reachable = [primary for primary in self.primaries.values() if primary.link.failure is None]
        await asyncio.gather(*(primary.check(undisputed=not layout.failing_over) for primary in reachable))
        self._tasks.every(_LEAST_CHECK_INTERVAL_S, self._check)

    async def close(self) -> None:
        await self._tasks.stop()
        await self._finder.close()
        for primary in self._all_nodes():
            await primary.link.close()

    async def find_denials(self) -> list[str]:
        """Returns what serving needs and Redis refuses, each with its remedy. Nothing is written."""
        primaries = [primary for primary in self.primaries.values() if primary.link.failure is None]
        denials = await asyncio.gather(
            *(
                find_denial(
                    self.address.connection(primary.endpoint),
                    self.keys.prefix,
                    self._barriers[primary.partitions[0]],
                    needs_wait=primary.link.needs_replica,
                )
                for primary in primaries
            )
        )
        return [
            f"Redis at {primary.link.name} {denial}"
            for primary, denial in zip(primaries, denials, strict=True)
            if denial
        ]

    async def require_no_migration(self) -> None:
        """Raises Unavailable while a slot is being migrated, since a scan can miss a key that moves."""
        if self.topology == "cluster":
            await asyncio.gather(
                *(
                    self.call(partition, "EXISTS", barrier, self.absent_key(partition))
                    for partition, barrier in enumerate(self._barriers)
                )
            )

    def absent_key(self, partition: int) -> str:
        """Returns a key that never exists. Beside another key, it makes a command fail during a migration."""
        return self.keys.at(partition, Key.ASK)

    def doubt_layout(self) -> None:
        """Has the layout read again at once."""
        self._layout_in_doubt.set()

    def can_reach(self, name: str) -> bool:
        """Whether the primary that would hold this game or player is up."""
        return self.primary_of(partition_of(name)).link.failure is None

    def primary_of(self, partition: int) -> Primary:
        return self._by_partition[partition]

    def call(self, partition: int, *command: Argument, durable: bool = False) -> Reply:
        return self._by_partition[partition].link.call(
            command, self._barriers[partition] if durable else None
        )

    def run(self, partition: int, script: Script, keys: Sequence[str], *arguments: Argument) -> Reply:
        command = (b"EVALSHA", script.sha, len(keys), *keys, *arguments)
        return self._by_partition[partition].link.call(
            command, self._barriers[partition] if script.durable else None
        )

    async def _vet_primaries(self) -> None:
        """A Cluster may start with a shard down, since that stops only its own games."""
        primaries = list(self.primaries.values())
        infos = await asyncio.gather(*(primary.info() for primary in primaries), return_exceptions=True)
        for primary, info in zip(primaries, infos, strict=True):
            if isinstance(info, dict):
                require_fit(primary.link.name, info, self.topology)
        if isinstance(infos[0], BaseException) and not any(isinstance(info, dict) for info in infos):
            raise infos[0]

    def _all_nodes(self) -> list[Primary]:
        return [*self.primaries.values(), *(primary for primary, _ in self._newcomers.values())]

    def _connect_to(self, endpoint: Endpoint) -> Primary:
        def follow(redirection: Redirection, command: Command, barrier_key: str | None, reply: Reply) -> None:
            self._tasks.spawn(self._redirects.follow(endpoint, redirection, command, barrier_key, reply))

        return Primary(self.address, endpoint, follow if self.topology == "cluster" else None)

    async def _link_to(self, endpoint: Endpoint) -> Link:
        if endpoint in self.primaries:
            return self.primaries[endpoint].link
        if endpoint in self._newcomers:
            primary, _ = self._newcomers[endpoint]
        else:
            primary = self._connect_to(endpoint)
            self._checks[primary] = self._tasks.spawn(primary.check(undisputed=True))
        self._newcomers[endpoint] = (primary, time.monotonic())
        if primary in self._checks:  # The check finds out whether the node has a replica to wait for.
            await asyncio.wait([self._checks[primary]])
        return primary.link

    async def _check(self) -> None:
        await wait_for_event(self._layout_in_doubt, CHECK_INTERVAL_S - _LEAST_CHECK_INTERVAL_S)
        self._layout_in_doubt.clear()
        for endpoint, (primary, named_s) in list(self._newcomers.items()):
            if time.monotonic() - named_s > _KEEP_NEWCOMER_S:
                del self._newcomers[endpoint]
                self._tasks.spawn(primary.link.close())
        try:
            layout = await self._finder.find()
            self._adopt(layout)
            undisputed = not layout.failing_over
        except Unavailable:
            undisputed = False
        # Each check is its own task, so that a frozen primary does not hold up the search for its successor.
        self._checks = {primary: task for primary, task in self._checks.items() if not task.done()}
        for primary in self._all_nodes():
            if primary not in self._checks:
                self._checks[primary] = self._tasks.spawn(primary.check(undisputed=undisputed))
        for state in ("down", "replicated", "alone"):
            PRIMARIES.labels(state).set(sum(primary.state == state for primary in self.primaries.values()))

    def _adopt(self, layout: Layout) -> None:
        if layout.primaries == self._layout:
            return
        if self._layout:
            log.warning("redis_primaries_changed", primaries=sorted(set(map(describe, layout.primaries))))
        self._layout = layout.primaries
        former = self.primaries | {
            endpoint: self._newcomers.pop(endpoint)[0]
            for endpoint in self._newcomers.keys() & layout.primaries
        }
        self.primaries = {
            endpoint: former.pop(endpoint) if endpoint in former else self._connect_to(endpoint)
            for endpoint in dict.fromkeys(layout.primaries)
        }
        self._by_partition = [self.primaries[endpoint] for endpoint in layout.primaries]
        for primary in self.primaries.values():
            primary.partitions = [
                number for number, owner in enumerate(self._by_partition) if owner is primary
            ]
            primary.link.spare_barrier_keys = [self._barriers[number] for number in primary.partitions]
        for primary in former.values():
            self._tasks.spawn(primary.link.close())
        for follow_layout in self._layout_listeners:
            follow_layout()
