"""A mate solver on python-chess that shares nothing with ours."""

import chess


def mates_within(board, distance):
    moves = list(possible_checks(board) if distance == 1 else board.legal_moves)
    return any(_forces_mate(board, move, distance) for move in moves)


def possible_checks(board):
    """Every legal move that gives check, and a few more: only those can mate at once."""
    king = board.king(not board.turn)
    diagonal = chess.BB_DIAG_ATTACKS[king][board.occupied & chess.BB_DIAG_MASKS[king]]
    straight = chess.BB_RANK_ATTACKS[king][board.occupied & chess.BB_RANK_MASKS[king]]
    straight |= chess.BB_FILE_ATTACKS[king][board.occupied & chess.BB_FILE_MASKS[king]]
    # Whatever the king sees may uncover a check. Castling, promotion and en passant may check in odd ways.
    odd = board.kings | board.pawns & (chess.BB_RANK_2 if board.turn == chess.BLACK else chess.BB_RANK_7)
    odd |= diagonal | straight | (board.pawns if board.ep_square is not None else 0)
    yield from board.generate_legal_moves(odd)
    for men, targets in [
        (board.queens, diagonal | straight),
        (board.rooks, straight),
        (board.bishops, diagonal),
        (board.knights, chess.BB_KNIGHT_ATTACKS[king]),
        (board.pawns, chess.BB_KING_ATTACKS[king]),
    ]:
        if men & board.occupied_co[board.turn] & ~odd:
            yield from board.generate_legal_moves(men & ~odd, targets)


def keys(board, distance):
    return [move.uci() for move in list(board.legal_moves) if _forces_mate(board, move, distance)]


def _forces_mate(board, move, distance):
    board.push(move)
    try:
        if distance == 1:
            return board.is_checkmate()
        # Captures and king's moves are the likeliest to hold, which saves most of the time.
        king = board.king(board.turn)
        defences = sorted(
            board.legal_moves, key=lambda it: -2 * board.is_capture(it) - (it.from_square == king)
        )
        if not defences:
            return board.is_check()
        return all(mates_within(after(board, defence), distance - 1) for defence in defences)
    finally:
        board.pop()


def after(board, move):
    board = board.copy(stack=False)
    board.push(move)
    return board


def assert_sound(puzzle):
    """No shorter mate; one move at each turn, after every longest defence; and the stored line is such."""
    board = chess.Board(puzzle.fen)
    assert board.is_valid(), puzzle
    assert not mates_within(board, puzzle.mate_in - 1), puzzle
    assert puzzle.solution in _lines(board, puzzle.mate_in), puzzle


def _lines(board, distance):
    found = keys(board, distance)
    assert len(found) == 1, (board.fen(), found)
    if distance == 1:
        return [(found[0],)]
    board = after(board, chess.Move.from_uci(found[0]))
    return [
        (found[0], defence.uci(), *rest)
        for defence in board.legal_moves
        if distance == 2 or not mates_within(after(board, defence), distance - 2)
        for rest in _lines(after(board, defence), distance - 1)
    ]
