"""The backup file: a gzip stream of a signature, a version, and length-prefixed MessagePack frames.

This is a stored format, and every later release must read it. Never reorder a field or reuse a tag: add
fields at the end, with a default, and raise VERSION when an older release would misread the file.
"""

import contextlib
import gzip
import os
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO, Literal

import msgspec
from msgspec import Struct

from clocks import Outage

SIGNATURE = b"Arbiter backup\n"
VERSION = 1
UNFINISHED_SUFFIX = ".arbiter-partial"
_LENGTH_BYTES = 4
_CHUNK_BYTES = 1 << 20

Shape = Literal["string", "list", "set", "hash", "zset"]


class BackupError(Exception):
    """Why a backup cannot be made or restored, in one line."""


class Service(Struct, frozen=True, array_like=True):
    """When the games of some partitions could be played."""

    partitions: list[int]
    until_ms: int
    outages: list[Outage]


class Header(Struct, frozen=True, array_like=True, tag=0):
    release: str
    data_format: int
    started_ms: int
    services: list[Service]


class Item(Struct, frozen=True, array_like=True, gc=False, tag=1):
    """One key, named without its prefix and hash tag."""

    partition: int
    name: str
    shape: Shape
    # In a hash each field is followed by its value, and in a sorted set each member by its score.
    values: list[bytes]
    expires_ms: int | None = None


class _End(Struct, frozen=True, array_like=True, tag=2):
    """The last frame, which tells a complete file from that of a backup that failed."""

    items: int


_encode = msgspec.msgpack.Encoder().encode
_decoder: "msgspec.msgpack.Decoder[Header | Item | _End]" = msgspec.msgpack.Decoder(Header | Item | _End)


class Writer:
    def __init__(self, file: IO[bytes], header: Header) -> None:
        self._file, self._items = file, 0
        # The 16 adds gzip's header and checksum.
        self._compressor = zlib.compressobj(wbits=zlib.MAX_WBITS | 16)
        self._put(SIGNATURE + bytes([VERSION]) + _framed(header))

    def write(self, items: Iterable[Item]) -> None:
        frames = [_framed(item) for item in items]
        self._items += len(frames)
        self._put(b"".join(frames))

    def finish(self) -> None:
        self._put(_framed(_End(self._items)))
        self._file.write(self._compressor.flush())
        self._file.flush()

    def _put(self, data: bytes) -> None:
        self._file.write(self._compressor.compress(data))


class BackupFile:
    """A backup that has been read to its end and found whole. Raises BackupError."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        try:
            with self._opened() as stream:
                # The checksum is verified first, so that no damaged length is believed.
                while stream.read(_CHUNK_BYTES):
                    pass
            self.header, self.item_count = self._survey()
        except EOFError:
            raise BackupError("the backup is cut short") from None
        except (gzip.BadGzipFile, zlib.error, msgspec.DecodeError):
            raise BackupError("the backup is damaged") from None

    def items(self) -> Iterator[Item]:
        return (frame for frame in self._frames() if isinstance(frame, Item))

    def _survey(self) -> tuple[Header, int]:
        frames = self._frames()
        header = next(frames, None)
        for count, frame in enumerate(frames):
            if isinstance(header, Header) and frame == _End(count):
                return header, count
        raise EOFError

    def _frames(self) -> Iterator[Header | Item | _End]:
        with self._opened() as stream:
            while length := stream.read(_LENGTH_BYTES):
                yield _decoder.decode(stream.read(int.from_bytes(length)))

    @contextlib.contextmanager
    def _opened(self) -> Iterator[gzip.GzipFile]:
        if not looks_like_backup(self._file):
            raise BackupError("this is not a backup made by `arbiter backup`, or its beginning is damaged")
        self._file.seek(0)
        with gzip.GzipFile(fileobj=self._file, mode="rb") as stream:
            if int.from_bytes(stream.read(len(SIGNATURE) + 1)[len(SIGNATURE) :]) > VERSION:
                raise BackupError("the backup was made by a newer release: upgrade Arbiter")
            yield stream


def looks_like_backup(file: IO[bytes]) -> bool:
    file.seek(0)
    try:
        with gzip.GzipFile(fileobj=file, mode="rb") as stream:
            return stream.read(len(SIGNATURE)) == SIGNATURE
    except (gzip.BadGzipFile, zlib.error, EOFError):
        return False


def _framed(frame: Header | Item | _End) -> bytes:
    encoded = _encode(frame)
    return len(encoded).to_bytes(_LENGTH_BYTES) + encoded


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[IO[bytes]]:
    """Yields a file that only its owner can read. It is moved to `path` once it is whole and on disk."""
    descriptor, temporary = tempfile.mkstemp(dir=path.parent, prefix=".", suffix=UNFINISHED_SUFFIX)
    try:
        with os.fdopen(descriptor, "wb") as file:
            yield file
            os.fsync(descriptor)
        Path(temporary).replace(path)
    finally:
        Path(temporary).unlink(missing_ok=True)
