"""Finding which Redis is the primary of each partition."""

import asyncio
from dataclasses import dataclass
from functools import partial
from typing import Any

from store.address import Address, Endpoint, Topology, describe
from store.errors import Unavailable
from store.keys import PARTITIONS, slot_of
from store.link import Link

_PATIENCE_S = 0.3  # for the other witnesses, once one has answered


@dataclass(frozen=True)
class Layout:
    primaries: tuple[Endpoint, ...]  # by partition
    epoch: int = 0  # of two accounts, the one with the higher epoch is newer
    failing_over: bool = False


def parse_info(reply: bytes) -> dict[str, str]:
    lines = reply.decode(errors="replace").splitlines()
    return dict(line.split(":", 1) for line in lines if ":" in line)


class Finder:
    """Asks every Sentinel, or every Cluster node, and believes the newest account."""

    def __init__(self, address: Address) -> None:
        self.topology: Topology = address.topology
        self._address = address
        self._witnesses: dict[Endpoint, Link] = {}

    async def detect(self) -> None:
        """A plain URL may point at a node of a Cluster."""
        if self.topology == "single":
            info = parse_info(await self._witness(self._address.seeds[0]).call(("INFO", "cluster")))
            if info.get("cluster_enabled") == "1":
                self.topology = "cluster"
            else:
                await self.close()

    async def find(self) -> Layout:
        if self.topology == "single":
            return Layout((self._address.seeds[0],) * PARTITIONS)
        ask = self._ask_sentinel if self.topology == "sentinel" else self._ask_cluster_node
        asked = [
            asyncio.create_task(_or_error(ask(seed))) for seed in {*self._address.seeds, *self._witnesses}
        ]
        try:
            for answer in asyncio.as_completed(asked):
                if isinstance(await answer, Layout):
                    break
            answers = [task.result() for task in (await asyncio.wait(asked, timeout=_PATIENCE_S))[0]]
        finally:
            for task in asked:
                task.cancel()
        layouts = [answer for answer in answers if isinstance(answer, Layout)]
        if not layouts:
            raise answers[0]
        return max(layouts, key=lambda layout: (layout.epoch, layout.failing_over))

    async def close(self) -> None:
        while self._witnesses:
            await self._witnesses.popitem()[1].close()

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
        ranges, info = await asyncio.gather(link.call(("CLUSTER", "SLOTS")), link.call(("CLUSTER", "INFO")))
        owners = [
            (first, last, (host.decode() or node[0], port)) for first, last, (host, port, *_), *_ in ranges
        ]
        primaries = tuple(owner for slot in _SLOTS for first, last, owner in owners if first <= slot <= last)
        if len(primaries) != PARTITIONS:
            raise Unavailable(f"{link.name}: the Cluster has slots that no node serves")
        for endpoint in primaries:
            self._witness(endpoint)  # the seeds may all be gone one day
        return Layout(primaries, int(parse_info(info)["cluster_current_epoch"]))


_SLOTS = [slot_of(partition) for partition in range(PARTITIONS)]


async def _or_error(asking: Any) -> Any:
    try:
        return await asking
    except Unavailable as error:
        return error
