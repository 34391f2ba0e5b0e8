"""A game service's part in charging only thinking time: it measures its own delays, and has them credited.

Read `account` first. It holds all the rules, and explains them.

- `ledger` keeps the accounts, stores moves with their debts, and answers whether a flag may fall.
- `booking` stores the debts that no move carries.
- `arrivals` asks the kernel when input came and when output left, however late the process runs.
- `transports` has the two adapters that feed the accounts: one for a socket, and one for an HTTP request.
- `cut_off` sends players to another service when this one has lost Redis.
"""
