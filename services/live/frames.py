"""The WebSocket frames that a server sends (RFC 6455, 5.2). Being unmasked, a frame suits every socket."""

import struct

_MEDIUM_HEADER, _LONG_HEADER = struct.Struct("!BBH").pack, struct.Struct("!BBQ").pack
_FINAL_TEXT = 0x81


def text_frame(payload: bytes) -> bytes:
    size = len(payload)
    if size < 126:
        return bytes((_FINAL_TEXT, size)) + payload
    return (
        _MEDIUM_HEADER(_FINAL_TEXT, 126, size) if size < 65536 else _LONG_HEADER(_FINAL_TEXT, 127, size)
    ) + payload


def control_frame(opcode: int, payload: bytes) -> bytes:
    return bytes((opcode, len(payload))) + payload
