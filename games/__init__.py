"""One game as a state machine: (game, command, now) -> steps. Pure: no I/O, and no clock is read.

A game is the replay of its log. `decide` chooses the entries that a command adds, `log` applies them,
and `events` shows each to clients, so a live event and its replay come from the same code.
"""
