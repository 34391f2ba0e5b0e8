"""What `--redis-url` says: which kind of Redis, where, and how to sign in."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote

from store.errors import CannotOpen
from store.transport.connection import Connection, TcpConnection, TlsConnection, UnixConnection

Topology = Literal["single", "sentinel", "cluster"]
Endpoint = tuple[str, int]  # a Unix socket is its path, with port 0

# A password may be pasted unescaped, so the login runs to the last @ that comes before any `?option=`.
_URL = re.compile(
    r"(?:(?P<scheme>[A-Za-z+-]+)://)?(?P<login>(?:(?!\?(?:db|\w*username|\w*password|ssl_\w+|wait_for_replica|durable)=).)*@)?"
    r"(?P<hosts>[^/?]*)(?P<path>[^?]*)(?:\?(?P<query>.*))?",
    re.DOTALL,
)
_SCHEME_WORDS = {"redis", "rediss", "valkey", "valkeys", "unix", "sentinel", "cluster"}
_LOGIN_OPTIONS = {"db", "username", "password", "sentinel_username", "sentinel_password"}
_PLAIN_OPTIONS = _LOGIN_OPTIONS | {"wait_for_replica", "durable"}
_TLS_FILES = {"ssl_ca_certs", "ssl_certfile", "ssl_keyfile"}
_TLS_OPTIONS = _TLS_FILES | {"ssl_cert_reqs", "ssl_check_hostname"}


@dataclass(frozen=True, repr=False)
class Address:
    topology: Topology
    seeds: tuple[Endpoint, ...]
    service_name: str
    tls: bool
    options: dict[str, Any]

    def __str__(self) -> str:
        """Safe to print: it holds no password."""
        return ",".join(map(describe, self.seeds))

    @property
    def waits_for_replica(self) -> bool:
        return bool(self.options.get("wait_for_replica", True))

    @property
    def must_be_durable(self) -> bool:
        return bool(self.options.get("durable", True))

    def connection(self, endpoint: Endpoint, *, to_sentinel: bool = False) -> Connection:
        """A connection that never retries: a script sent twice would look like a conflict with itself."""
        options = {name: value for name, value in self.options.items() if name in _TLS_OPTIONS}
        for name in ("username", "password"):
            options[name] = self.options.get(f"sentinel_{name}" if to_sentinel else name)
        options |= {
            "db": 0 if to_sentinel else self.options.get("db", 0),
            "protocol": 2,
            "driver_info": None,
            "socket_timeout": None,  # a timer for each reply is slow, so callers set one for each batch
            "socket_connect_timeout": None,
            "socket_read_size": 1 << 18,
        }
        host, port = endpoint
        if port == 0:
            return UnixConnection(path=host, **options)
        return (TlsConnection if self.tls else TcpConnection)(host=host, port=port, **options)


def describe(endpoint: Endpoint) -> str:
    host, port = endpoint
    return f"{host}:{port}" if port else host


def parse_address(url: str) -> Address:
    """Errors never quote the URL, which may hold a password."""
    parts = _URL.fullmatch(url.strip())
    assert parts is not None  # every part is optional
    words = set(re.split(r"[+-]", (parts["scheme"] or "redis").lower()))
    if not words <= _SCHEME_WORDS:
        raise CannotOpen(
            "--redis-url must start with redis://, rediss://, unix://, redis+sentinel:// or redis+cluster://"
        )
    topology: Topology = "sentinel" if "sentinel" in words else "cluster" if "cluster" in words else "single"
    tls = bool(words & {"rediss", "valkeys"})
    options = _options(parts["login"], parts["query"], tls)
    if "unix" in words or url.strip().startswith("/"):
        if not (socket_path := unquote(parts["hosts"] + parts["path"])):
            raise CannotOpen("--redis-url must have the socket's path, as in unix:///run/redis.sock")
        return Address(
            "single", ((socket_path, 0),), "", False, options | {"db": _database(options, [], topology)}
        )

    path = [unquote(part) for part in parts["path"].split("/") if part]
    if topology == "sentinel" and not path:
        raise CannotOpen(
            "--redis-url must name the Sentinel service, as in redis+sentinel://host:26379/mymaster"
        )
    service_name = path.pop(0) if topology == "sentinel" else ""
    options["db"] = _database(options, path, topology)
    return Address(topology, _seeds(parts["hosts"], topology), service_name, tls, options)


def _options(login: str | None, query: str | None, tls: bool) -> dict[str, Any]:
    options: dict[str, Any] = {}
    known = _PLAIN_OPTIONS | _TLS_OPTIONS if tls else _PLAIN_OPTIONS
    for name, equals, text in (field.partition("=") for field in (query or "").split("&") if field):
        if not equals:
            raise CannotOpen("--redis-url: write each option as NAME=VALUE, and & in a value as %26")
        if name not in known:
            hint = "needs rediss://" if name in _TLS_OPTIONS else f"is not one of {', '.join(sorted(known))}"
            raise CannotOpen(f"--redis-url: the option {name} {hint}")
        if text:
            options[name] = _option_value(name, unquote(text))
    username, _, password = (login or "@")[:-1].partition(":")
    return options | {
        name: unquote(text) for name, text in (("username", username), ("password", password)) if text
    }


def _option_value(name: str, text: str) -> str | bool:
    if name in _TLS_FILES and not Path(text).is_file():
        raise CannotOpen(f"--redis-url: {name} names {text}, which is not a file")
    if name in ("ssl_check_hostname", "wait_for_replica", "durable"):
        return text.lower() not in ("0", "false", "no", "off")
    if name == "ssl_cert_reqs":
        text = text.lower().removeprefix("cert_")
        if text not in ("none", "optional", "required"):
            raise CannotOpen("--redis-url: ssl_cert_reqs must be none, optional or required")
    return text


def _database(options: dict[str, Any], path: list[str], topology: Topology) -> int:
    text = "/".join(path) or options.get("db", "0")
    if not re.fullmatch(r"[0-9]{1,9}", text):
        raise CannotOpen("--redis-url has a path or `db` that is not a database number")
    if topology == "cluster" and int(text):
        raise CannotOpen("--redis-url: a Cluster has only database 0")
    return int(text)


def _seeds(hosts: str, topology: Topology) -> tuple[Endpoint, ...]:
    names = [host.strip() for host in hosts.split(",") if host.strip()] or [""]
    if topology == "single" and len(names) > 1:
        raise CannotOpen("--redis-url has several hosts: start it with redis+sentinel:// or redis+cluster://")
    return tuple(_endpoint(name, 26379 if topology == "sentinel" else 6379) for name in names)


def _endpoint(text: str, default_port: int) -> Endpoint:
    parts = re.fullmatch(
        r"(?:\[(?P<ipv6>[^\]]+)\]|(?P<host>(?:[\w-]{1,63}(?:\.|(?=:|$)))*))(?::(?P<port>[0-9]{1,5}))?", text
    )
    port = int(parts["port"] or default_port) if parts else 0
    if parts is None or not 0 < port < 65536:
        raise CannotOpen("--redis-url has a host or port that cannot be read: write redis://host:6379")
    return parts["ipv6"] or parts["host"] or "localhost", port
