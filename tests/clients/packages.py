"""Where the three packages are, and how a test runs their programs."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from tests.support.processes import ARBITER

ROOT = Path(__file__).parents[2]
CLIENTS = ROOT / "clients"
# A program that is started with this finds the Python client without installing it.
WITH_PYTHON_CLIENT = os.environ | {"PYTHONPATH": str(CLIENTS / "python")}


def copy_of(language, folder):
    """Returns a copy of one package's folder, without what a build has left there."""
    built = shutil.ignore_patterns(
        "node_modules", "dist", "build", "*.egg-info", ".dart_tool", "pubspec.lock"
    )
    return shutil.copytree(CLIENTS / language, folder / language, ignore=built)


def run(folder, *command, **options):
    """Returns all that the program wrote. It must succeed."""
    merged = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    done = subprocess.run(list(map(str, command)), cwd=folder, text=True, timeout=240, **merged, **options)
    assert done.returncode == 0, done.stdout
    return done.stdout


def first_example(readme, language, url):
    source = re.search(rf"```{language}\n(.*?)```", readme.read_text(), re.DOTALL)[1]
    return source.replace("http://127.0.0.1:8080", url)


def conform(folder, *arguments, **options):
    """Returns the kit's exit status, and its verdicts."""
    done = subprocess.run(
        [ARBITER, "conform", "--json", *map(str, arguments)],
        cwd=folder,
        capture_output=True,
        text=True,
        **options,
    )
    assert done.stderr == ""
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]
