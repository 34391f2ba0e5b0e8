"""What the rules cost for each move, beside python-chess in the same run: `python -m benchmarks.rules_speed`.

Run it where `rules` is installed from a wheel to measure the compiled build.
"""

import argparse
import io
import time
from collections.abc import Callable
from random import Random

import chess
import chess.pgn

import rules.board
from rules import STARTING_FEN, Position
from rules.fen import parse_fen
from rules.movegen import perft
from rules.pgn import read_games, write_game

START = Position.from_fen(STARTING_FEN)
PERFT_DEPTH = 4
ROUNDS = 5


def random_game(random: Random, plies: int) -> list[int]:
    position = START
    moves: list[int] = []
    while len(moves) < plies and not position.ending():
        moves.append(position.parse_move(random.choice(position.legal_uci())))
        position = position.after(moves[-1])
    return moves


def as_uci(moves: list[int]) -> list[str]:
    position, texts = START, []
    for move in moves:
        texts.append(position.uci(move))
        position = position.after(move)
    return texts


def serve(games: list[list[str]]) -> None:
    """All that the server asks of the rules for a move."""
    for game in games:
        position = START
        for text in game:
            move = position.parse_move(text)
            after = position.after(move)
            after.ending()
            position.san(move, after)
            position.uci(move)
            after.fen()
            after.legal_uci()
            after.checkers()
            position = after


def serve_with_python_chess(games: list[list[str]]) -> None:
    for game in games:
        board = chess.Board()
        for text in game:
            move = board.parse_uci(text)
            board.san_and_push(move)
            legal = [reply.uci() for reply in board.legal_moves]
            _ = legal and (board.is_insufficient_material() or board.is_repetition(3))
            move.uci()
            board.fen()
            board.checkers()


def load(games: list[list[int]]) -> None:
    for game in games:
        position = START
        for move in game:
            position = position.after(move)


def load_with_python_chess(games: list[list[chess.Move]]) -> None:
    for game in games:
        board = chess.Board()
        for move in game:
            board.push(move)


def read_with_python_chess(text: str) -> None:
    file = io.StringIO(text)
    while chess.pgn.read_game(file):
        pass


def perft_with_python_chess(board: chess.Board, depth: int) -> int:
    if depth == 1:
        return board.legal_moves.count()
    lines = 0
    for move in board.legal_moves:
        board.push(move)
        lines += perft_with_python_chess(board, depth - 1)
        board.pop()
    return lines


def best_cpu_seconds(work: Callable[[], object]) -> float:
    seconds = []
    for _ in range(ROUNDS):
        started = time.process_time()
        work()
        seconds.append(time.process_time() - started)
    return min(seconds)


def compare(name: str, count: int, ours: Callable[[], object], theirs: Callable[[], object]) -> None:
    our_us, their_us = (best_cpu_seconds(work) / count * 1e6 for work in (ours, theirs))
    print(f"{name:<38}{our_us:>8.2f} µs   python-chess {their_us:>7.2f} µs   ratio {their_us / our_us:>5.1f}")


def compare_serving(name: str, games: list[list[str]]) -> None:
    compare(name, sum(map(len, games)), lambda: serve(games), lambda: serve_with_python_chess(games))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=40, help="seeded random games to replay")
    count = max(1, parser.parse_args().games)
    random = Random(1)
    games = [random_game(random, 80) for _ in range(count)]
    plies = sum(map(len, games))
    print("pure Python" if rules.board.__file__.endswith(".py") else "compiled")

    compare_serving("a move, in games of 80 plies", [as_uci(game) for game in games])
    long_games = [as_uci(random_game(random, 400)) for _ in range(count // 4 + 1)]
    compare_serving("a move, in games of up to 400 plies", long_games)

    their_games = [[chess.Move.from_uci(text) for text in as_uci(game)] for game in games]
    compare("loading a stored ply", plies, lambda: load(games), lambda: load_with_python_chess(their_games))

    text = "".join(write_game({}, START, game) for game in games)
    compare(
        "reading a ply of PGN",
        plies,
        lambda: list(read_games([text.encode()])),
        lambda: read_with_python_chess(text),
    )

    board = parse_fen(STARTING_FEN)
    compare(
        f"a leaf of perft {PERFT_DEPTH}",
        perft(board, PERFT_DEPTH),
        lambda: perft(board, PERFT_DEPTH),
        lambda: perft_with_python_chess(chess.Board(), PERFT_DEPTH),
    )


if __name__ == "__main__":
    main()
