import secrets

import pytest

from tests.services.edge.test_jwt import SECRET, signed
from tests.support.clients import Client
from tests.support.processes import ADMIN_KEY, Arbiter

PREFIX = "safety:"


@pytest.fixture(scope="package")
def server(shared_redis, tmp_path_factory):
    """In place of the shared one: it has JWTs, rate limits and a quick archive."""
    folder = tmp_path_factory.mktemp("safety")
    options = ["--key-prefix", PREFIX, "--pools", "any", "--admin-key", ADMIN_KEY, "--archive-after", "1s"]
    options += ["--database-url", f"sqlite:///{folder}/games.db"]
    with Arbiter(
        folder, shared_redis.url, *options, rate_limits=True, env={"ARBITER_JWT_KEY": SECRET}
    ) as arbiter:
        yield arbiter
    assert arbiter.errors() == []


@pytest.fixture
def member(http, server):
    """Makes a user of the app, who has not called yet."""

    def make(name="Member"):
        sub = f"User|{secrets.token_hex(4)}"
        return Client(http, server.url, signed(sub=sub, name=name), sub)

    return make
