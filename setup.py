"""Compiles the hot modules with mypyc, and installs the same source where that fails.

Compiled code differs from the source in four ways:
- It has no annotations, so msgspec's types must stay in modules that are not compiled.
- It enforces the declared types, and turns an `int` into a `float` where one is declared.
- Its classes cannot be unpickled, so child processes are sent FEN and UCI.
- A stale `.so` silently beats its edited source, so an editable install is never compiled.
"""

import os
import sys
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


def hot_modules() -> list[str]:
    """The modules that each package lists in its `compiled.txt`."""
    listings = sorted(Path().glob("*/compiled.txt"))
    return [str(listing.parent / name) for listing in listings for name in listing.read_text().split()]


def warn(cause: BaseException) -> None:
    print(f"warning: mypyc failed ({cause}); installing the slower pure Python build", file=sys.stderr)


def extensions() -> list[Extension]:
    if os.environ.get("ARBITER_PURE_PYTHON") or "bdist_wheel" not in sys.argv:
        return []
    try:
        from mypyc.build import mypycify

        compiled = mypycify(
            ["--config-file=", *hot_modules()], opt_level="3", debug_level="0", group_name="arbiter"
        )
    except (Exception, SystemExit) as error:
        warn(error)
        return []
    for extension in compiled:
        # Otherwise no function of a shared library can be inlined, not even mypyc's indexing of a list.
        extension.extra_compile_args = [*extension.extra_compile_args, "-fvisibility=hidden"]
    return compiled


class AllOrNothing(build_ext):
    """The modules share one library, so a partial build would not import."""

    def run(self) -> None:
        try:
            super().run()
        except Exception as error:
            warn(error)
            for output in self.get_outputs():
                Path(output).unlink(missing_ok=True)


setup(ext_modules=extensions(), cmdclass={"build_ext": AllOrNothing})
