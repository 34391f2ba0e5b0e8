"""The operator's word in a game: its result, and extra time. Each raises Refusal.

Their events follow from the game's log. `now_ms` is when the request arrived.
"""

import asyncio

from games import commands
from games.entries import Ruling
from games.game import Game
from games.rulings import NotSettled
from matchmaking.game_settings import require_format, require_format_3
from services.actions.play import key_digest
from services.players.names import tidy_text
from store.app_events.types.games import RuledResult
from store.players.standings import LEDGER_FORMAT
from store.store import Store

MAX_NOTE_CHARACTERS = 500
_WINNERS = {"1-0": 0, "0-1": 1}
_SETTLING_WAITS_S = (0.05, 0.1, 0.2, 0.4, 0.8, 1.6)


async def rule_on_game(
    store: Store, game_id: str, result: RuledResult, note: str, idempotency_key: str | None, now_ms: int
) -> Game:
    """Ends a live game, or corrects a finished one. A result that stands already changes nothing."""
    require_format_3(store.formats, "Rulings")
    await _require_replays(store, game_id)
    note = tidy_text(note, "note", MAX_NOTE_CHARACTERS) if note.strip() else ""
    ruling = Ruling(result == "void", note, key_digest("\0ruling", idempotency_key))
    command = commands.Rule(_WINNERS.get(result), ruling)
    for wait_s in _SETTLING_WAITS_S:
        try:
            return (await store.games.commit(game_id, command, now_ms))[0]
        except NotSettled:  # the game has only just ended
            await asyncio.sleep(wait_s)
    return (await store.games.commit(game_id, command, now_ms))[0]


async def add_time(
    store: Store, game_id: str, side: int, add_ms: int, idempotency_key: str | None, now_ms: int
) -> Game:
    """Only with a key can a repeat be told from a second gift."""
    require_format_3(store.formats, "Gifts of time")
    command = commands.AddTime(side, add_ms, key_digest("\0time", idempotency_key))
    return (await store.games.commit(game_id, command, now_ms))[0]


async def _require_replays(store: Store, game_id: str) -> None:
    """A scorekeeper of an older release might take up the correction, and would get the ratings wrong."""
    game = await store.games.get(game_id)
    if game.outcome is not None and game.setup.settings.rated:
        require_format(LEDGER_FORMAT, store.formats, "Corrections of rated games")
