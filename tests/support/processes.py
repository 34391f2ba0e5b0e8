"""Real Redis and Arbiter processes on loopback, for tests and benchmarks."""

import asyncio
import contextlib
import functools
import json
import os
import random
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import redis
from prometheus_client.parser import text_string_to_metric_families
from redis.backoff import NoBackoff
from redis.retry import Retry

from services.process.redis_binary import find_redis_server
from tests.support.forking import Fork

ARBITER = Path(sys.executable).with_name("arbiter")
ADMIN_KEY = "the-admin-key-of-the-test-servers"
PATIENCE_S = 60  # for what must happen, on a machine that may be very busy
_HANDED_OUT = set()


def free_port():
    """Below the range that the kernel gives to clients, so that it stays free through a restart."""
    while True:
        port = random.SystemRandom().randrange(10_000, 32_000)
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            if port not in _HANDED_OUT:
                _HANDED_OUT.add(port)
                return port


@functools.cache
def redis_server_path():
    with ThreadPoolExecutor(1) as thread:  # the caller may be inside an event loop
        return thread.submit(asyncio.run, find_redis_server()).result()


def wait_until(condition, what, timeout_s=PATIENCE_S):
    deadline_s = time.monotonic() + timeout_s
    while not (result := condition()):
        assert time.monotonic() < deadline_s, f"gave up waiting for {what}"
        time.sleep(0.02)
    return result


class Process:
    """Started by `with` or `start()`. It can be killed, frozen and started again, and keeps one log."""

    def __init__(self, command, log_path, env=None):
        self.command, self.log_path, self.env = [str(word) for word in command], Path(log_path), env or {}
        self.popen = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def launch(self):
        self.log_path.parent.mkdir(parents=True, exist_ok=True)
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("ARBITER_")}
        inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # or each start would compile the source again
        self.popen = self._spawn(inherited | self.env)
        return self

    def _spawn(self, env):
        with self.log_path.open("a") as log:
            return subprocess.Popen(
                self.command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                cwd=self.log_path.parent,
                env=env,
            )

    def start(self):
        return self.launch().wait_until_ready()

    def wait_until_ready(self):
        def ready():
            assert self.popen.poll() is None, f"{self.command[0]} exited:\n{self.log()}"
            return self.is_ready()

        try:
            wait_until(ready, f"{self.command[0]} to start")
        except BaseException:
            self.stop()
            raise
        return self

    def is_ready(self):
        return True

    def log(self):
        return self.log_path.read_text(errors="replace")

    def send_signal(self, number):
        self.popen.send_signal(number)

    def freeze(self):
        self.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.send_signal(signal.SIGCONT)

    def kill(self):
        self.popen.kill()
        self.popen.wait()

    def stop(self, number=signal.SIGINT):
        if self.popen is not None and self.popen.poll() is None:
            self.thaw()
            self.send_signal(number)
            try:
                self.popen.wait(15)
            except subprocess.TimeoutExpired:
                self.kill()


class Redis(Process):
    def __init__(self, folder, *options, port=None):
        self.port = port or free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        settings = ["--port", self.port, "--bind", "127.0.0.1", "--save", "", "--appendonly", "yes"]
        # Or a new replica ignores the signal while it writes its first append-only file.
        settings += ["--shutdown-on-sigint", "force", *options]
        super().__init__([redis_server_path(), *settings], Path(folder) / f"redis-{self.port}" / "redis.log")

    def client(self, **options):
        return redis.Redis("127.0.0.1", self.port, protocol=2, retry=Retry(NoBackoff(), 0), **options)

    def is_ready(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.AuthenticationError:
            return True
        except redis.RedisError:
            return False


class Arbiter(Process):
    """`arbiter serve` on free ports. Without a Redis URL it runs its private Redis under `folder`."""

    def __init__(
        self,
        folder,
        redis_url=None,
        *options,
        roles=(),
        rate_limits=False,
        env=None,
        program=ARBITER,
        timers=None,
    ):
        self.port, self.ops_port = free_port(), free_port()
        self.url, self.ops_url = f"http://127.0.0.1:{self.port}", f"http://127.0.0.1:{self.ops_port}"
        self.data_dir = Path(folder) / "data"
        command = [program, "serve", "--port", self.port, "--ops-port", self.ops_port, *options]
        command += ["--redis-url", redis_url] if redis_url else ["--data-dir", self.data_dir]
        command += [word for role in roles for word in ("--role", role)]
        command += [] if rate_limits else ["--no-rate-limits"]
        env = (env or {}) | ({"ARBITER_TEST_TIMERS": json.dumps(timers)} if timers else {})
        if program == ARBITER and "--uci-engine" not in options:
            env.setdefault(
                "ARBITER_ANALYSIS_ENGINE", "own"
            )  # The tests must not depend on what is installed.
        super().__init__(command, Path(folder) / f"arbiter-{self.port}.log", env)
        # Benchmarks, `make chaos` and the tests of the private Redis start the program as its users do.
        self._is_forked = program == ARBITER and redis_url is not None and "PYTEST_VERSION" in os.environ

    def _spawn(self, env):
        if not self._is_forked:
            return super()._spawn(env)
        log = self.log_path
        log.touch()
        return Fork(self.command, stdin=os.devnull, stdout=log, stderr=log, cwd=log.parent, env=env)

    def is_ready(self):
        with contextlib.suppress(OSError), urllib.request.urlopen(f"{self.ops_url}/readyz", timeout=1):
            return True
        return False

    def metric(self, name, **labels):
        """The sum of the samples with this name and these labels."""
        with urllib.request.urlopen(f"{self.ops_url}/metrics", timeout=PATIENCE_S) as response:
            families = text_string_to_metric_families(response.read().decode())
        samples = [sample for family in families for sample in family.samples if sample.name == name]
        return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())

    def errors(self):
        """What it logged as an error, and any traceback that got past the log."""
        lines = self.log().splitlines()
        logged = [json.loads(line) for line in lines if line.startswith("{") and line.endswith("}")]
        return [entry for entry in logged if entry["level"] == "error"] + [
            line for line in lines if line.startswith("Traceback")
        ]
