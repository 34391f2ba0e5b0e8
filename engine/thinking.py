"""How a level chooses: from the book while it knows the opening, then by a search with its own faults."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

from engine.blindness import Blindness
from engine.levels import Level
from engine.openings import continuations
from engine.record import Record
from engine.search import Search
from engine.tree import Tree
from rules import STARTING_FEN
from rules.board import Board
from rules.movegen import legal_moves

# Where the book does not reach, as in Chess960, a small random error in the first moves makes games differ.
_WHIM_PLIES = 4
_WHIM_CP = 10
# Against a bare king every level gets this many nodes, which is enough to mate with a queen or a rook. Nobody
# enjoys being chased for fifty moves.
_MATING_NODES = 4_000


def think(record: Record, level: Level, seed: int, should_stop: Callable[[], bool]) -> int:
    """Returns the level's move. The position must have a legal move."""
    known = book_move(record, level, seed)
    if known is not None:
        return known
    search = start_search(record, level, seed, should_stop)
    while search.deepen() and not search.is_forced:
        pass
    return search.best_move


def book_move(record: Record, level: Level, seed: int) -> int | None:
    if record.initial_fen != STARTING_FEN or len(record.moves) >= level.book_plies:
        return None
    known = continuations(record.moves)
    return record.position.parse_move(_dice(record, seed).choice(known)) if known else None


def start_search(
    record: Record, level: Level, seed: int, should_stop: Callable[[], bool], among: Sequence[int] = ()
) -> Search:
    """Returns a search of the moves in `among`, or else of all legal moves. There must be at least one."""
    board = record.position.board()
    # Nobody claimed the fifty-move draw, so the game runs to seventy-five moves.
    if board.halfmove_clock >= 100:
        board.halfmove_clock -= 50
    level = _for_this_turn(level, board, len(record.moves))
    dice = _dice(record, seed)
    blindness = Blindness(level.overlook_percent, dice.getrandbits(28))
    tree = Tree(board, record.earlier_keys, blindness, should_stop)
    moves = among or legal_moves(board)
    seen = moves if board.in_check() else [move for move in moves if not tree.overlooks(move)]
    biases = {move: _error_cp(dice, level.misjudgement_cp) for move in seen or moves}
    return Search(tree, biases, level.nodes)


def _for_this_turn(level: Level, board: Board, ply: int) -> Level:
    if sum(1 for piece in board.squares if piece and piece >> 3 != board.turn) == 1:
        return replace(level, nodes=max(level.nodes, _MATING_NODES), overlook_percent=0, misjudgement_cp=0)
    if ply < min(_WHIM_PLIES, level.book_plies):
        return replace(level, misjudgement_cp=max(level.misjudgement_cp, _WHIM_CP))
    return level


def _dice(record: Record, seed: int) -> Random:
    """Returns dice that depend only on the game and the turn, so a move chosen twice comes out the same."""
    return Random(f"{seed} {len(record.moves)}")


def _error_cp(dice: Random, deviation_cp: int) -> int:
    """Returns a random error that is bell-shaped, but never beyond three deviations.

    So a level loses a piece only by overlooking a move.
    """
    return round(deviation_cp * 2 * (dice.random() + dice.random() + dice.random() - 1.5))
