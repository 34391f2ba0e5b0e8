"""Key names. Each holds its partition as a hash tag, so that a script stays within one Cluster slot.

A key's channel has the same name as the key.
"""

from zlib import crc32

from redis.crc import key_slot

PARTITIONS = 64
LOBBY = 0  # seeks, rooms and who is busy see few writes, so they share one partition
DEFAULT_PREFIX = "arbiter:"


def partition_of(name: str) -> int:
    return crc32(name.encode()) % PARTITIONS


def slot_of(partition: int) -> int:
    return key_slot(str(partition).encode())


class Keys:
    def __init__(self, prefix: str) -> None:
        self.prefix = prefix
        self._tags = [f"{prefix}{{{partition}}}:" for partition in range(PARTITIONS)]

    def at(self, partition: int, name: str) -> str:
        return self._tags[partition] + name

    def of(self, kind: str, owner: str) -> str:
        """A key in the partition of the game or player that it belongs to."""
        return f"{self._tags[partition_of(owner)]}{kind}:{owner}"

    def due(self, partition: int, kind: str) -> str:
        return f"{self._tags[partition]}due:{kind}"

    def lobby(self, name: str) -> str:
        return self._tags[LOBBY] + name
