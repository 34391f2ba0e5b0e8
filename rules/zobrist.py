"""Random numbers whose XOR identifies a position. At 60 bits, compiled code never boxes a key."""

from random import Random
from typing import Final

_RANDOM: Final = Random(960)


def _keys(count: int) -> list[int]:
    return [_RANDOM.getrandbits(60) for _ in range(count)]


PIECE_KEYS: Final = _keys(15 * 64)  # by `piece << 6 | square`
EN_PASSANT_KEYS: Final = _keys(8)  # by file
WHITE_CASTLING_KEYS: Final = _keys(256)  # by the set of rook files
BLACK_CASTLING_KEYS: Final = _keys(256)
TURN_KEY: Final = _RANDOM.getrandbits(60)
