"""A WebSocket client with only what a simulated player needs. Linux only.

aiohttp's client needs more than a core to reconnect 10,000 players in time, so it would be what is measured.
"""

import asyncio
import socket
import struct
import time

_TEXT, _CLOSE, _PING, _PONG = 0x81, 0x88, 0x89, 0x8A
_LAST_DATA_RECEIVED = struct.Struct("52xI")  # `tcpi_last_data_recv` in Linux's `struct tcp_info`
_HANDSHAKE = (
    "GET /v1/ws HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n{}\r\n"
)


class LeanSocket:
    """Calls its owner's `on_open()`, `on_message(payload)` and `on_lost()`, until `close`."""

    __slots__ = ("_handshake", "_is_open", "_loop", "_owner", "_socket", "_unread")

    def __init__(self, owner, source_address, port, token):
        self._owner, self._loop = owner, asyncio.get_running_loop()
        self._handshake = _HANDSHAKE.format(f"Authorization: Bearer {token}\r\n" if token else "").encode()
        self._unread, self._is_open = b"", False
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_STREAM | socket.SOCK_NONBLOCK)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._socket.bind((source_address, 0))
        self._socket.connect_ex(("127.0.0.1", port))
        self._loop.add_writer(self._socket.fileno(), self._on_connected)

    def send(self, payload, opcode=_TEXT):
        """The mask is all zeros, so the payload goes as it is."""
        size = len(payload)
        head = bytes((opcode, 0x80 | size)) if size < 126 else struct.pack("!BBH", opcode, 0xFE, size)
        self._write(head + bytes(4) + payload)

    def last_arrival_s(self):
        """When the latest data reached this machine, by the kernel's count and on the monotonic clock."""
        info = self._socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _LAST_DATA_RECEIVED.size)
        return time.monotonic() - _LAST_DATA_RECEIVED.unpack(info)[0] / 1000

    def close(self):
        if self._owner is not None:
            self._owner = None
            self._loop.remove_writer(self._socket.fileno())
            self._loop.remove_reader(self._socket.fileno())
            self._socket.close()

    def _write(self, data):
        try:
            self._socket.sendall(data)
        except OSError:
            self._loop.call_soon(self._lose)

    def _lose(self):
        if (owner := self._owner) is not None:
            self.close()
            owner.on_lost()

    def _on_connected(self):
        self._loop.remove_writer(self._socket.fileno())
        if self._socket.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
            self._lose()
        else:
            self._loop.add_reader(self._socket.fileno(), self._on_readable)
            self._write(self._handshake)

    def _on_readable(self):
        try:
            data = self._socket.recv(65_536)
        except OSError:
            data = b""
        if not data:
            return self._lose()
        self._unread += data
        if not self._is_open:
            head, is_whole, rest = self._unread.partition(b"\r\n\r\n")
            if not is_whole:
                return None
            if not head.startswith(b"HTTP/1.1 101"):
                return self._lose()
            self._unread, self._is_open = rest, True
            self._owner.on_open()
        while self._owner is not None and (frame := self._next_frame()):
            opcode, payload = frame
            if opcode == _TEXT:
                self._owner.on_message(payload)
            elif opcode == _PING:
                self.send(payload, _PONG)
            elif opcode == _CLOSE:
                self._lose()
        return None

    def _next_frame(self):
        data = self._unread
        if len(data) < 2:
            return None
        start = {126: 4, 127: 10}.get(data[1], 2)
        end = start + (int.from_bytes(data[2:start]) if start > 2 else data[1])
        if len(data) < end:
            return None
        self._unread = data[end:]
        return data[0], data[start:end]
