"""Writes the TypeScript declarations that `tsconfig.json` names."""

from pathlib import Path

from services.v1.descriptions.openapi import openapi_document
from services.v1.descriptions.typescript import as_typescript, message_schemas, message_types
from services.web.declarations import module_declarations

folder = Path("build/types")
folder.mkdir(parents=True, exist_ok=True)
everything = openapi_document()["components"]["schemas"] | message_schemas()
(folder / "arbiter.d.ts").write_text(module_declarations(message_types()), encoding="utf-8")
(folder / "api.d.ts").write_text(as_typescript(everything), encoding="utf-8")
