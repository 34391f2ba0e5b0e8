"""What is stored of a review, while it is being made and afterwards. This is a stored format."""

import zlib

import msgspec
from msgspec import Struct

from engine.analysis import Analysis
from engine.review import Review
from games.game import Game
from games.log import first_position
from games.move_list import uci_moves


class Pending(Struct, frozen=True, array_like=True, tag=0):
    """An unfinished review. It holds the moves, so that no slice replays the game on the event loop."""

    ending: int
    fen: str
    chess960: bool
    moves: list[str]
    analysis: Analysis
    is_drawn: bool = False  # A rule drew the game, though its last position has legal moves.


class Done(Struct, frozen=True, array_like=True, tag=1):
    ending: int
    review: Review


encode = msgspec.msgpack.Encoder().encode
_decoder: msgspec.msgpack.Decoder[Pending | Done] = msgspec.msgpack.Decoder(Pending | Done)


def decode(stored: bytes) -> Pending | Done:
    return _decoder.decode(stored)


def record_for(game: Game, stored: bytes | None) -> Pending | Done | None:
    """Decodes the game's review. Returns None if it is missing, or of an ending that a failover undid."""
    record = None if stored is None else decode(stored)
    return record if record is not None and record.ending == _ending_of(game) else None


def first_record(game: Game) -> Pending:
    start = first_position(game.setup.settings)
    is_drawn = game.ended_by(
        "threefold_repetition",
        "fivefold_repetition",
        "fifty_moves",
        "seventy_five_moves",
        "insufficient_material",
        "dead_position",
    )
    return Pending(_ending_of(game), start.fen(), start.chess960, uci_moves(game), Analysis(), is_drawn)


def _ending_of(game: Game) -> int:
    return zlib.crc32(f"{game.ply} {game.position.fen()}".encode())
