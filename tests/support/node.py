"""The Node programs that `package.json` pins."""

import os
from pathlib import Path

import pytest

NODE_FOLDER = Path(__file__).parents[2]


def node_file(name):
    """Returns a path under `node_modules`, such as `.bin/tsc`."""
    path = NODE_FOLDER / "node_modules" / name
    if not path.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {name}: npm ci")
    return path
