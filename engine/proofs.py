"""The positions that a review proves without an engine: short mates, and king and pawn against king."""

from engine.hindsight import Choice
from engine.prover import mates_after_check, mating_moves, shortest_mate
from engine.scores import DRAW, MATE
from engine.theory import WON, known_score
from rules import Position
from rules.board import Board
from rules.movegen import legal_moves
from rules.pieces import EMPTY, KING, PAWN

# Every mate in this many moves is found. A mate that takes one more is found if it begins with a check.
_MATE_MOVES = 2
_FIFTY_MOVES_IN_PLIES = 100
# A proved win must have nearly the chances of a mate, or trading down to it would look like a loss.
_CERTAINTY = 400
_PROMOTED = WON + _CERTAINTY + 200


def proved_choice(position: Position, played: Choice | None) -> Choice | None:
    """Returns the proved best move, or None. The position must have a move, and a tie goes to `played`."""
    board = position.board()
    scores = _mate_scores(board) or _king_and_pawn_scores(position, played)
    if not scores:
        return None
    best = max(scores, key=lambda move: (scores[move], played is not None and move == played.move))
    return Choice(best, scores[best])


def _mate_scores(board: Board) -> dict[int, int]:
    """Returns the scores of the quickest mating moves, or of all moves if each one allows a short mate."""
    if board.halfmove_clock + 2 * _MATE_MOVES >= _FIFTY_MOVES_IN_PLIES:
        return {}  # The prover does not know that the fifty-move rule may come first.
    moves = shortest_mate(board, _MATE_MOVES)
    if moves is None and mates_after_check(board, _MATE_MOVES + 1):
        moves = _MATE_MOVES + 1
    if moves is not None:
        return dict.fromkeys(mating_moves(board, moves), MATE - (2 * moves - 1))
    scores = {}
    for move in legal_moves(board):
        undo = board.make(move)
        moves = shortest_mate(board, _MATE_MOVES)
        board.unmake(move, undo)
        if moves is None:
            return {}
        scores[move] = 2 * moves - MATE
    return scores


def _king_and_pawn_scores(position: Position, played: Choice | None) -> dict[int, int]:
    board = position.board()
    if _kinds_beside_kings(board) != [PAWN]:
        return {}
    return {move: _worth_of(position.after(move)) for move in legal_moves(board)} | (
        # The game itself may have shown a draw by repetition or by fifty moves, which no table knows of.
        {played.move: DRAW} if played is not None and played.score == DRAW else {}
    )


def _worth_of(after: Position) -> int:
    """Returns the score of a move in king and pawn against king, for the side that made it."""
    if after.ending(claim_draws=True):
        return DRAW
    board = after.board()
    if (score := known_score(board)) is not None:
        return -score - _CERTAINTY * ((score > 0) - (score < 0))
    (promoted,) = _kinds_beside_kings(board)
    return DRAW if any(map(board.is_capture, legal_moves(board))) else _PROMOTED + promoted


def _kinds_beside_kings(board: Board) -> list[int]:
    return [piece & 7 for piece in board.squares if piece & 7 not in (EMPTY, KING)]
