"""Mates in two and three with one solution: what a puzzle is, how it is proved, found and judged."""

from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from engine.exchange import immediate_gain
from engine.levels import Level
from engine.prover import mates_after_check, mating_moves, shortest_mate
from engine.record import Record
from engine.thinking import think
from engine.weights import PIECE_VALUES
from rules import STARTING_FEN, Position
from rules.board import Board
from rules.movegen import legal_moves

_LONGEST_MATE = 3

# A puzzle should look like a fight: many men, and a solver who would not simply win on material.
_FEWEST_MEN = 12
_MAX_LEAD_CP = 550
_MAX_HALFMOVE_CLOCK = 40
_EARLIEST_PLY = 20
_LATEST_PLY = 110
# A game is given up once it has been one-sided for this long.
_MAX_LOPSIDED_PLIES = 6

# The player of these games is sound enough to keep its pieces, and too short-sighted to see a mate coming.
_PLAYER = Level(0, "Sparring partner", 0, nodes=150, overlook_percent=0, misjudgement_cp=15, book_plies=8)


@dataclass(frozen=True, slots=True)
class Puzzle:
    fen: str
    solution: tuple[str, ...]  # in UCI: the solver's moves, with the best defence between them

    @property
    def mate_in(self) -> int:
        return (len(self.solution) + 1) // 2

    @property
    def diagram(self) -> str:
        """The men and the side to move. Puzzles with the same diagram are the same puzzle."""
        return " ".join(self.fen.split()[:2])

    def to_line(self) -> str:
        """Returns the stored form. It holds the solution, so the solver must not see it."""
        return f"{self.fen}\t{' '.join(self.solution)}"

    @classmethod
    def from_line(cls, line: str) -> Self:
        fen, _, moves = line.strip().partition("\t")
        solution = tuple(moves.split())
        if len(solution) % 2 == 0:
            raise ValueError(f"a puzzle is a FEN, a tab and an odd number of moves, not {line[:120]!r}")
        return cls(fen, solution)


class Reply(NamedTuple):
    uci: str
    san: str


@dataclass(frozen=True, slots=True)
class Verdict:
    status: Literal["wrong", "continue", "solved"]
    reply: Reply | None  # the defence to the solver's last move, while the puzzle goes on
    position: Position


def judge_attempt(puzzle: Puzzle, moves: list[str]) -> Verdict:
    """Judges the solver's own moves, as far as the first wrong one or the mate.

    Raises a RulesError for a move that is malformed or illegal.
    """
    position = Position.from_fen(puzzle.fen)
    reply = None
    for turn, text in enumerate(moves):
        move = position.parse_move(text)
        is_right = position.uci(move) == puzzle.solution[2 * turn]
        position = position.after(move)
        if not is_right or turn + 1 == puzzle.mate_in:
            return Verdict("solved" if is_right else "wrong", None, position)
        defence = position.parse_move(puzzle.solution[2 * turn + 1])
        after = position.after(defence)
        reply = Reply(position.uci(defence), position.san(defence, after))
        position = after
    return Verdict("continue", reply, position)


def prove_puzzle(position: Position) -> Puzzle | None:
    """Returns the puzzle in this position, if its shortest mate is in two or three and has one solution.

    One solution means that exactly one move mates in time, both now and after every longest defence.
    """
    distance = shortest_mate(position.board(), _LONGEST_MATE)
    solution = _only_solution(position, distance) if distance and distance > 1 else None
    return Puzzle(position.fen(), solution) if solution else None


def _only_solution(position: Position, distance: int) -> tuple[str, ...] | None:
    keys = mating_moves(position.board(), distance)
    if len(keys) != 1:
        return None
    key = position.uci(keys[0])
    if distance == 1:
        return (key,)
    defending = position.after(keys[0])
    lines = []
    for defence in _longest_defences(defending, distance - 1):
        rest = _only_solution(defending.after(defence), distance - 1)
        if rest is None:
            return None
        lines.append((key, defending.uci(defence), *rest))
    return lines[0]


def _longest_defences(position: Position, distance: int) -> list[int]:
    """Returns the defences that hold out for the whole distance. The one that takes most comes first."""
    board = position.board()
    defences = [
        move
        for move in legal_moves(board)
        if shortest_mate(position.after(move).board(), distance - 1) is None
    ]
    return sorted(defences, key=lambda move: (-immediate_gain(board, move), move))


def mint_puzzle(seed: int) -> Puzzle | None:
    """Plays one game, the same for the same seed, and returns its first puzzle, if it has one."""
    record = Record(STARTING_FEN)
    positions: list[Position] = []
    lopsided_plies = 0
    while len(positions) < _LATEST_PLY and lopsided_plies < _MAX_LOPSIDED_PLIES:
        board = record.position.board()
        if record.position.ending() or _men(board) < _FEWEST_MEN:
            break
        positions.append(record.position)
        if len(positions) > _EARLIEST_PLY and (puzzle := _latest_puzzle(positions)):
            return puzzle
        lopsided_plies = lopsided_plies + 1 if abs(_lead_cp(board)) > _MAX_LEAD_CP else 0
        record.play(think(record, _PLAYER, seed, lambda: False))
    return None


def _latest_puzzle(positions: list[Position]) -> Puzzle | None:
    """Returns a puzzle from the game's latest positions, or None.

    To save time, only a mate that starts with a check is looked for. If there is one, the turn before may
    hold a longer mate with a quiet first move.
    """
    if not mates_after_check(positions[-1].board(), _LONGEST_MATE):
        return None
    for position in (positions[-3], positions[-1]):
        puzzle = prove_puzzle(position) if _looks_like_a_fight(position.board()) else None
        if puzzle and not _is_mate_in_one_put_off(puzzle):
            return puzzle
    return None


def _is_mate_in_one_put_off(puzzle: Puzzle) -> bool:
    """Returns whether one piece makes every move of the mate, by taking whatever is thrown in its way."""
    line = puzzle.solution
    return all(line[ply][:4] == line[ply - 2][2:4] + line[ply - 1][2:4] for ply in range(2, len(line), 2))


def _looks_like_a_fight(board: Board) -> bool:
    return (
        _lead_cp(board) <= _MAX_LEAD_CP
        and board.halfmove_clock <= _MAX_HALFMOVE_CLOCK
        and not board.in_check()
    )


def _men(board: Board) -> int:
    return 64 - board.squares.count(0)


def _lead_cp(board: Board) -> int:
    return sum(PIECE_VALUES[piece & 7] * (1 if piece >> 3 == board.turn else -1) for piece in board.squares)
