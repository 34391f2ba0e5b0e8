"""What `--redis-url` says: which kind of Redis, where, and how to sign in."""

import re
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import unquote

from redis.asyncio.connection import (
    AbstractConnection,
    Connection,
    SSLConnection,
    UnixDomainSocketConnection,
    parse_url,
)

from store.errors import CannotOpen

Topology = Literal["single", "sentinel", "cluster"]
Endpoint = tuple[str, int]  # a Unix socket is its path, with port 0

_URL = re.compile(
    r"(?:(?P<scheme>[A-Za-z+-]+)://)?(?P<login>.*@)?(?P<hosts>[^/?]*)(?P<path>[^?]*)(?P<query>\?.*)?",
    re.DOTALL,
)
_SCHEME_WORDS = {"redis", "rediss", "valkey", "valkeys", "unix", "sentinel", "cluster"}
_LOGIN_OPTIONS = {"db", "username", "password", "sentinel_username", "sentinel_password"}
_TLS_OPTIONS = {"ssl_ca_certs", "ssl_certfile", "ssl_keyfile", "ssl_cert_reqs", "ssl_check_hostname"}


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

    def connection(self, endpoint: Endpoint, *, to_sentinel: bool = False) -> AbstractConnection:
        """A connection that never retries: a script sent twice would look like a conflict with itself."""
        options = {name: value for name, value in self.options.items() if name in _TLS_OPTIONS}
        for name in ("username", "password"):
            options[name] = self.options.get(f"sentinel_{name}" if to_sentinel else name)
        options |= {
            "db": 0 if to_sentinel else self.options.get("db", 0),
            "protocol": 2,
            "driver_info": None,
            "socket_timeout": None,  # a timer for each reply is slow, so callers set one for each batch
            "socket_read_size": 1 << 18,
        }
        host, port = endpoint
        if port == 0:
            return UnixDomainSocketConnection(path=host, **options)
        return (SSLConnection if self.tls else Connection)(host=host, port=port, **options)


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
    if "unix" in words:
        return Address("single", ((unquote(parts["hosts"] + parts["path"]), 0),), "", False, options)

    path = [unquote(part) for part in parts["path"].split("/") if part]
    if topology == "sentinel" and not path:
        raise CannotOpen(
            "--redis-url must name the Sentinel service, as in redis+sentinel://host:26379/mymaster"
        )
    service_name = path.pop(0) if topology == "sentinel" else ""
    if path:
        if len(path) > 1 or not path[0].isdecimal():
            raise CannotOpen("--redis-url has a path that is not a database number")
        options["db"] = int(path[0])
    default_port = 26379 if topology == "sentinel" else 6379
    seeds = tuple(_endpoint(host.strip(), default_port) for host in parts["hosts"].split(","))
    return Address(topology, seeds, service_name, tls, options)


def _options(login: str | None, query: str | None, tls: bool) -> dict[str, Any]:
    try:
        options: dict[str, Any] = dict(parse_url(f"redis://{query or ''}"))
    except ValueError as error:
        raise CannotOpen(f"--redis-url: {error}") from None
    known = _LOGIN_OPTIONS | _TLS_OPTIONS if tls else _LOGIN_OPTIONS
    if unknown := sorted(options.keys() - known):
        hint = (
            "needs rediss://" if unknown[0] in _TLS_OPTIONS else f"is not one of {', '.join(sorted(known))}"
        )
        raise CannotOpen(f"--redis-url: the option {unknown[0]} {hint}")
    username, _, password = (login or "@")[:-1].partition(":")
    return options | {
        name: unquote(text) for name, text in (("username", username), ("password", password)) if text
    }


def _endpoint(text: str, default_port: int) -> Endpoint:
    parts = re.fullmatch(r"(?:\[(?P<ipv6>[^\]]+)\]|(?P<host>[^:\s]*))(?::(?P<port>[0-9]{1,5}))?", text)
    port = int(parts["port"] or default_port) if parts else 0
    if parts is None or not 0 < port < 65536:
        raise CannotOpen("--redis-url has a host or port that cannot be read: write redis://host:6379")
    return parts["ipv6"] or parts["host"] or "localhost", port
