"""Public test data, which other people made and so stays outside the project."""

import os
from pathlib import Path

import pytest

DATA_DIR = Path(os.environ.get("ARBITER_TEST_DATA", Path(__file__).resolve().parents[3] / "shared" / "data"))


def shared_file(name):
    path = DATA_DIR / name
    if not path.exists():
        pytest.skip(f"needs the public data file {name}: set ARBITER_TEST_DATA to its folder")
    return path
