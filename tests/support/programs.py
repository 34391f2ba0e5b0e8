"""The programs that read the deployment's files."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.processes import PATIENCE_S

ROOT = Path(__file__).parents[2]
DEPLOY = ROOT / "deploy"


def program(name):
    path = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"this test needs {name} on PATH")
    return path


def output_of(name, *words, stdin=None):
    command = [program(name), *map(str, words)]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=PATIENCE_S)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
