"""Keeps the files that hold names, chat and the hashes of tokens from the other users of a machine."""

import contextlib
import stat
from collections.abc import Iterable
from pathlib import Path

OTHERS = stat.S_IRWXG | stat.S_IRWXO


def keep_to_owner(paths: Iterable[Path]) -> None:
    """Passes over a path that is gone, or whose mode this user cannot change, as on some mounted volumes."""
    for path in paths:
        with contextlib.suppress(OSError):
            if (mode := stat.S_IMODE(path.stat().st_mode)) & OTHERS:
                path.chmod(mode & ~OTHERS)
