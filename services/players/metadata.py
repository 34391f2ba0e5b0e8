"""The back end's own JSON, which it may attach to a player or to a game."""

from collections.abc import Mapping
from typing import Any

import msgspec

from games.errors import Refusal

MAX_METADATA_BYTES = 4_096
MAX_METADATA_DEPTH = 16


def encoded_metadata(metadata: Mapping[str, Any] | None) -> bytes:
    """Encodes the metadata with sorted keys, so that a repeated request matches in any order of keys."""
    if _is_deeper(metadata, MAX_METADATA_DEPTH):
        raise Refusal(
            "nested_too_deeply",
            f"`metadata` may be nested at most {MAX_METADATA_DEPTH} deep.",
            field="metadata",
            limit=MAX_METADATA_DEPTH,
        )
    encoded = msgspec.json.encode(metadata, order="sorted")
    if len(encoded) > MAX_METADATA_BYTES:
        raise Refusal(
            "field_too_large",
            f"`metadata` may be at most {MAX_METADATA_BYTES} bytes of JSON.",
            field="metadata",
            limit_bytes=MAX_METADATA_BYTES,
        )
    return encoded


def _is_deeper(value: object, depth: int) -> bool:
    if not isinstance(value, (dict, list)):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return depth == 0 or any(_is_deeper(part, depth - 1) for part in parts)
