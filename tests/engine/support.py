from engine.levels import Level
from engine.player import choose_move
from engine.record import Record
from engine.thinking import start_search
from rules import STARTING_FEN

MIDDLEGAME = "r1bq1rk1/pp2bppp/2n1pn2/2pp4/2PP4/2N1PN2/PP2BPPP/R1BQ1RK1 w - - 0 8"


def never():
    return False


def flawless(nodes):
    return Level(0, "", 0, nodes=nodes, overlook_percent=0, misjudgement_cp=0, book_plies=0)


def searched(fen, moves=(), *, nodes=2_000, chess960=False):
    """The best move and the finished search."""
    record = Record(fen, moves, chess960=chess960)
    search = start_search(record, flawless(nodes), 0, never)
    while search.deepen():
        pass
    return record.position.uci(search.best_move), search


def move_of(level, fen=STARTING_FEN, moves=(), **given):
    defaults = {"chess960": False, "seed": 0, "remaining_ms": None, "increment_ms": 0}
    return choose_move(fen, list(moves), level=level, **defaults | given)
