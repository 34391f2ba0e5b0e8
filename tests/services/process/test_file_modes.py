"""Only the owner reads what Arbiter writes, wherever it is told to write."""

import os

import pytest

from store.store import open_store
from tests.support.clients import Client
from tests.support.operating import new_prefix, output_of
from tests.support.processes import Arbiter


def open_to_others(folder):
    return sorted(path.name for path in folder.rglob("*") if path.stat().st_mode & 0o077)


@pytest.fixture(autouse=True)
def usual_umask():
    earlier = os.umask(0o022)
    yield
    os.umask(earlier)


@pytest.mark.system
async def test_a_data_folder_that_the_user_made_or_an_older_release_left_is_private(start, tmp_path, http):
    server = Arbiter(tmp_path)
    server.data_dir.mkdir()
    (server.data_dir / "notes.txt").write_text("The user's own.")
    await Client(http, start(server).url).guest()
    assert (server.data_dir / "archive.sqlite-wal").exists()
    assert open_to_others(server.data_dir) == ["notes.txt"]

    server.stop()
    for path in server.data_dir.rglob("*"):
        path.chmod(0o755 if path.is_dir() else 0o644)
    await output_of("backup", server.data_dir / "backup.gz", "--data-dir", server.data_dir)
    assert open_to_others(server.data_dir) == ["notes.txt"]


@pytest.mark.parametrize("may_migrate", [True, False])
async def test_a_sqlite_file_elsewhere_is_private_with_its_log(shared_redis, tmp_path, may_migrate):
    stores = (shared_redis.url, new_prefix(), f"sqlite:///{tmp_path}/games.db")
    async with open_store(*stores, may_migrate=True):
        assert open_to_others(tmp_path) == []
        for path in tmp_path.iterdir():
            path.chmod(0o644)
        async with open_store(*stores, may_migrate=may_migrate):
            assert (tmp_path / "games.db-wal").exists() and open_to_others(tmp_path) == []
