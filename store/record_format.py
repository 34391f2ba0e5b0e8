"""How a game is laid out in its Redis string. A stored format, which lua/commit.lua knows too.

A record is an eight-byte version (`seq` and the log's checksum), then the log. A finished game's log is
compressed into a zlib stream, and whatever happens later, such as a rematch offer, follows that as it is.
"""

import struct
import zlib

from games.game import Game

VERSION = struct.Struct(">II")
_COMPRESSED = b"x"  # A zlib stream begins with this byte, whereas a log begins with a MessagePack array.


def version_of(game: Game) -> bytes:
    return VERSION.pack(game.seq, game.checksum)


def record_of(game: Game) -> bytes:
    return version_of(game) + (game.log if game.outcome is None else zlib.compress(game.log))


def parse_record(record: bytes) -> tuple[bytes, int]:
    """Returns the record's log, uncompressed, and the number of its entries."""
    log = record[VERSION.size :]
    if log.startswith(_COMPRESSED):
        stream = zlib.decompressobj()
        log = stream.decompress(log) + stream.unused_data
    return log, VERSION.unpack_from(record)[0]
