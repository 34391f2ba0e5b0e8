"""The app's back end and its users: registering them, and their tokens. Each raises Refusal."""

import asyncio
from collections.abc import AsyncIterator, Mapping

from games.emails import NAMELESS
from games.errors import Refusal
from games.policy import DAY_MS
from games.rating_categories import RatingCategory
from games.ratings import GivenRating
from matchmaking import seeks
from matchmaking.game_settings import require_format_3
from services.actions.moderation import get_player
from services.personal_data.erasure import delete_player
from services.personal_data.export import export_player
from services.personal_data.lost import find_lost
from services.players.names import tidy_name
from services.players.tokens import MAX_ID_CHARACTERS, is_player_id, new_named_token, token_hash
from store.players.records import Player
from store.players.revocations import new_jwts_ms, next_second_ms
from store.store import Store

TOKEN_TTL_MS = 30 * DAY_MS


async def register_user(
    store: Store, player_id: str, name: str | None, ratings: Mapping[RatingCategory, GivenRating]
) -> Player:
    """Makes the player, or changes what is given."""
    if not is_player_id(player_id):
        raise Refusal("invalid_request", f"A player's id is 1 to {MAX_ID_CHARACTERS} printable characters.")
    name = None if name is None else tidy_name(name)
    if await store.players.find(player_id) is None:
        await store.players.register(player_id, name or NAMELESS, b"", expires=False)
    player = await store.players.find(player_id)
    if player is None or not await store.users.update(player, name, ratings):
        raise Refusal("unavailable", "This player is still being deleted. Send this again.", retry_after_s=1)
    return await get_player(store, player_id)


async def delete_user(store: Store, player_id: str) -> Player:
    if lost_player := await find_lost(store, player_id):
        await store.deletions.stand_in_for(lost_player)
    player = await get_player(store, player_id)
    await delete_player(store, player)
    return player


async def export_user(store: Store, player_id: str) -> AsyncIterator[bytes]:
    player = await find_lost(store, player_id) or await get_player(store, player_id)
    async for piece in export_player(store, player):
        yield piece


async def issue_token(store: Store, player_id: str, ttl_ms: int = TOKEN_TTL_MS) -> tuple[str, int]:
    """A further token, and when it expires."""
    require_format_3(store.formats, "Tokens from the admin")
    token, expires_ms = new_named_token(player_id), store.time.now_ms() + ttl_ms
    if not await store.users.add_token(player_id, token_hash(token), expires_ms):
        raise Refusal("not_found", f"There is no player {player_id[:80]!r}. Register them first.")
    return token, expires_ms


async def revoke_tokens(store: Store, player_id: str) -> Player:
    """Ends the player's tokens, connections and seek, and no game.

    A JWT's `iat` is in whole seconds. So the rest of this second is revoked too, and is waited out:
    a JWT that is issued after this returns is good.
    """
    require_format_3(store.formats, "Revocations of tokens")
    player = await get_player(store, player_id)
    now_ms = store.time.now_ms()
    await store.users.revoke_tokens(player_id, next_second_ms(now_ms))
    await seeks.cancel(store, player_id)
    await asyncio.sleep((new_jwts_ms(now_ms, player.early_iat_s) - store.time.now_ms()) / 1000)
    return player
