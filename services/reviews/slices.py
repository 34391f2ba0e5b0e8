"""What the reviewer's child process runs."""

from msgspec.structs import replace

from engine.analysis import NODES, analyse_slice
from engine.review import review_of
from services.process.children import take_lowest_priority
from services.reviews.records import Done, decode, encode
from services.version import BUILD

# Pure Python is twenty times slower, and a rougher review now is worth more than a fine one in five minutes.
_NODES = NODES if BUILD == "compiled" else NODES // 20


def advance(stored: bytes, uci_engine: str | None) -> tuple[bytes, bool]:
    """Returns the stored review after one more slice of analysis, and whether it is done."""
    take_lowest_priority()
    record = decode(stored)
    if isinstance(record, Done):
        return stored, True
    fen, moves, chess960 = record.fen, record.moves, record.chess960
    analysis = analyse_slice(
        fen,
        moves,
        record.analysis,
        chess960=chess960,
        is_drawn=record.is_drawn,
        uci_engine=uci_engine,
        nodes=_NODES,
    )
    if analysis.is_complete:
        return encode(Done(record.ending, review_of(fen, moves, analysis, chess960=chess960))), True
    return encode(replace(record, analysis=analysis)), False
