"""The Lua scripts. Each checks before it writes, since a script that fails keeps its earlier writes."""

import re
from hashlib import sha1
from importlib.resources import files

_FOLDER = files("store") / "lua"
_PRELUDES = {  # Each is put before any script that makes one of its calls.
    "_closed_entrants": r"distinct_closed_groups\(",
    "_file_work": r"file_work\(",
    "_flag_ban": r"flag_ban\(",
    "_marks": r"mark_of\(|set_mark\(",
    "_members": r"list_member\(|MEMBERSHIP",
    "_rank": r"\b(un)?rank\(",
    "_record_event": r"record_event\(",
    "_revoke": r"revoke_jwts\(",
}
SOURCES: dict[bytes, str] = {}  # each script by its SHA, for a Redis that has restarted and forgotten it


class Script:
    """The script in `lua/<name>.lua`. A durable script's reply waits for a replica, where there is one."""

    def __init__(self, name: str, *, durable: bool = True) -> None:
        source = _source_of(name)
        shebang, body = source.split("\n", 1)
        preludes = [_source_of(prelude) for prelude, calls in _PRELUDES.items() if re.search(calls, body)]
        source = "\n".join((shebang, *preludes, body))
        self.sha = sha1(source.encode(), usedforsecurity=False).hexdigest().encode()
        self.durable = durable
        SOURCES[self.sha] = source


def _source_of(name: str) -> str:
    return (_FOLDER / f"{name}.lua").read_text(encoding="utf-8")
