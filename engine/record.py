"""A game so far, as the engine needs it: where it began, what was played, and which positions occurred."""

from collections.abc import Iterable

from rules import Position


class Record:
    def __init__(self, fen: str, moves: Iterable[str] = (), *, chess960: bool = False) -> None:
        """Raises a RulesError for a bad FEN or move."""
        self.position = Position.from_fen(fen, chess960)
        self.initial_fen = self.position.fen()
        self.moves: list[str] = []
        self.earlier_keys: list[int] = []
        for text in moves:
            self.play(self.position.parse_move(text))

    def play(self, move: int) -> None:
        self.moves.append(self.position.uci(move))
        self.earlier_keys.append(self.position.board().key)
        self.position = self.position.after(move)
