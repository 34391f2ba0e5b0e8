"""Recording an app event. It is due work of the kind `event`, in the partition of what it is about."""

from store.app_events.event import AppEvent
from store.transport.database import Database
from store.transport.scripts import Script

_RECORD = Script("record")


async def record_event(database: Database, partition: int, event: AppEvent) -> None:
    """For an act that is tried again until this returns. Any other records its event in its own script."""
    await database.run(partition, _RECORD, [database.keys.due(partition, "event")], event.encode())
