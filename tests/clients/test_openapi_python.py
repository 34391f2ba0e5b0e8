"""A client that openapi-python-client makes with its default options."""

import os
import sys
from pathlib import Path

import pytest

from services.v1.routes import ROUTES
from tests.support.processes import ADMIN_KEY

pytestmark = pytest.mark.system
PROGRAMS = Path(sys.executable).parent


def test_the_client_has_every_route_and_plays_a_game(run, tmp_path, app_server):
    environment = os.environ | {"PATH": f"{PROGRAMS}:{os.environ['PATH']}"}  # The generator runs ruff.
    said = run(PROGRAMS / "openapi-python-client", "generate", "--path", "openapi.json", env=environment)
    assert said.splitlines() == [f"Generating {tmp_path / 'arbiter-client'}"]
    package = tmp_path / "arbiter-client" / "arbiter_client"
    assert {file.stem for file in package.glob("api/*/[a-z]*.py")} == {
        route.handler.__name__ for route in ROUTES
    }
    # Only two enums name the colours: `Color`, and the choice of a colour, which also has "random".
    assert sum('BLACK = "black"' in file.read_text() for file in package.glob("models/*.py")) == 2

    program = Path(__file__).with_name("programs") / "back_end.py"
    environment["PYTHONPATH"] = str(package.parent)
    assert run(sys.executable, program, app_server.url, ADMIN_KEY, env=environment) == "done\n"
