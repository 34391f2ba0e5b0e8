"""Keeps what a release offers in `records/COMMIT`: `python -m tests.releases.record COMMIT`."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.releases.released import RECORDS, Release
from tests.support.processes import Redis

# Run by the release's code, which today's test support could not import.
_DESCRIBE = """
import asyncio, pathlib, sys
from tests.releases import interfaces

folder = pathlib.Path(sys.argv[1])
for kind, facts in asyncio.run(interfaces.describe(sys.argv[2])).items():
    (folder / f"{kind}.txt").write_text("\\n".join(facts) + "\\n")
"""


def record(commit):
    folder = RECORDS / commit
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, Redis(scratch) as redis:
        release = Release.unpack(commit, Path(scratch) / "release")
        (release.folder / "tests").symlink_to(RECORDS.parents[1])
        subprocess.run([release.python, "-c", _DESCRIBE, folder, redis.url], check=True)


if __name__ == "__main__":
    record(sys.argv[1])
