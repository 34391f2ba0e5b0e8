"""A quick UCI engine whose first choices a test can play. It takes the name that it is given.

python oracle_engine.py NAME. It chooses among the quiet moves by a checksum, and scores all others lower.
"""

import random
import shlex
import sys
import zlib

from rules import STARTING_FEN, Position

WITH_NORMS = "Stockfish 15.1"


def command_of(name=WITH_NORMS):
    return shlex.join([sys.executable, "-P", __file__, name])


def ranked(position):
    """Returns the moves that neither capture nor end the game, the engine's first choice first."""
    board, fen = position.board(), position.fen()
    quiet = [uci for uci in position.legal_uci() if not board.is_capture(position.parse_move(uci))]
    return sorted(quiet or position.legal_uci(), key=lambda uci: zlib.crc32(f"{fen}{uci}".encode()))


def game_with(seed, cheats=(), plies=64):
    """Returns a game's moves. The sides in `cheats` play the engine's choices, and others one in three."""
    chance = random.Random(seed)
    while True:
        position, moves = Position.from_fen(STARTING_FEN), []
        while len(moves) < plies and position.ending() is None:
            choices = ranked(position)
            is_first = len(moves) > 3 and (position.turn in cheats or chance.random() < 1 / 3)
            moves.append(choices[0] if is_first else chance.choice(choices))
            position = position.after(position.parse_move(moves[-1]))
        if position.ending() is None:
            return moves


def main():
    for line in sys.stdin:
        words = line.split()
        if words == ["uci"]:
            print(f"id name {sys.argv[1]}\nuciok", flush=True)
        elif words == ["isready"]:
            print("readyok", flush=True)
        elif words[0] == "position":
            position = Position.from_fen(" ".join(words[2:8]))
            for uci in words[9:]:
                position = position.after(position.parse_move(uci))
        elif words[0] == "go":
            choices = ranked(position)
            move, cp = (words[-1], -60) if "searchmoves" in words else (choices[-(words[-1] == "1")], 0)
            print(f"info score cp {cp}\nbestmove {move}", flush=True)


if __name__ == "__main__":
    main()
