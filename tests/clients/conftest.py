import functools
import json

import pytest

from services.v1.descriptions.openapi import openapi_document
from tests.clients import packages
from tests.support.processes import ADMIN_KEY, Arbiter


@pytest.fixture(scope="package")
def app_server(tmp_path_factory):
    """A server with its own Redis and SQLite, which the feed needs."""
    with Arbiter(tmp_path_factory.mktemp("clients"), None, "--admin-key", ADMIN_KEY) as arbiter:
        yield arbiter
    assert arbiter.errors() == []


@pytest.fixture
def run(tmp_path):
    """Runs a program in a folder that holds `openapi.json`, and returns all that it wrote."""
    (tmp_path / "openapi.json").write_text(json.dumps(openapi_document()))

    return functools.partial(packages.run, tmp_path)
