import secrets
import time

import pytest

from store.keys import Key, Keys
from tests.services.edge.test_jwt import SECRET, signed
from tests.support.clients import Client, eventually
from tests.support.processes import ADMIN_KEY, Arbiter

PREFIX = "safety:"


@pytest.fixture(scope="session")  # A worker may come back to this package, and finds its keys still there.
def database_path(tmp_path_factory):
    return tmp_path_factory.mktemp("safety") / "games.db"


@pytest.fixture(scope="package")
def server(shared_redis, database_path):
    """In place of the shared one: it has JWTs, rate limits and a quick archive."""
    folder = database_path.parent
    options = ["--key-prefix", PREFIX, "--pools", "any", "--admin-key", ADMIN_KEY, "--archive-after", "1s"]
    options += ["--database-url", f"sqlite:///{database_path}"]
    with Arbiter(
        folder, shared_redis.url, *options, rate_limits=True, env={"ARBITER_JWT_KEY": SECRET}
    ) as arbiter:
        yield arbiter
    assert arbiter.errors() == []


@pytest.fixture
def member(http, server):
    """Makes a user of the app, who has not called yet."""

    def make(name="Member", sub=None):
        sub = sub or f"User|{secrets.token_hex(4)}"
        return Client(http, server.url, signed(sub=sub, name=name, iat=int(time.time())), sub)

    return make


@pytest.fixture
def archived(shared_redis):
    """Waits until a game has left Redis."""

    async def has_left(game_id):
        with shared_redis.client() as client:
            return not client.exists(Keys(PREFIX).of(Key.GAME, game_id))

    return lambda game_id: eventually(lambda: has_left(game_id))
