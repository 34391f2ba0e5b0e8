"""Banning a player, from everything or from chat. Each step is safe to repeat."""

import asyncio

import structlog

from games.errors import Refusal
from matchmaking.game_settings import require_format_3
from matchmaking.withdrawals import withdraw_invitations
from services.personal_data.games import leave_all_games
from services.players.names import optional_text
from services.players.tokens import MAX_ID_CHARACTERS, is_player_id
from store.app_events.types.safety import BanScope
from store.players.bans import Ban
from store.store import Store

MAX_REASON_CHARACTERS = 500
LATEST_END_MS = 32_503_680_000_000  # the year 3000
_RESIGN_PATIENCE_S = 15

log = structlog.get_logger()


async def set_ban(
    store: Store,
    player_id: str,
    scope: BanScope = "all",
    reason: str | None = None,
    until_ms: int | None = None,
) -> Ban:
    """It replaces any earlier ban, and needs no account. Raises Refusal."""
    now_ms = store.time.now_ms()
    if not is_player_id(player_id):
        raise Refusal("invalid_request", f"A player's id is 1 to {MAX_ID_CHARACTERS} printable characters.")
    if until_ms is not None and not now_ms < until_ms <= LATEST_END_MS:
        raise Refusal(
            "invalid_request", f"`until` must be a time to come, in Unix milliseconds. It is now {now_ms}."
        )
    if scope == "chat":
        require_format_3(store.formats, "Bans from chat")
    ban = Ban(player_id, scope, optional_text(reason, "reason", MAX_REASON_CHARACTERS), until_ms)
    await store.players.ban(ban)
    try:
        await asyncio.wait_for(_enforce(store, player_id, ban), _RESIGN_PATIENCE_S)
    except TimeoutError:
        raise Refusal(
            "unavailable",
            f"{player_id} is banned, but a game of theirs waits for a game service to rule on its clock:"
            " it is resigned once the server runs",
        ) from None
    return await store.bans.find(player_id) or ban


async def lift_ban(store: Store, player_id: str) -> bool:
    """False if there was none."""
    return await store.players.unban(player_id)


async def list_bans(store: Store, after_id: str | None, count: int) -> list[Ban]:
    """In the order of their ids, with those that an older release made."""
    adopting = store.tasks.spawn(store.bans.adopt_flags(for_good=store.formats.writable >= 3))
    await asyncio.shield(adopting)  # a caller who gives up does not have it start again
    return await store.bans.page(after_id, count)


async def follow_up_ban(store: Store, player_id: str) -> int | None:
    """The due work of each change to a ban, so the server logs a command's too. Returns when the ban ends."""
    ban = await store.bans.find(player_id)
    if ban is not None and ban.has_ended(store.time.now_ms()):
        await store.bans.lift(player_id, only_if_ended=True)  # which files this work again
        return None
    await _enforce(store, player_id, ban)
    if ban is None:
        log.info("player_unbanned", player_id=player_id)
        return None
    log.info("player_banned", player_id=player_id, scope=ban.scope, reason=ban.reason, until_ms=ban.until_ms)
    return ban.until_ms


async def _enforce(store: Store, player_id: str, ban: Ban | None) -> None:
    if ban is not None and ban.scope == "all":
        await withdraw_invitations(store, player_id)
        await leave_all_games(store, player_id)
    elif player := await store.players.find(player_id):
        await store.players.rank(player)
