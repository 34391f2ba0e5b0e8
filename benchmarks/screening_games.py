"""The judged games that `screening.py` measures: real players', and simulated cheats'.

Every result is kept on disk, so a run that is stopped goes on where it was.
"""

import shutil
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import chess.engine
from joblib import Memory
from msgspec.structs import replace

from engine.screening import examiner_of
from fair_play.evidence import WINDOW_GAMES, JudgedGame, PlayedGame, played_in_pgn
from rules.pgn import read_games
from services.fair_play.judging import judge, judged_move, processor_s, telling_positions

CHEATS_DEPTH = 13
_BOOK_PLIES, _LAST_PLY, _RESIGNING_CP = 12, 120, 900
_WEAKEST_ELO = 1350  # Stockfish 15.1 can play no worse.

memory = Memory(Path.home() / ".cache" / "arbiter-screening", verbose=0)


class Judged(NamedTuple):
    game: JudgedGame
    cpu_s: float


def sides_by_player(path: Path) -> dict[str, list[PlayedGame]]:
    found = defaultdict(list)
    for game in read_games([path.read_bytes()]):
        for side, color in enumerate(("White", "Black")):
            if played := played_in_pgn(game, f"{path.name} {game.number}", side):
                found[game.tags[color]].append(played)
    return found


def judged(game: PlayedGame, uci_engine: str | None, engine: str) -> Judged:
    began_s = processor_s()
    return Judged(judge(game, uci_engine, engine), processor_s() - began_s)


def judged_with_substitutes(game: PlayedGame, uci_engine: str | None, engine: str) -> JudgedGame:
    """Judges the move that a cheat would have taken from an engine, in each position of the real game."""
    with examiner_of(uci_engine) as examiner:
        moves = tuple(
            judged_move(examiner, record, opinion, _cheats_move(tuple(record.moves)))
            for record, opinion in telling_positions(game, examiner)
        )
    return JudgedGame(game.id, game.circumstances, moves)


def played_out(game: PlayedGame, every: int) -> PlayedGame:
    """Plays on from the real game's opening, with every `every`th move of the player's from an engine.

    All other moves are those of a Stockfish that is weakened to the player's rating.
    """
    board, stand_in = _board_after(game.moves[:_BOOK_PLIES]), _stockfish("stand-in")
    rating, _ = game.circumstances.strength
    stand_in.configure({"UCI_LimitStrength": True, "UCI_Elo": max(_WEAKEST_ELO, rating)})
    while not board.is_game_over(claim_draw=True) and board.ply() < _LAST_PLY:
        if board.ply() % 2 == game.side and board.fullmove_number % every == 0:
            board.push_uci(_cheats_move(tuple(move.uci() for move in board.move_stack)))
            continue
        found = stand_in.play(board, chess.engine.Limit(depth=8), info=chess.engine.INFO_SCORE)
        if abs(found.info["score"].relative.score(mate_score=10_000)) > _RESIGNING_CP:
            break
        board.push(found.move)
    return replace(game, moves=tuple(move.uci() for move in board.move_stack))


def in_tens(sides: list[PlayedGame]) -> Iterator[list[PlayedGame]]:
    return (sides[end - WINDOW_GAMES : end] for end in range(WINDOW_GAMES, len(sides) + 1, WINDOW_GAMES))


@memory.cache
def _cheats_move(moves: tuple[str, ...]) -> str:
    """The cheat's engine keeps its hash table from other games, so that it does not repeat the judge's search."""
    limit = chess.engine.Limit(depth=CHEATS_DEPTH)
    return _stockfish("cheat").play(_board_after(moves), limit).move.uci()


@cache
def _stockfish(role: str) -> chess.engine.SimpleEngine:
    """Stockfish is driven through python-chess, so that none of our own code chooses a cheat's moves."""
    return chess.engine.SimpleEngine.popen_uci(shutil.which("stockfish") or "/usr/games/stockfish")


def _board_after(moves: tuple[str, ...]) -> chess.Board:
    board = chess.Board()
    for move in moves:
        board.push_uci(move)
    return board
