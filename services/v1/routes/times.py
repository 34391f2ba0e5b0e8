"""Time accounts."""

import asyncio

from games.entries import Setup
from games.log import entries_in
from games.time_account import TimeAccount, account_of, turn_times
from games.timesheet import Timesheet
from services.routing.calls import Call
from services.v1.routing import Routes

_ENTRIES_A_TURN = 250  # The work then yields to the event loop.

routes = Routes()


@routes("GET", "/v1/games/{game_id}/times", token="optional", for_moderators=True)
async def get_times(call: Call) -> TimeAccount:
    """Read where a game's time went: for each move what passed, what was charged, and what was given back.

    Time that was given back after a move shows in that move's row. When the game is over, each side's last
    `left_ms`, which may be in `last_turn`, is what their clock shows.
    """
    game = await call.game()
    call.node.limits.requests_by_address.take(call.address, 1 + game.seq // 100)
    sheet, rows = Timesheet(game.setup), []
    for number, entry in enumerate(entries_in(game.log, game.seq), 1):
        if not isinstance(entry, Setup):
            sheet.add(entry)
        if number % _ENTRIES_A_TURN == 0:
            await asyncio.sleep(0)
    for row in turn_times(game, sheet):
        rows.append(row)
        if row.ply % _ENTRIES_A_TURN == 0:
            await asyncio.sleep(0)
    return account_of(game, rows)
