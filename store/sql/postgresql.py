"""Connecting to PostgreSQL as managed services offer it: with their URLs, their poolers and their failovers."""

import asyncio
import os
import re
import ssl
from collections import deque
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import asyncpg
from sqlalchemy import event
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from store.errors import CannotOpen

READ_ONLY_STATE = "25006"
# asyncpg would send these options to the server, which refuses them. Arbiter has its own timeouts, always
# wants the primary, and always works behind a pooler.
_NEEDLESS_OPTIONS = (
    *("connect_timeout", "tcp_user_timeout", "target_session_attrs"),
    *("pgbouncer", "supa", "connection_limit", "pool_timeout"),
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
)
# asyncpg passes an option that it does not know to the server, as a setting.
_BAD_OPTIONS = (
    asyncpg.UndefinedObjectError,
    asyncpg.CantChangeRuntimeParamError,
    asyncpg.InvalidParameterValueError,
    asyncpg.PostgresSyntaxError,
)
# PgBouncer gives all of its refusals one code, so only their words tell a mistake from a passing failure.
_POOLER_MISTAKES = re.compile(
    "authentication failed|no such (database|user)|does not exist|unsupported startup"
    "|(SSL|TLS).* required|login rejected|empty password|password too long|wrong password type"
)


def engine_for(url: str, **pool_options: Any) -> AsyncEngine:
    """Raises CannotOpen if the URL names a service, or a file that cannot be read."""
    connector = _Connector(url)
    engine: AsyncEngine = create_async_engine(
        "postgresql+asyncpg://",
        # A pooler may give each transaction to another server process, so no statement is named or reused.
        creator=lambda: engine.dialect.loaded_dbapi.connect(
            async_creator_fn=connector.connect,
            prepared_statement_cache_size=0,
            prepared_statement_name_func=lambda: "",
        ),
        **pool_options,
    )

    @event.listens_for(engine.sync_engine, "handle_error")
    def leave_a_former_primary(context: ExceptionContext) -> None:
        if getattr(context.original_exception, "sqlstate", None) == READ_ONLY_STATE:
            context.is_disconnect = True  # SQLAlchemy then replaces every connection in the pool.

    return engine


class _Connector:
    """asyncpg reads the URL itself, so that `sslmode`, PGPASSWORD and the like mean what they do in psql."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        user, at_sign, hosts = parts.netloc.rpartition("@")
        self._hosts = deque(hosts.split(","))
        options = dict(parse_qsl(parts.query))
        if "service" in options or os.environ.get("PGSERVICE"):
            # asyncpg skips a service that it cannot find, which would drop that service's `sslmode` unnoticed.
            raise CannotOpen(
                "--database-url: service files are not read. Put the service's settings in the URL,"
                " and remove `service` and PGSERVICE"
            )
        if options.get("ssl") == "true":  # libpq takes this form from JDBC.
            del options["ssl"]
            options.setdefault("sslmode", "require")
        self._binds_channel = options.pop("channel_binding", None) == "require"
        options = {name: value for name, value in options.items() if name not in _NEEDLESS_OPTIONS}
        options |= _tls_options(options, must_verify=self._binds_channel)
        # One host is not asked to be a primary, since a pooler may still report a promoted server as a standby.
        if "," in (hosts or options.get("host") or os.environ.get("PGHOST", "")):
            options["target_session_attrs"] = "read-write"
        self._start, self._end = f"postgresql://{user}{at_sign}", f"{parts.path}?{urlencode(options)}"

    async def connect(self) -> Any:
        hosts = ",".join(self._hosts)
        try:
            return await asyncpg.connect(
                f"{self._start}{hosts}{self._end}",
                statement_cache_size=0,
                server_settings={"application_name": "arbiter"},
            )
        except asyncio.CancelledError:
            if hosts == ",".join(self._hosts):
                self._hosts.rotate(-1)  # A frozen host uses up all of a call's time, so it goes last.
            raise
        except _BAD_OPTIONS as error:
            raise _mistake(f"an option in --database-url is refused: {error}") from None
        except asyncpg.ProtocolViolationError as error:
            if _POOLER_MISTAKES.search(str(error)):
                raise _mistake(str(error)) from None
            raise
        except ssl.SSLCertVerificationError as error:
            reason = ", which channel_binding=require needs here" if self._binds_channel else ""
            raise _mistake(
                f"its certificate cannot be verified{reason}: {error.verify_message.rstrip('.')}."
                " Check the host's name, and name its authority's certificate in sslrootcert"
            ) from None
        except OSError as error:
            # A plain SSLError means wrong settings. Its subclasses mean a broken connection.
            if type(error) is ssl.SSLError or "rejected SSL upgrade" in str(error):
                raise _mistake(f"TLS failed, so check the URL's ssl options: {error}") from None
            raise


def _mistake(words: str) -> Exception:
    error: Exception = asyncpg.ClientConfigurationError(words)
    return error


def _tls_options(options: dict[str, str], *, must_verify: bool) -> dict[str, str]:
    """Returns the options that make asyncpg check a server at least as strictly as libpq would.

    asyncpg has no channel binding, so `must_verify` keeps an impostor out by its certificate instead.
    """
    root = (
        options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT") or ("system" if must_verify else None)
    )
    mode = options.get("sslmode") or os.environ.get("PGSSLMODE") or ("verify-ca" if root else None)
    if mode == "disable" and not must_verify:
        return {}
    if must_verify or root == "system":
        mode = "verify-full"
    if root == "system":
        paths = ssl.get_default_verify_paths()
        root = paths.cafile or paths.openssl_cafile
    files = {"sslrootcert": root, "sslcert": options.get("sslcert"), "sslkey": options.get("sslkey")}
    named = {name: os.path.expanduser(path) for name, path in files.items() if path}  # noqa: PTH111
    for name, path in named.items():
        if not os.access(path, os.R_OK):
            raise CannotOpen(f"--database-url: cannot read {path}, which is its {name}")
    return named | ({"sslmode": mode} if mode else {})
