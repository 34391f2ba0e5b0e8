"""Filing due work by itself, and not as part of a script that changes something else."""

from games.due import Kind
from store.transport.database import Database
from store.transport.scripts import Script

_FILE_ONCE = Script("file_once")


async def file_once(
    database: Database, partition: int, kind: Kind, subject: str | bytes, due_ms: int
) -> None:
    """Files the work, unless it waits already."""
    await database.run(partition, _FILE_ONCE, [database.keys.due(partition, kind)], subject, due_ms)
