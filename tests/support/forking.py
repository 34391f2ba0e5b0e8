"""Runs `arbiter` in a fork of a process that has imported it already.

The tests start it hundreds of times, and its imports take over a second of each start.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

_CONTEXT = multiprocessing.get_context("forkserver")
_CONTEXT.set_forkserver_preload(
    [
        __name__,
        "services.cli",
        "services.app",
        "store.sql.connection",
        "store.sql.queries",
        "store.sql.migrate",
    ]
)


class Fork:
    """The part of `subprocess.Popen` that tests use. Standard input, output and error are files' paths."""

    def __init__(self, command, *, stdin, stdout, stderr, cwd, env):
        self.args = [str(word) for word in command]
        self._process = _CONTEXT.Process(target=_become, args=(self.args, (stdin, stdout, stderr), cwd, env))
        self._process.start()
        self.pid = self._process.pid

    def poll(self):
        return self._process.exitcode

    returncode = property(poll)

    def wait(self, timeout=None):
        deadline_s = None if timeout is None else time.monotonic() + timeout
        while self.poll() is None:
            if deadline_s is not None and time.monotonic() > deadline_s:
                raise subprocess.TimeoutExpired(self.args, timeout)
            time.sleep(0.01)
        return self.returncode

    def send_signal(self, number):
        if self.poll() is None:
            os.kill(self.pid, number)

    def kill(self):
        self._process.kill()


def run_forked(command, *, stdin, env, timeout_s):
    """As `subprocess.run` with `capture_output`."""
    with tempfile.TemporaryDirectory() as folder:
        paths = {name: Path(folder, name) for name in ("stdin", "stdout", "stderr")}
        paths["stdin"].write_bytes(stdin)
        fork = Fork(command, **paths, cwd=Path.cwd(), env=env)
        try:
            fork.wait(timeout_s)
        finally:
            fork.kill()
        outputs = paths["stdout"].read_bytes(), paths["stderr"].read_bytes()
        return subprocess.CompletedProcess(fork.args, fork.returncode, *outputs)


def _become(command, paths, cwd, env):
    from services.cli import main

    for number, (path, mode) in enumerate(zip(paths, ("rb", "ab", "ab"), strict=True)):
        with Path(path).open(mode) as file:
            os.dup2(file.fileno(), number)
    sys.stdin = os.fdopen(0, closefd=False)
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv, sys.dont_write_bytecode = command, False
    main()
