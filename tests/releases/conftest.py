import os

import pytest

from store.fleet.formats import OLDEST_WRITTEN
from tests.releases.released import RELEASES, NotInHistory, Release


@pytest.fixture(scope="session", params=RELEASES)
def release(request, tmp_path_factory):
    """The code of each release in turn."""
    try:
        return Release.unpack(request.param, tmp_path_factory.mktemp("release"))
    except NotInHistory as error:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(str(error))


@pytest.fixture
def release_before(release):
    """Each release that today's processes can run beside."""
    if release.stored_format < OLDEST_WRITTEN:
        pytest.skip("no rolling upgrade starts from this release")
    return release
