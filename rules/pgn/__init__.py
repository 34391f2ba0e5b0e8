"""Portable Game Notation, in and out."""

from rules.pgn.writer import write_game

__all__ = ["write_game"]
