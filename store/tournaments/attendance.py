"""Which of many players are present."""

from collections.abc import Iterable

from runtime.tasks import in_waves
from store.keys import Key, by_partition
from store.transport.database import Database
from store.transport.scripts import Script

_WHO_IS_PRESENT = Script("who_is_present", durable=False)


async def who_is_present(database: Database, player_ids: Iterable[str], now_ms: int) -> set[str]:
    """Asks each partition once. A player whose shard is down counts as absent."""
    groups = by_partition(player_ids)
    present: set[str] = set()

    async def ask(partition: int) -> None:
        ids, prefix = groups[partition], database.keys.at(partition, f"{Key.PRESENCE}:")
        answers = await database.run(partition, _WHO_IS_PRESENT, [prefix + name for name in ids], now_ms)
        present.update(name for name, is_present in zip(ids, answers, strict=True) if is_present)

    await in_waves(list(groups), ask)
    return present
