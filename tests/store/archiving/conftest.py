"""Every test here runs on SQLite, and as a `system` test on PostgreSQL."""

import contextlib

import pytest

from store.fleet.formats import FORMAT
from store.store import open_store
from tests.support.operating import new_prefix
from tests.support.parts import start_beating
from tests.support.postgresql import Postgres


@pytest.fixture(scope="session")
def postgres():
    with Postgres("--fsync=off") as server:
        yield server


@pytest.fixture(params=["sqlite", pytest.param("postgresql", marks=pytest.mark.system)])
def new_database(request, tmp_path_factory):
    """Gives the URL of an empty database each time."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('archive') / 'games.sqlite'}"


@pytest.fixture
def database_url(new_database):
    return new_database()


@pytest.fixture
async def new_store(shared_redis):
    """Opens a store as a running process has it. Without a prefix, it is an empty one."""

    async def opened(database_url, prefix=None, redis_url=shared_redis.url):
        opening = open_store(redis_url, prefix or new_prefix(), database_url, may_migrate=True)
        store = await stack.enter_async_context(opening)
        await store.roster.raise_format(FORMAT)
        await start_beating(store)
        return store

    async with contextlib.AsyncExitStack() as stack:
        yield opened


@pytest.fixture
async def store(new_store, database_url):
    return await new_store(database_url)
