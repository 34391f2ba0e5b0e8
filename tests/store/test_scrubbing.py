import sqlite3
from contextlib import closing

from store.scrubbing import note_erasure, scrub_sqlite
from store.store import open_store
from tests.support.operating import new_prefix


def erase_leaving_copies(path):
    """SQLite leaves stray copies only now and then. With `secure_delete` off it always does."""
    with closing(sqlite3.connect(path, isolation_level=None)) as sql:
        sql.executescript(
            """
            PRAGMA journal_mode = WAL;
            PRAGMA secure_delete = OFF;
            CREATE TABLE IF NOT EXISTS names (name TEXT);
            INSERT INTO names VALUES ('before'), ('Quillfeather'), ('after');
            DELETE FROM names WHERE name LIKE 'Q%';
            """
        )


async def test_sqlite_is_rebuilt_once_after_an_erasure(shared_redis, tmp_path):
    path = tmp_path / "archive.sqlite"

    async def keeps_the_name_through_a_scrub():
        await scrub_sqlite(store.database, path)
        return any(b"feather" in file.read_bytes() for file in tmp_path.iterdir())

    async with open_store(shared_redis.url, new_prefix()) as store:
        erase_leaving_copies(path)
        await note_erasure(store.database)
        assert not await keeps_the_name_through_a_scrub()

        erase_leaving_copies(path)
        assert await keeps_the_name_through_a_scrub()
