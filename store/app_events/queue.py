"""Records an app event, as due work of the kind `event` in the partition of the event's subject."""

from store.app_events.event import AppEvent
from store.transport.database import Database
from store.transport.scripts import Script

_RECORD = Script("record")


async def record_event(database: Database, partition: int, event: AppEvent) -> None:
    """Records an event apart from its act, so the act must be tried again until this call returns.

    Any act that is not tried again must record its event in its own script.
    """
    await database.run(partition, _RECORD, [database.keys.due(partition, "event")], event.encode())
