import pytest

from tests.services.v1.admin.back_end import BackEnd
from tests.support.operating import new_prefix
from tests.support.oracle_engine import command_of
from tests.support.processes import ADMIN_KEY, Arbiter

MODERATOR, MODERATOR_KEY = "Ms Lee", "the-key-of-the-fair-play-tests-moderator"


@pytest.fixture(scope="package")
def server(shared_redis, tmp_path_factory):
    """In place of the shared one: it has a moderator, a quick engine, and an archive for the event feed."""
    folder = tmp_path_factory.mktemp("fair-play")
    options = ["--key-prefix", new_prefix(), "--pools", "any", "--admin-key", ADMIN_KEY]
    options += ["--moderator-key", f"{MODERATOR}:{MODERATOR_KEY}", "--analysis-engine", command_of()]
    with Arbiter(
        folder, shared_redis.url, *options, "--database-url", f"sqlite:///{folder / 'games.db'}"
    ) as arbiter:
        yield arbiter
    assert arbiter.errors() == []


@pytest.fixture
def back_end(http, server):
    return BackEnd(http, server.url, ADMIN_KEY)


@pytest.fixture
def moderator(http, server):
    return BackEnd(http, server.url, MODERATOR_KEY)
