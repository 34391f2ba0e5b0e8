"""A real PostgreSQL on loopback, for tests and benchmarks."""

import contextlib
import os
import secrets
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.support.processes import Process, free_port, wait_until
from tests.support.programs import program


def postgresql_folder():
    """Of its programs, which Debian keeps off the PATH."""
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this test needs PostgreSQL's initdb on PATH")
    return Path(found).resolve().parent


_AS_NOBODY = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups"] * (os.getuid() == 0)


def _new_folder():
    folder = Path(
        tempfile.mkdtemp(prefix="arbiter-postgresql-")
    )  # pytest's folders are closed to other users.
    if _AS_NOBODY:
        shutil.chown(folder, 65534)
    return folder


class Postgres(Process):
    """Signals go to every one of its processes. It will not run as root, so root runs it as `nobody`."""

    def __init__(self, *settings, standby_of=None):
        self.port, self._programs, self._folder = free_port(), postgresql_folder(), _new_folder()
        self.password = standby_of.password if standby_of else secrets.token_hex(8)
        self.data = self._folder / "data"
        if standby_of:
            self.copy_from(standby_of)
        else:
            (self._folder / "password").write_text(self.password)
            setup = ["-U", "arbiter", "--pwfile=password", "-A", "scram-sha-256", "-E", "UTF8", "--no-locale"]
            self._run("initdb", *setup, "--no-sync")
        options = [f"--port={self.port}", "--listen_addresses=127.0.0.1", "--unix_socket_directories="]
        command = [*_AS_NOBODY, self._programs / "postgres", "-D", self.data, *options, *settings]
        super().__init__(command, self._folder / "postgresql.log")

    def copy_from(self, primary):
        """Makes this stopped server a standby of another."""
        shutil.rmtree(self.data, ignore_errors=True)
        self._run(
            "pg_basebackup", "-d", primary.url, "--write-recovery-conf", "--checkpoint=fast", "--no-sync"
        )

    def promote(self):
        self._run("pg_ctl", "promote", "--wait")

    def _run(self, program, *words):
        command = [*_AS_NOBODY, self._programs / program, "-D", self.data, *words]
        subprocess.run(command, cwd=self._folder, check=True, capture_output=True)

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self._folder)

    @property
    def url(self):
        return f"postgresql://arbiter:{self.password}@127.0.0.1:{self.port}/postgres"

    def new_database(self):
        """Only a schema, which is as good and costs no files."""
        name = f"test_{secrets.token_hex(4)}"
        self.psql(self.url, f"CREATE SCHEMA {name}")
        return f"{self.url}?options=-csearch_path%3D{name}"

    def psql(self, url, statement):
        command = [self._programs / "psql", "-XAt", "-c", statement, url]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    @contextlib.contextmanager
    def locking(self, table):
        """Whoever writes to the table waits until the block ends."""
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen([self._programs / "psql", "-XqAt", self.url], text=True, **pipes) as session:
            print(f"BEGIN; LOCK {table} IN EXCLUSIVE MODE; SELECT 1;", file=session.stdin, flush=True)
            session.stdout.readline()
            yield

    def is_ready(self):
        command = [
            self._programs / "pg_isready",
            "-q",
            "-h",
            "127.0.0.1",
            "-p",
            str(self.port),
            "-U",
            "arbiter",
            "-d",
            "postgres",
        ]
        return subprocess.run(command).returncode == 0

    def freeze(self):
        self.send_signal(signal.SIGSTOP)  # first, so that it starts no new process meanwhile
        _signal(_children_of(self.popen.pid), signal.SIGSTOP)

    def thaw(self):
        _signal([*_children_of(self.popen.pid), self.popen.pid], signal.SIGCONT)

    def kill(self):
        self.freeze()
        children = _children_of(self.popen.pid)
        _signal(children, signal.SIGKILL)
        super().kill()
        wait_until(lambda: not any(map(_is_running, children)), "PostgreSQL's processes to end")


class Pair(contextlib.ExitStack):
    """A primary and its synchronous standby. `url` names both."""

    def __init__(self, *settings):
        super().__init__()
        self.primary = self.enter_context(Postgres(*settings))
        self.standby = self.enter_context(Postgres(*settings, standby_of=self.primary))
        self.url = self.primary.url.removesuffix("/postgres") + f",127.0.0.1:{self.standby.port}/postgres"
        self._wait_for_standby(True)

    def promote(self):
        """The old primary must be dead or frozen."""
        self.standby.promote()
        self.primary, self.standby = self.standby, self.primary
        self._wait_for_standby(False)

    def rejoin(self):
        """Brings the dead former primary back as the standby."""
        self.standby.copy_from(self.primary)
        self.standby.start()
        self._wait_for_standby(True)

    def _wait_for_standby(self, waits):
        primary = self.primary
        primary.psql(primary.url, f"ALTER SYSTEM SET synchronous_standby_names = '{'*' * waits}'")
        primary.psql(primary.url, "SELECT pg_reload_conf()")
        caught_up = "SELECT 1 FROM pg_stat_replication WHERE sync_state = 'sync' AND state = 'streaming'"
        wait_until(lambda: not waits or primary.psql(primary.url, caught_up), "the standby to catch up")


class PgBouncer(Process):
    """In transaction mode, with fewer server connections than its clients have."""

    def __init__(self, postgres, *settings):
        self._folder, port = _new_folder(), free_port()
        self.url = postgres.url.replace(f":{postgres.port}/", f":{port}/")
        (self._folder / "users").write_text(f'"arbiter" "{postgres.password}"\n')
        (self._folder / "pgbouncer.ini").write_text(
            f"[databases]\npostgres = host=127.0.0.1 port={postgres.port}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            "auth_type = scram-sha-256\nauth_file = users\n"
            "pool_mode = transaction\ndefault_pool_size = 3\nserver_round_robin = 1\n" + "\n".join(settings)
        )
        super().__init__([*_AS_NOBODY, program("pgbouncer"), "pgbouncer.ini"], self._folder / "pgbouncer.log")

    def __exit__(self, *_):
        self.stop(signal.SIGTERM)
        shutil.rmtree(self._folder)

    def is_ready(self):
        return "process up" in self.log()


def _signal(pids, number):
    for pid in pids:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)


def _children_of(pid):
    found = subprocess.run(["pgrep", "-P", str(pid)], capture_output=True, text=True)
    return [int(child) for child in found.stdout.split()]


def _is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout
    return state.strip()[:1] not in ("", "Z")
