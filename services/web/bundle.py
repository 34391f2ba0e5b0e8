"""Joins the modules in `client/` into `/arbiter.js`, so that an app imports or copies one file.

The modules come to share one scope. So their top-level names must differ, and none may be renamed on import.
"""

import re
from graphlib import TopologicalSorter
from pathlib import Path

_CLIENT = Path(__file__).with_name("client")
_IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.-]+)";\n+', re.MULTILINE)
# An annotation names types that only our own checks have. An app gets its types from `/arbiter.d.ts`.
_ANNOTATION = re.compile(r"/\*\*(?:(?!\*/).)*?@(?:import|param|returns|type).*?\*/\s*", re.DOTALL)
_EXPORT = re.compile(r"^export ", re.MULTILINE)


def client_module() -> str:
    """Returns the joined module, whose heading and only exports are those of `index.js`."""
    sources = {
        file.name: _ANNOTATION.sub("", file.read_text(encoding="utf-8"))
        for file in sorted(_CLIENT.glob("*.js"))
    }
    index = _IMPORT.sub("", sources.pop("index.js"))
    imports = {name: _IMPORT.findall(source) for name, source in sources.items()}
    parts = [
        _EXPORT.sub("", _IMPORT.sub("", sources[name])) for name in TopologicalSorter(imports).static_order()
    ]
    heading, _, exports = index.partition("\n\n")
    return "\n".join([f"{heading}\n", *parts, exports])
