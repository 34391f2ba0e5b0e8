"""Whether Arbiter can run on a Redis: what its INFO says, and what it lets our user do.

A hosted Redis or a proxy may leave any field out of INFO, so a field that is missing never counts against it.
"""

import contextlib
import re

from redis.exceptions import NoPermissionError, ResponseError

from store.errors import CannotOpen
from store.transport.connection import Connection
from store.transport.link import CONNECTION_ERRORS, REPLY_TIMEOUT_S, WAIT_ADVICE, Command, pack
from store.transport.timeouts import AttentiveTimeout

MAX_REPLICA_LAG_S = 2
_DENIED_WRITES = """#!lua flags=no-writes
for _, words in ipairs({{'SET', 1}, {'DEL'}, {'HSET', 1, 1}, {'RPUSH', 1}, {'SADD', 1}, {'ZADD', 1, 1}}) do
  if not redis.acl_check_cmd(words[1], KEYS[1], unpack(words, 2)) then
    return redis.error_reply('NOPERM this user may not run ' .. words[1])
  end
end
"""


def require_fit(name: str, info: dict[str, str], topology: str) -> None:
    if "sentinel" in (info.get("redis_mode"), info.get("server_mode")):
        raise CannotOpen(f"{name} is a Sentinel: write --redis-url as redis+sentinel://{name}/SERVICE")
    if re.match(r"[0-6]\.", info.get("redis_version", "")):
        raise CannotOpen(f"Redis at {name} is version {info['redis_version']}; Arbiter needs 7.0 or newer")
    if topology == "single" and is_replica(info):
        raise CannotOpen(f"Redis at {name} is a replica: point --redis-url at its primary")
    if info.get("maxmemory_policy", "noeviction") != "noeviction":
        raise CannotOpen(f"Redis at {name} may evict games: set its maxmemory-policy to noeviction")


def is_replica(info: dict[str, str]) -> bool:
    return info.get("role", "master") != "master"


def number_in(fields: dict[str, str], name: str) -> int:
    """Returns the field as a number, or 0 if it is missing."""
    return int(text) if (text := fields.get(name, "")).isdecimal() else 0


def has_live_replica(info: dict[str, str]) -> bool:
    return any(
        replica.get("state") == "online" and number_in(replica, "lag") <= MAX_REPLICA_LAG_S
        for replica in _replicas(info)
    )


def hides_replicas(info: dict[str, str]) -> bool:
    return info.get("connected_slaves") != "0" and not any("state" in replica for replica in _replicas(info))


def has_or_awaits_replica(info: dict[str, str]) -> bool:
    """Redis keeps a backlog for a replica that is away, by default for an hour, and also after a failover."""
    return bool(
        _replicas(info) or number_in(info, "connected_slaves") or number_in(info, "repl_backlog_active")
    )


def _replicas(info: dict[str, str]) -> list[dict[str, str]]:
    lines = (line for name, line in info.items() if re.fullmatch(r"slave\d+", name))
    return [dict(re.findall(r"(\w+)=([^,]*)", line)) for line in lines]


async def find_denial(connection: Connection, prefix: str, key: str, *, needs_wait: bool) -> str | None:
    """Returns the first thing that serving needs and this Redis refuses, with the remedy. Nothing is written.

    `key` also names the channel of a probe, so it must have no listener. A Redis that is down denies nothing.
    """
    acl = f"Give the user ~{prefix}* &{prefix}* +@all -@dangerous +info"
    probes: list[tuple[str, str, Command]] = [
        ("TIME", acl, ("TIME",)),
        (f"scripts that write the keys {prefix}*", acl, ("EVAL", _DENIED_WRITES, 1, key)),
        ("EVALSHA", acl, ("EVALSHA", "0" * 40, 1, key)),  # ElastiCache Serverless refuses one without a key.
        *([("WAIT", WAIT_ADVICE, ("WAIT", 0, 1))] if needs_wait else []),
        (f"publishing on the channels {prefix}*", acl, ("SPUBLISH", key, "")),
        (f"subscribing to the channels {prefix}*", acl, ("SSUBSCRIBE", key)),
    ]
    try:
        with contextlib.suppress(*CONNECTION_ERRORS):
            async with AttentiveTimeout(REPLY_TIMEOUT_S):
                for what, remedy, command in probes:
                    await connection.send_packed_command(pack(command), check_health=False)
                    reply = await connection.read_reply()
                    if _is_denial(reply):
                        return f"refuses {what} ({str(reply)[:120].strip()}). {remedy}"
    finally:
        await connection.disconnect(nowait=True)
    return None


def _is_denial(reply: object) -> bool:
    """A command that was renamed away, or that a proxy blocks, gets ERR. Other errors are no denial."""
    return isinstance(reply, NoPermissionError) or (
        isinstance(reply, ResponseError) and reply.status_code == "ERR"
    )
