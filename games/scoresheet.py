"""What replaying a game's log has shown so far, kept so that no reader replays it again."""

from array import array
from functools import lru_cache
from typing import Generic, TypeVar

from clocks import Clock
from games.entries import Moved
from games.view_types import MoveView
from rules import Position
from rules.pgn import Movetext

State = TypeVar("State")

_move_view = lru_cache(maxsize=32_768)(MoveView)  # Games have most of their moves in common.


class Scoresheet(Generic[State]):
    """A game's moves, and the states from which a replay can go on. All states of one game share it.

    `games.log` fills the scoresheet, and checks it against the log at each use. The scoresheet only keeps
    the states, and never looks into one. The move of ply n is at index n - 1 in each list of moves.
    """

    __slots__ = ("bookmarks", "head", "keys", "left_ms", "moves", "movetext", "seq", "seqs", "undone_at_seq")

    def __init__(self) -> None:
        self.head: State | None = None  # the game after the last entry that has been read
        self.seq = 0  # the `seq` of that entry
        self.undone_at_seq = 0  # the `seq` of the last takeback. States before it had other moves.
        # Earlier states, each kept without its log and paired with that log's size in bytes.
        self.bookmarks: list[tuple[State, int]] = []
        self.moves: list[MoveView] = []
        self.seqs = array("I")
        self.left_ms = array("q")  # the mover's time after each move; empty in a game without a clock
        self.keys: list[bytes | None] = []
        self.movetext = Movetext()

    def add_move(
        self, entry: Moved, seq: int, before: Position, after: Position, clock: Clock | None
    ) -> None:
        """Writes down one move. `clock` is the game's clock after the move."""
        san = before.san(entry.move, after)
        left_ms = None if clock is None else max(0, clock.remaining_ms[before.turn])
        self.moves.append(_move_view(before.uci(entry.move), san))
        self.seqs.append(seq)
        self.keys.append(entry.key)
        self.movetext.add(before, san, left_ms)
        if left_ms is not None:
            self.left_ms.append(left_ms)

    def take_back(self, ply: int, seq: int) -> None:
        """Strikes out the moves after `ply`, which the entry numbered `seq` took back."""
        del self.moves[ply:], self.seqs[ply:], self.keys[ply:], self.left_ms[ply:]
        self.movetext.cut(ply)
        self.undone_at_seq = seq
