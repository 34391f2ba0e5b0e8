import secrets

import pytest

from tests.services.groups.school import School
from tests.services.v1.admin.back_end import JWT_SECRET
from tests.support.processes import ADMIN_KEY, Arbiter


@pytest.fixture(scope="package")
def server(shared_redis, tmp_path_factory):
    """This takes the place of the shared server, which thus stays one that has no groups."""
    options = ["--key-prefix", f"{secrets.token_hex(4)}:", "--pools", "any", "--admin-key", ADMIN_KEY]
    options += ["--jwt-key", JWT_SECRET, "--jwt-groups-claim", "app.groups"]
    folder = tmp_path_factory.mktemp("groups")
    options += ["--database-url", f"sqlite:///{folder}/archive.sqlite"]
    with Arbiter(folder, shared_redis.url, *options) as arbiter:
        yield arbiter
    assert arbiter.errors() == []


@pytest.fixture
def admin(http, server):
    return School(http, server.url, ADMIN_KEY)


@pytest.fixture
async def outsider(anyone):
    return await anyone.guest()
