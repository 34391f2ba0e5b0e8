"""What `--redis-url` says: which kind of Redis, where, and how to sign in."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal
from urllib.parse import SplitResult, parse_qsl, quote, unquote, urlsplit

from store.errors import CannotOpen
from store.transport.connection import Connection, TcpConnection, TlsConnection, UnixConnection

Topology = Literal["single", "sentinel", "cluster"]
Endpoint = tuple[str, int]  # a host and a port, or a Unix socket's path and 0

# This matches the login and the hosts. The login ends at the last `@` that comes before any `?name=`.
_AUTHORITY = re.compile(r"(?<=://)((?:(?!\?\w+=).)*@)?[^/?]*")
_BAD_HOST = "--redis-url has a host or port that cannot be read: write redis://host:6379"
_ESCAPES = "Write ? in a password as %3F, and & in an option as %26"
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
        """Returns the hosts alone, which are safe to print."""
        return ",".join(map(describe, self.seeds))

    @property
    def waits_for_replica(self) -> bool:
        return bool(self.options.get("wait_for_replica", True))

    @property
    def must_be_durable(self) -> bool:
        return bool(self.options.get("durable", True))

    def connection(self, endpoint: Endpoint, *, to_sentinel: bool = False) -> Connection:
        """Makes a connection that never retries, since a script sent twice would conflict with itself."""
        options = {name: value for name, value in self.options.items() if name in _TLS_OPTIONS}
        for name in ("username", "password"):
            options[name] = self.options.get(f"sentinel_{name}" if to_sentinel else name)
        options |= {
            "db": 0 if to_sentinel else self.options.get("db", 0),
            "protocol": 2,
            "driver_info": None,
            "socket_timeout": None,  # A timer for each reply is slow, so callers time each batch.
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
    """Raises CannotOpen. An error never quotes the URL, which may hold a password."""
    # urlsplit would trip over a list of IPv6 hosts, or a `/` in the password, so it gets those escaped.
    escaped = _AUTHORITY.sub(
        lambda found: quote(found[0], safe=":@%", errors="replace"), url.strip(), count=1
    )
    words = set(re.split(r"[+-]", escaped.partition("://")[0].lower()))
    if "://" not in escaped or not words <= _SCHEME_WORDS:
        raise CannotOpen(
            "--redis-url must start with redis://, rediss://, unix://, redis+sentinel:// or redis+cluster://"
        )
    topology: Topology = "sentinel" if "sentinel" in words else "cluster" if "cluster" in words else "single"
    tls = bool(words & {"rediss", "valkeys"})
    parts = urlsplit(escaped, allow_fragments=False)
    options, hosts = _options(parts, tls), unquote(parts.netloc.rpartition("@")[2])
    if "unix" in words:
        socket_path = hosts + unquote(parts.path)
        if not socket_path or "/" in unquote(parts.username or ""):
            raise CannotOpen(
                "--redis-url must have the socket's path, as in unix:///run/redis.sock, with @ written as %40"
            )
        return Address(
            "single", ((socket_path, 0),), "", False, options | {"db": _database(options, [], topology)}
        )

    path = [unquote(part) for part in parts.path.split("/") if part]
    if topology == "sentinel" and not path:
        raise CannotOpen(
            "--redis-url must name the Sentinel service, as in redis+sentinel://host:26379/mymaster"
        )
    service_name = path.pop(0) if topology == "sentinel" else ""
    options["db"] = _database(options, path, topology)
    return Address(topology, _seeds(hosts, topology), service_name, tls, options)


def _options(parts: SplitResult, tls: bool) -> dict[str, Any]:
    """Returns the options and the login. An unknown option is not named, as it may be part of a password."""
    query = parts.query.replace("+", "%2B").rstrip("&")  # A `+` in a password is no space.
    try:
        given = dict(parse_qsl(query, keep_blank_values=True, strict_parsing=True))
    except ValueError:
        raise CannotOpen(f"--redis-url: write each option as NAME=VALUE. {_ESCAPES}") from None
    known = _PLAIN_OPTIONS | _TLS_OPTIONS if tls else _PLAIN_OPTIONS
    for name in given.keys() - known:
        if name in _TLS_OPTIONS:
            raise CannotOpen(f"--redis-url: the option {name} needs rediss://")
        raise CannotOpen(
            f"--redis-url has an option that is not one of {', '.join(sorted(known))}. {_ESCAPES}"
        )
    login = {"username": unquote(parts.username or ""), "password": unquote(parts.password or "")}
    return {name: _option_value(name, text) for name, text in (*given.items(), *login.items()) if text}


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
    try:
        parts = urlsplit(f"//{text}")
        host, port = parts.hostname or "localhost", default_port if parts.port is None else parts.port
        host.encode("idna")  # Connecting would raise the same error for an empty or overlong label.
    except ValueError:
        raise CannotOpen(_BAD_HOST) from None
    # Hosts are printed, so a stray sign, which may belong to a password, is refused.
    if port == 0 or not re.fullmatch(r"[\w.:%\[\]-]*", text):
        raise CannotOpen(_BAD_HOST)
    return host, port
