"""An event on its way to watchers, encoded once however many they are."""

import asyncio
import struct

import msgspec

from games.event_types import Event
from games.game import Game

MAX_UNREAD_PACKETS = 512

encode_json = msgspec.json.Encoder().encode
_MEDIUM_HEADER, _LONG_HEADER = struct.Struct("!BBH").pack, struct.Struct("!BBQ").pack
_FINAL_TEXT = 0x81


def text_frame(payload: bytes) -> bytes:
    """A WebSocket text frame (RFC 6455, 5.2). A server's frames are unmasked, so one serves every socket."""
    size = len(payload)
    if size < 126:
        return bytes((_FINAL_TEXT, size)) + payload
    return (
        _MEDIUM_HEADER(_FINAL_TEXT, 126, size) if size < 65536 else _LONG_HEADER(_FINAL_TEXT, 127, size)
    ) + payload


class Packet:
    __slots__ = ("event", "frame", "game", "json")

    def __init__(self, event: Event, game: Game) -> None:
        self.event = event
        self.game = game  # just after the event
        self.json = encode_json(event)
        self.frame = text_frame(self.json)


class Mailbox:
    """A bounded queue for a watcher that writes with `await`. Once it has overflowed it stays empty."""

    def __init__(self) -> None:
        self.has_mail = asyncio.Event()
        self.overflowed = False
        self._packets: list[Packet] = []

    def deliver(self, packet: Packet) -> None:
        self._packets.append(packet)
        if self.overflowed or len(self._packets) > MAX_UNREAD_PACKETS:
            self.overflowed, self._packets = True, []
        self.has_mail.set()

    def take(self) -> list[Packet]:
        self.has_mail.clear()
        packets, self._packets = self._packets, []
        return packets
