"""How well our engine's reviews agree with Stockfish at depth 14, and what they cost.

python benchmarks/review_accuracy.py GAMES.pgn, with the Python of a compiled installation that has python-chess.
Exits with 1 if a target is missed.
"""

import argparse
import json
import sys
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice, pairwise, takewhile
from pathlib import Path

import chess.engine
import chess.pgn

from engine.analysis import Analysis, analyse_slice
from engine.judgement import Judgement, judgement_of, loss_of
from engine.review import Review, review_of
from engine.scores import MATE

DEPTH = 14
LEAST_AGREEMENT = 0.8
MOST_CPU_S_FOR_80_PLIES = 15


def games_in(path: Path, first: int, every: int) -> Iterator[chess.pgn.Game]:
    with path.open(encoding="utf-8") as file:
        yield from islice(takewhile(bool, (chess.pgn.read_game(file) for _ in count())), first, None, every)


def stockfish_scores(game: chess.pgn.Game, stockfish: str) -> list[int]:
    """White's, for every position. python-chess asks, so that none of our own code is in the reference."""
    with chess.engine.SimpleEngine.popen_uci(stockfish) as engine:
        boards = [game.board(), *(node.board() for node in game.mainline())]
        found = [engine.analyse(board, chess.engine.Limit(depth=DEPTH)) for board in boards]
    return [_in_our_terms(info["score"], board.turn) for info, board in zip(found, boards, strict=True)]


def _in_our_terms(score: chess.engine.PovScore, turn: chess.Color) -> int:
    """White's score, with a mate's distance in plies, where python-chess counts moves."""
    moves = score.relative.mate()
    if moves is None:
        return score.white().score(mate_score=MATE)
    movers = MATE - (2 * moves - 1) if moves > 0 else -2 * moves - MATE
    return movers if turn == chess.WHITE else -movers


def judgements(scores: list[int], white_starts: bool) -> list[Judgement | None]:
    return [
        judgement_of(loss_of(before, after) if (ply % 2 == 0) == white_starts else loss_of(-before, -after))
        for ply, (before, after) in enumerate(pairwise(scores))
    ]


def our_review(fen: str, moves: list[str]) -> Review:
    analysis = Analysis()
    while not analysis.is_complete:
        analysis = analyse_slice(fen, moves, analysis)
    return review_of(fen, moves, analysis)


def agreement(name: str, pairs: Counter[tuple[Judgement | None, Judgement | None]]) -> float:
    """Prints and returns the share of the first judge's blunders that the second calls a mistake or worse."""
    blunders = sum(number for (first, _), number in pairs.items() if first == "blunder")
    agreed = pairs["blunder", "blunder"] + pairs["blunder", "mistake"]
    print(f"{name}: {agreed} of {blunders}, {agreed / max(1, blunders):.1%}")
    return agreed / max(1, blunders)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", type=Path)
    parser.add_argument("--first", type=int, default=0, help="the first game taken, counting from 0")
    parser.add_argument("--every", type=int, default=10)
    parser.add_argument("--stockfish", default="stockfish")
    parser.add_argument("--cache", type=Path, help="a JSON file that keeps Stockfish's scores between runs")
    options = parser.parse_args()
    cache = json.loads(options.cache.read_text()) if options.cache and options.cache.exists() else {}
    pairs: Counter[tuple[Judgement | None, Judgement | None]] = Counter()
    costs = []
    for game in games_in(options.pgn, options.first, options.every):
        fen, moves = game.board().fen(), [move.uci() for move in game.mainline_moves()]
        key = " ".join([fen, *moves])
        if key not in cache:
            cache[key] = stockfish_scores(game, options.stockfish)
            if options.cache:
                options.cache.write_text(json.dumps(cache))
        started_s = time.process_time()
        ours = [move.judgement for move in our_review(fen, moves).moves]
        costs.append((time.process_time() - started_s, len(moves)))
        pairs.update(zip(judgements(cache[key], game.board().turn), ours, strict=True))
        print(f"game {len(costs)}: {len(moves)} plies, {costs[-1][0]:.1f} s", file=sys.stderr)

    print(f"{len(costs)} games, {pairs.total():,} plies")
    found = agreement("Stockfish's blunders that we call a mistake or worse", pairs)
    sound = agreement(
        "our blunders that Stockfish does", Counter({pair[::-1]: n for pair, n in pairs.items()})
    )
    mean_s = 80 * sum(cpu_s for cpu_s, _ in costs) / pairs.total()
    worst_s = max(80 * cpu_s / plies for cpu_s, plies in costs if plies)
    print(f"CPU for 80 plies: {mean_s:.1f} s on average, {worst_s:.1f} s at the slowest game's rate")
    raise SystemExit(min(found, sound) < LEAST_AGREEMENT or mean_s >= MOST_CPU_S_FOR_80_PLIES)


if __name__ == "__main__":
    main()
