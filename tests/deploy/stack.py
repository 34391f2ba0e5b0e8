"""docker-compose.yml as plain processes, with the shipped configuration and only its addresses changed."""

import contextlib
import json
import re
import shutil
import signal
import socket
import urllib.parse
import urllib.request

import yaml

from tests.support.processes import PATIENCE_S, Arbiter, Process, Redis, free_port, wait_until
from tests.support.programs import DEPLOY, ROOT, program

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


def replaced(text, replacements):
    for old, new in replacements.items():
        assert old in text, f"the shipped configuration no longer holds {old!r}"
        text = text.replace(old, new)
    return text


def redis_service(folder):
    """Without the file that holds its password, which test_passwords.py covers."""
    _program, _file, *options = SERVICES["redis"]["command"]
    return Redis(folder, *options)


def arbiter_services(folder, redis, database_env=None):
    env = {"ARBITER_TRUSTED_PROXIES": "127.0.0.1"} | (database_env or {})
    return {
        name: Arbiter(folder, redis.url, *service["command"][1:], env=env)
        for name, service in SERVICES.items()
        if "build" in service
    }


class WebProcess(Process):
    ready_path = ""

    def __init__(self, folder):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        super().__init__([], folder / f"{type(self).__name__.lower()}.log")

    def is_ready(self):
        with contextlib.suppress(OSError), urllib.request.urlopen(self.url + self.ready_path, timeout=1):
            return True
        return False


class HAProxy(WebProcess):
    """`settings` are the PROXY_* variables of the .env file."""

    def __init__(self, folder, arbiters, **settings):
        super().__init__(folder)
        self._health_port = free_port()
        replacements = {
            "/etc/arbiter/": f"{DEPLOY}/haproxy/",
            "/etc/arbiter-tls/": f"{settings.get('PROXY_TLS_DIR')}/",
            "bind :::8080 v4v6": f"bind 127.0.0.1:{self.port}",
            "bind 127.0.0.1:8081": f"bind 127.0.0.1:{self._health_port}",
            **{
                f"{name}:8080 port 8081": f"127.0.0.1:{arbiters[name].port} port {arbiters[name].ops_port}"
                for name in ("game-1", "game-2")
            },
        }
        path = folder / "haproxy.cfg"
        path.write_text(replaced((DEPLOY / "haproxy" / "haproxy.cfg").read_text(), replacements))
        self.command = [program("haproxy"), "-db", "-f", str(path)]
        self.env = dict.fromkeys(SERVICES["proxy"]["environment"], "") | settings

    def is_ready(self):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self._health_port)):
            return True
        return False

    def stop(self, number=signal.SIGTERM):
        super().stop(number)  # started by a background job, it would inherit that SIGINT is ignored

    def wait_for_services(self, *names):
        """Until its log shows that these are the ones in rotation."""

        def in_rotation():
            changes = dict(re.findall(r"Server ready/(\S+) is (UP|DOWN)", self.log()))
            return {name for name in ("game-1", "game-2") if changes.get(name) != "DOWN"}

        wait_until(lambda: in_rotation() == set(names), f"the proxy to route to {names}")


class Prometheus(WebProcess):
    ready_path = "/-/ready"

    def __init__(self, folder, arbiters):
        super().__init__(folder)
        targets = {f"{name}:8081": f"127.0.0.1:{arbiter.ops_port}" for name, arbiter in arbiters.items()}
        text = (DEPLOY / "prometheus" / "prometheus.yml").read_text()
        (folder / "prometheus.yml").write_text(replaced(text, targets | {"interval: 10s": "interval: 2s"}))
        shutil.copy(DEPLOY / "prometheus" / "alerts.yml", folder)
        self.command = [
            program("prometheus"),
            f"--config.file={folder}/prometheus.yml",
            f"--storage.tsdb.path={folder}/series",
            f"--web.listen-address=127.0.0.1:{self.port}",
        ]

    def ask(self, route, **query):
        url = f"{self.url}/api/v1/{route}?{urllib.parse.urlencode(query)}"
        with urllib.request.urlopen(url, timeout=PATIENCE_S) as response:
            return json.load(response)["data"]

    def values(self, expression):
        """Without NaN, which a quantile of nothing is, and which a panel shows as no data."""
        rows = self.ask("query", query=expression)["result"]
        return [float(row["value"][1]) for row in rows if row["value"][1] != "NaN"]
