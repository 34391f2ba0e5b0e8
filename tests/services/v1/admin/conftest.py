"""One server as `make run` starts it, with its own Redis, SQLite and limits, and with an app's JWTs."""

import pytest

from tests.services.v1.admin.back_end import JWT_SECRET, SECOND_KEY, BackEnd
from tests.support.processes import ADMIN_KEY, Arbiter


@pytest.fixture(scope="package")
def app_server(tmp_path_factory):
    options = ["--admin-key", ADMIN_KEY, "--admin-key", SECOND_KEY, "--jwt-key", JWT_SECRET]
    options += ["--archive-after", "1s", "--log-level", "debug"]
    with Arbiter(tmp_path_factory.mktemp("app-server"), None, *options, rate_limits=True) as arbiter:
        yield arbiter
    assert arbiter.errors() == []
    assert [secret for secret in (ADMIN_KEY, SECOND_KEY, "arb_") if secret in arbiter.log()] == []


@pytest.fixture
def back_end(http, app_server):
    return BackEnd(http, app_server.url, ADMIN_KEY)
