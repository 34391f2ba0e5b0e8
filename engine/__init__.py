"""The computer player: search, evaluation, levels, the mate prover, puzzles and UCI. It needs `rules` only.

Callers use `levels`, `player`, `puzzles`, `external` and `uci`. The rest is the engine's inside.
"""
