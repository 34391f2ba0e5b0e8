import contextlib
import gc
import secrets

import aiohttp
import pytest

from tests.support.clients import Client
from tests.support.processes import ADMIN_KEY, Arbiter, Redis
from tests.support.schemas import assert_no_mismatch

_OPTIONS = ("--pools", "any", "--admin-key", ADMIN_KEY)


def pytest_collection_finish():
    """Searching all that is imported for garbage takes half a second, which on a busy machine outlasts timeouts."""
    gc.freeze()


@pytest.fixture(autouse=True)
def sockets_keep_to_their_description():
    yield
    assert_no_mismatch()


@pytest.fixture(scope="session")
def shared_redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("shared-redis")) as redis:
        yield redis


@pytest.fixture(scope="session")
def server(shared_redis, tmp_path_factory):
    """One server with every role, shared by the tests that do it no harm."""
    with Arbiter(tmp_path_factory.mktemp("shared-server"), shared_redis.url, *_OPTIONS) as arbiter:
        yield arbiter
    assert arbiter.errors() == []


@pytest.fixture(scope="session")
def second_server(server, shared_redis, tmp_path_factory):
    """Another game service beside `server`."""
    folder = tmp_path_factory.mktemp("second-server")
    with Arbiter(folder, shared_redis.url, *_OPTIONS, roles=["game"]) as arbiter:
        yield arbiter
    assert arbiter.errors() == []


@pytest.fixture
def start():
    """Starts processes of a test's own, together, and stops them after it. Arbiter must log no error."""
    started = []

    def start_all(*processes):
        for process in processes:
            started.append(process.launch())
            stack.callback(process.stop)
        for process in processes:
            process.wait_until_ready()
        return processes if len(processes) > 1 else processes[0]

    with contextlib.ExitStack() as stack:
        yield start_all
    assert [error for process in started if isinstance(process, Arbiter) for error in process.errors()] == []


@pytest.fixture
def redis(start, tmp_path):
    """A Redis of this test's own."""
    return start(Redis(tmp_path))


@pytest.fixture
def own_server(start, shared_redis, tmp_path):
    """Starts a server that shares no data or metric with other tests. Takes the fields of `Timers`."""

    def start_one(**timers):
        options = (*_OPTIONS, "--key-prefix", f"{secrets.token_hex(4)}:")
        return start(Arbiter(tmp_path, shared_redis.url, *options, timers=timers))

    return start_one


@pytest.fixture
async def http():
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as session:
        yield session


@pytest.fixture
def anyone(http, server):
    """A caller of the shared server, without a token."""
    return Client(http, server.url)


@pytest.fixture
def admin(http, server):
    """The app's back end, on the shared server."""
    return Client(http, server.url, ADMIN_KEY)
