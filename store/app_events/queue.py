"""Records an app event, as due work of the kind `event` in the partition of the event's subject."""

from store.app_events.event import AppEvent
from store.transport.database import Database
from store.transport.scripts import Script

_RECORD = Script("record")


async def record_event(database: Database, partition: int, event: AppEvent) -> None:
    """Records an event in a step of its own. Use it only for an act that is retried until this returns.

    Any other act must record its event in the script that stores it.
    """
    await database.run(partition, _RECORD, [database.keys.due(partition, "event")], event.encode())
