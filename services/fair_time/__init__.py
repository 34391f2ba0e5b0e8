"""A game service's part in charging only thinking time: it measures its own delays, and has them credited.

A player is charged from when the server sent them the opponent's move until their own reached its machine.

- `arrivals` finds when a move reached the machine, however late the process read it.
- `deliveries` measures how late a player was told of their turn, and `told_turns` remembers that they were.
- `ledger` holds each such wait as a debt, until the game's log has it as a credit.
- `moves` stores a move together with its player's waits, and holds back a flag until all of that is stored.
- `resends` gives a player time to send a move again after a 503.
- `cut_off` sends players to another service when this one has lost Redis.
"""
