"""A guest signs in, and what they have done passes to their account.

The guest's record says whose it now is, and due work takes the other steps, each of which is safe to repeat.
"""

import asyncio
import contextlib
import time

import structlog

from games.errors import Refusal
from matchmaking.game_settings import require_format_3
from services.personal_data.erasure import delete_player
from services.personal_data.holding import NoStep, NotYet
from services.personal_data.holdings import HOLDINGS
from store.errors import Unavailable
from store.players.records import Player
from store.store import Store

MAX_MERGES = 100  # into one account, whose record names each
_PAUSE_MS = 100
_REQUEST_PATIENCE_S = 2.0

log = structlog.get_logger()


async def begin_merge(store: Store, guest: Player, account: Player) -> None:
    """The caller has proved that they are both. Raises Refusal."""
    require_format_3(store.formats, "Merges")
    if account.is_guest or account.kind == "bot":
        raise Refusal("account_required", "Send this with the token of a person's account.")
    if len(account.merged_guests) >= MAX_MERGES:
        raise Refusal("not_allowed", f"An account takes in at most {MAX_MERGES} guests.")
    if guest.kind == "bot":
        raise Refusal("not_allowed", "A bot's games cannot pass to a person.")
    for game_id in set(guest.live_games) & set(account.live_games):
        if (game := await store.games.find(game_id)) and game.outcome is None:
            raise Refusal("not_allowed", f"The guest is playing you, in game {game_id}. Finish that first.")
    if not await store.merges.begin(guest.id, account.id):
        raise no_such_guest()
    log.info("guest_merged", player_id=account.id, guest_id=guest.id)


async def has_begun(store: Store, guest_id: str, account_id: str) -> bool:
    """The guest is read first: the account names them before their record goes."""
    guest = await store.players.find(guest_id)
    if guest is not None:
        return guest.merged_into == account_id
    account = await store.players.find(account_id)
    return account is not None and guest_id in account.merged_guests


def no_such_guest() -> Refusal:
    return Refusal(
        "not_found", "`guest_token` is no guest's. They may be deleted, or part of another account."
    )


async def merge_for_a_while(store: Store, guest_id: str) -> None:
    """So that the answer to a request has all but a long history. The scorekeeper does the rest."""
    give_up_s = time.monotonic() + _REQUEST_PATIENCE_S
    with contextlib.suppress(Unavailable, TimeoutError):
        async with asyncio.timeout(2 * _REQUEST_PATIENCE_S):  # the archive may be slow
            while await merge_some(store, guest_id) is not None and time.monotonic() < give_up_s:  # noqa: ASYNC110
                await asyncio.sleep(_PAUSE_MS / 1000)


async def merge_some(store: Store, guest_id: str) -> int | None:
    """Returns when to go on, or None once the guest is gone."""
    guest = await store.players.find(guest_id)
    if guest is None or guest.merged_into is None:
        return None
    if account := await store.players.find(guest.merged_into):  # or else it is deleted, and so is this part
        await store.merges.note(account.id, guest.id)
        try:
            for holding in HOLDINGS:
                if not isinstance(holding.hand_over, NoStep):
                    await holding.hand_over(store, guest, account)
        except NotYet:
            return store.time.now_ms() + _PAUSE_MS
    await delete_player(store, guest)
    return None
