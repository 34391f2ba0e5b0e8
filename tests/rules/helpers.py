import chess

from rules import STARTING_FEN, Position


def play(moves, fen=STARTING_FEN, chess960=False):
    position = Position.from_fen(fen, chess960)
    for text in moves.split():
        position = position.after(position.parse_move(text))
    return position


def oracle_ending(board, claim_draws=False):
    """python-chess's verdict. Its own `outcome` counts a claim one ply early."""
    endings = {
        "checkmate": chess.Board.is_checkmate,
        "stalemate": chess.Board.is_stalemate,
        "insufficient_material": chess.Board.is_insufficient_material,
    }
    if claim_draws:
        endings["fivefold_repetition"] = lambda board: board.is_repetition(5)
        endings["seventy_five_moves"] = chess.Board.is_seventyfive_moves
    else:
        endings["threefold_repetition"] = lambda board: board.is_repetition(3)
        endings["fifty_moves"] = chess.Board.is_fifty_moves
    return next((reason for reason, holds in endings.items() if holds(board)), None)
