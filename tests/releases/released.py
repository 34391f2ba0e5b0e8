"""The releases, and their code as git holds it, ready to run beside today's."""

import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from store.keys import DEFAULT_PREFIX, Keys
from tests.support.processes import PATIENCE_S

RECORDS = Path(__file__).with_name("records")
RELEASES = sorted(folder.name for folder in RECORDS.glob("*/"))
_ROOT = Path(__file__).parents[2]


class NotInHistory(Exception):
    pass


@dataclass(frozen=True)
class Release:
    folder: Path

    @classmethod
    def unpack(cls, commit, folder):
        try:
            archive = subprocess.run(
                ["git", "-C", _ROOT, "archive", commit, ":!tests"], capture_output=True, check=True
            )
        except (FileNotFoundError, subprocess.CalledProcessError) as error:
            raise NotInHistory(f"needs git, and a clone whose history holds commit {commit}") from error
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        release = cls(folder)
        # PYTHONPATH comes before what is installed, and child processes inherit it.
        python = f"PYTHONPATH={shlex.quote(str(folder))} exec {shlex.quote(sys.executable)} -P"
        for script, command in (release.python, python), (release.program, f"{python} -m services"):
            script.write_text(f'#!/bin/sh\n{command} "$@"\n')
            script.chmod(0o755)
        return release

    def output_of(self, *words):
        """Of one of this release's commands, which must succeed."""
        return self._run(self.program, *words)

    def evaluate(self, code):
        """What some Python prints on this release."""
        return self._run(self.python, "-c", code)

    @property
    def stored_format(self):
        places = ("store/fleet/formats", "store/formats", "store/store")  # FORMAT has moved between these.
        module = next(one for one in places if (self.folder / f"{one}.py").exists()).replace("/", ".")
        return int(self.evaluate(f"from {module} import FORMAT; print(FORMAT)"))

    def _run(self, *command):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("ARBITER_")}
        done = subprocess.run(command, capture_output=True, text=True, env=inherited, timeout=PATIENCE_S)
        assert done.returncode == 0, done
        return done.stdout.strip()

    @property
    def python(self):
        """An interpreter that imports this release."""
        return self.folder / "python"

    @property
    def program(self):
        """This release's `arbiter` command."""
        return self.folder / "arbiter"


def stored_format(redis):
    with redis.client() as client:
        return int(client.get(Keys(DEFAULT_PREFIX).lobby("format")))
