"""Reading `--database-url`."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from store.errors import CannotOpen

_FORMS = "--database-url must be sqlite:///PATH or postgresql://USER:PASSWORD@HOST/NAME"


@dataclass(frozen=True)
class SqlAddress:
    name: str  # shown in logs and errors, so it holds no password
    sqlite_path: Path | None = None
    postgresql_url: str = field(default="", repr=False)  # in libpq's form, which asyncpg reads


def parse_database_url(url: str) -> SqlAddress:
    """As in SQLAlchemy, `sqlite:///a.db` is relative and `sqlite:////a.db` is not. Raises CannotOpen."""
    scheme, _, rest = url.strip().partition("://")
    dialect = scheme.lower().partition("+")[0]  # A driver that the URL names is ignored.
    if dialect == "sqlite" and rest.startswith("/") and rest[1:] not in ("", ":memory:"):
        return _sqlite_address(rest[1:])
    if dialect not in ("postgresql", "postgres") or not rest:
        raise CannotOpen(_FORMS)
    try:
        return _postgresql_address(f"postgresql://{rest}")
    except ValueError:  # Its message may quote the password.
        raise CannotOpen(
            f"{_FORMS}, with any options as ?a=1&b=2, "
            "and signs such as @ / # ? & in the password written as %40 %2F %23 %3F %26"
        ) from None


def _sqlite_address(typed: str) -> SqlAddress:
    if typed.endswith("/") or re.search(r"\?\w+=", typed):
        raise CannotOpen(f"{_FORMS}, where PATH names a file, with no options after it")
    try:
        path = Path(typed).expanduser().absolute()
    except RuntimeError:
        raise CannotOpen(f"--database-url: there is no home folder for {typed}") from None
    return SqlAddress(f"SQLite at {path}", sqlite_path=path)


def _postgresql_address(url: str) -> SqlAddress:
    """Raises ValueError for a URL that is malformed or ambiguous.

    An unescaped sign in a password pushes the rest into the host, path or options, which are shown.
    """
    parts = urlsplit(url)
    options = dict(parse_qsl(parts.query, strict_parsing=True))
    host_list = parts.netloc.rpartition("@")[2]
    place, hosts = host_list + parts.path, host_list.split(",")
    is_cut_at_a_question_mark = "@" in parts.query and ":" in parts.netloc and not parts.path
    if (
        re.search("[@&=]", place + parts.fragment + "".join(options))
        or parts.netloc.count("@") > 1
        or any(urlsplit(f"//{host}").port == 0 for host in hosts)
        or (len(hosts) > 1 and "" in hosts)
        or is_cut_at_a_question_mark
    ):
        raise ValueError
    return SqlAddress(f"PostgreSQL at {place}", postgresql_url=url)
