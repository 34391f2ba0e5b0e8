"""Makes cramped positions and looks for mates in them by brute force, to catch a false draw."""

from heapq import heappop, heappush

from rules import Position
from rules.errors import InvalidFen
from rules.movegen import has_legal_move, legal_moves
from rules.pieces import QUEEN
from rules.squares import KING_STEPS


def cramped_position(random):
    """Pawns that are locked or nearly so, with kings and a few pieces dropped among them."""
    while True:
        men = _pawn_wall(random) if random.random() < 0.7 else {}
        area = range(64) if men else [rank * 8 + file for rank in range(4) for file in range(4)]
        extras = random.choices("BBBbbbPPppNnRrQq", k=random.choice([0, 1, 1, 2, 2, 3, 4, 6]))
        for letter in ["K", "k", *extras]:
            men[random.choice([square for square in area if square not in men])] = letter
        rows = ["".join(men.get(rank * 8 + file, "1") for file in range(8)) for rank in reversed(range(8))]
        try:
            return Position.from_fen(f"{'/'.join(rows)} {random.choice('wb')} - -")
        except InvalidFen:
            continue


def _pawn_wall(random):
    men, rank = {}, random.randint(1, 5)
    stride = random.choice([1, 1, 2])
    for file in range(random.randrange(stride), 8, stride):
        if random.random() < 0.93:
            men[rank * 8 + file] = "P"
            men[min(6, rank + random.choice([1] * 9 + [2])) * 8 + file] = "p"
        step = random.choice([-1, 1]) if stride == 1 else random.choice([0, 0, 0, 1, -1])
        rank += step if 1 <= rank + step <= 5 else -step
    return men


def finds_mate(position, winner, max_positions, random):
    """A best-first search that uses none of the reasoning that it is meant to check."""
    start = position.board()
    frontier, seen = [(0, start.key, start)], {start.key}
    while frontier and len(seen) < max_positions:
        *_, board = heappop(frontier)
        for move in legal_moves(board):
            undo = board.make(move)
            if board.key not in seen:
                seen.add(board.key)
                if board.turn != winner and board.in_check() and not has_legal_move(board):
                    return True
                heappush(
                    frontier,
                    (_distance_to_mate(board, winner) + 3 * random.random(), board.key, board.copy()),
                )
            board.unmake(move, undo)
    return False


def _distance_to_mate(board, winner):
    """A guess. Good signs are few flights, close kings, a recent capture or pawn move, and a queen."""
    king, rival = board.king_square(winner ^ 1), board.king_square(winner)
    flights = sum(not board.squares[to] and not board.is_attacked(to, winner) for to in KING_STEPS[king])
    gap = max(abs(king % 8 - rival % 8), abs(king // 8 - rival // 8))
    return flights + gap / 2 + board.halfmove_clock / 4 - 5 * board.squares.count(winner << 3 | QUEEN)
