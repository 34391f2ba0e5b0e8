"""Every generated file, as it should be now."""

from pathlib import Path

from clients.generate import dart, python, typescript
from clients.generate.description import Description
from services.v1.descriptions.asyncapi import asyncapi_document
from services.v1.descriptions.openapi import openapi_document

_CLIENTS = Path(__file__).parents[1]


def generated_files() -> dict[Path, str]:
    description = Description(openapi_document(), asyncapi_document())
    return {
        _CLIENTS / name: source
        for language in (typescript, python, dart)
        for name, source in language.files(description).items()
    }
