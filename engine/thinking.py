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

# Where the book does not reach, as in Chess960, a little whim in the first moves keeps games apart.
_WHIM_PLIES = 4
_WHIM_CP = 10
# Enough to mate with a queen or a rook. Nobody enjoys being chased for fifty moves.
_MATING_NODES = 4_000


def think(record: Record, level: Level, seed: int, should_stop: Callable[[], bool]) -> int:
    """The level's move in a position that has one."""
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
    """A search of the moves in `among`, or else of all the legal ones, of which there must be one."""
    board = record.position.board()
    if board.halfmove_clock >= 100:  # nobody claimed the draw, so the game runs to seventy-five moves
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
    """The same for the same turn of the same game, so a move that is thought twice comes out the same."""
    return Random(f"{seed} {len(record.moves)}")


def _error_cp(dice: Random, deviation_cp: int) -> int:
    """Bell-shaped, but never beyond three deviations: losing a piece takes an oversight."""
    return round(deviation_cp * 2 * (dice.random() + dice.random() + dice.random() - 1.5))
