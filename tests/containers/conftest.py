import os
import subprocess

import aiohttp
import pytest

from tests.containers.podman import STORAGE_CONF, podman


@pytest.fixture(scope="session", autouse=True)
def own_podman():
    """These tests remove every container and volume, so they refuse any Podman but their own."""
    assert os.environ.get("CONTAINERS_STORAGE_CONF") == str(STORAGE_CONF), "run them with `make containers`"
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)


@pytest.fixture(scope="module", autouse=True)
def nothing_is_left(own_podman):
    remove_all()  # A run that was killed has left its containers.
    yield
    remove_all()


def remove_all():
    podman("pod", "rm", "--all", "--force", "--time", 0)
    podman("rm", "--all", "--force", "--time", 0)
    podman("secret", "rm", "--all")
    podman("volume", "rm", "--all", "--force")
    podman("network", "prune", "--force")


@pytest.fixture
async def http():
    """Keeps no connection, since one to a container that was killed would fail the next request."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True)) as session:
        yield session
