"""Finding which Redis is the primary of each partition."""

import asyncio
import contextlib
import time
from dataclasses import dataclass
from functools import partial
from typing import Any

from runtime.errors import Unavailable
from store.keys import PARTITIONS, slot_of
from store.transport.address import Address, Endpoint, Topology, describe
from store.transport.link import Link
from store.transport.timeouts import AttentiveTimeout

_PATIENCE_S = 0.3  # how long the other witnesses get, once the first has answered
MEMORY_S = 10.0  # A lower epoch is rejected only for this long, because a rebuilt Redis starts again from 0.


@dataclass(frozen=True)
class Layout:
    primaries: tuple[Endpoint, ...]  # by partition
    epoch: int = 0  # of two answers, the one with the higher epoch is newer
    failing_over: bool = False


def parse_info(reply: bytes) -> dict[str, str]:
    lines = reply.decode(errors="replace").splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


class Finder:
    """Asks every Sentinel or Cluster node (the witnesses), and believes the answer with the highest epoch."""

    def __init__(self, address: Address) -> None:
        self.topology: Topology = address.topology
        self._address = address
        self._witnesses: dict[Endpoint, Link] = {}
        self._epoch, self._epoch_heard_s = 0, 0.0

    async def detect(self) -> None:
        """Finds out whether a plain URL points at a node of a Cluster."""
        if self.topology == "single":
            info = parse_info(await self._witness(self._address.seeds[0]).call(("INFO", "cluster")))
            if info.get("cluster_enabled") == "1":
                self.topology = "cluster"
            else:
                await self.close()

    async def find(self) -> Layout:
        if self.topology == "single":
            return Layout((self._address.seeds[0],) * PARTITIONS)
        layout = await self._newest_layout()
        if layout.epoch < self._epoch and time.monotonic() - self._epoch_heard_s < MEMORY_S:
            raise Unavailable(f"{self._address}: only witnesses that missed the last failover answered")
        self._epoch, self._epoch_heard_s = layout.epoch, time.monotonic()
        if self.topology == "cluster":
            # The primaries are asked too, because the nodes in the URL may be retired one day.
            await self._keep_witnesses({*self._address.seeds, *layout.primaries})
        return layout

    async def close(self) -> None:
        await self._keep_witnesses(set())

    async def _keep_witnesses(self, endpoints: set[Endpoint]) -> None:
        for endpoint in endpoints:
            self._witness(endpoint)
        for endpoint in self._witnesses.keys() - endpoints:
            await self._witnesses.pop(endpoint).close()

    async def _newest_layout(self) -> Layout:
        ask = self._ask_sentinel if self.topology == "sentinel" else self._ask_cluster_node
        asked = [
            asyncio.create_task(_or_error(ask(seed))) for seed in {*self._address.seeds, *self._witnesses}
        ]
        try:
            for answer in asyncio.as_completed(asked):
                if isinstance(await answer, Layout):
                    break
            with contextlib.suppress(TimeoutError):
                async with AttentiveTimeout(_PATIENCE_S):
                    await asyncio.wait(asked)
            answers = [task.result() for task in asked if task.done()]
        finally:
            for task in asked:
                task.cancel()
        layouts = [answer for answer in answers if isinstance(answer, Layout)]
        if not layouts:
            raise answers[0]
        return max(layouts, key=lambda layout: (layout.epoch, layout.failing_over))

    def _witness(self, endpoint: Endpoint) -> Link:
        if endpoint not in self._witnesses:
            connect = partial(self._address.connection, endpoint, to_sentinel=self.topology == "sentinel")
            self._witnesses[endpoint] = Link(describe(endpoint), connect)
        return self._witnesses[endpoint]

    async def _ask_sentinel(self, sentinel: Endpoint) -> Layout:
        link, name = self._witness(sentinel), self._address.service_name
        # MASTER keeps the old address until a failover ends; the other command has the new one sooner.
        flat, (host, port) = await asyncio.gather(
            link.call(("SENTINEL", "MASTER", name)), self._primary_named_by(link, name)
        )
        state = dict(zip(flat[::2], flat[1::2], strict=True))
        failing_over = b"failover_in_progress" in state[b"flags"]
        return Layout(((host.decode(), int(port)),) * PARTITIONS, int(state[b"config-epoch"]), failing_over)

    async def _primary_named_by(self, link: Link, name: str) -> tuple[bytes, bytes]:
        found = await link.call(("SENTINEL", "GET-MASTER-ADDR-BY-NAME", name))
        if found is None:
            raise Unavailable(f"{link.name}: Sentinel knows no service named {name!r}")
        return found[0], found[1]

    async def _ask_cluster_node(self, node: Endpoint) -> Layout:
        link = self._witness(node)
        ranges, nodes = await asyncio.gather(link.call(("CLUSTER", "SLOTS")), link.call(("CLUSTER", "NODES")))
        owners = [owner for slot in _SLOTS for first, last, owner, *_ in ranges if first <= slot <= last]
        if len(owners) != PARTITIONS:
            raise Unavailable(f"{link.name}: the Cluster has slots that no node serves")
        primaries = tuple((host.decode() if host else node[0], port) for host, port, *_ in owners)
        # The owners' epochs are used, because the Cluster's own epoch rises before the new owner is known.
        epochs = {fields[0]: int(fields[6]) for fields in map(bytes.split, nodes.splitlines())}
        return Layout(primaries, sum(epochs.get(owner[2], 0) for owner in owners))


_SLOTS = [slot_of(partition) for partition in range(PARTITIONS)]


async def _or_error(asking: Any) -> Any:
    try:
        return await asking
    except Unavailable as error:
        return error
