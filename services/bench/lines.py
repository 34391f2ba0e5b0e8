"""The games that simulated players play. They are made beforehand, to spare the load generator."""

import random

from rules import STARTING_FEN, Position

_MOST_LINES = 50


def make_lines(count: int, plies: int, seed: int = 1) -> list[list[str]]:
    """Returns random legal games in UCI, none of which ends. Beyond fifty, the games repeat."""
    chance = random.Random(seed)
    lines = [_line(plies, chance) for _ in range(min(count, _MOST_LINES))]
    return [lines[number % len(lines)] for number in range(count)]


def _line(plies: int, chance: random.Random) -> list[str]:
    positions, moves = [Position.from_fen(STARTING_FEN)], list[str]()
    while len(moves) < plies:
        position = positions[-1]
        for uci in chance.sample(legal := position.legal_uci(), len(legal)):
            after = position.after(position.parse_move(uci))
            if after.ending() is None:
                positions.append(after)
                moves.append(uci)
                break
        else:
            del positions[-chance.randint(1, len(moves)) :], moves[len(positions) - 1 :]
    return moves
