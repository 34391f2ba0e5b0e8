"""Players."""

from typing import Annotated

from msgspec import Meta

from games.errors import Refusal
from services.personal_data import merging
from services.players import tokens
from services.routing.calls import Call
from services.v1 import wire
from services.v1.routing import Routes
from store.players.records import Player

routes = Routes()


class MergeRequest(wire.Request):
    guest_token: Annotated[str, Meta(max_length=8_192, examples=["arb_" + "0123456789abcdef" * 3])]


@routes("POST", "/v1/me/merge", refuses=("not_found", "not_allowed", "account_required"))
async def merge_guest(call: Call, body: MergeRequest) -> wire.PlayerView:
    """Take over a guest's games, career, puzzles and blocks, and their ratings where you have none.

    The guest's token ends. A long history goes on moving after the answer. Sending it again is safe.
    """
    store, token = call.node.store, body.guest_token.strip()
    guest_id = tokens.player_id_of(token) if tokens.is_guest_token(token) else None
    if guest_id is None:
        raise Refusal(
            "invalid_field", "`guest_token` must be a token that POST /v1/players gave.", field="guest_token"
        )
    call.node.limits.heavy_requests.take(call.player_id, 5)
    if not await call.actions.merging.has_begun(guest_id, call.player_id):
        try:
            await call.actions.merging.begin_merge(await _guest_of(call, token), call.player)
        except Refusal:
            # A copy of this request may have begun the merge meanwhile.
            if not await call.actions.merging.has_begun(guest_id, call.player_id):
                raise
    await call.actions.merging.merge_for_a_while(guest_id)
    return wire.player_view(await store.players.find(call.player_id) or call.player)


async def _guest_of(call: Call, token: str) -> Player:
    """Never raises a 401 or `banned`, since a client would take those to be about its own token."""
    try:
        return (await call.node.auth.identify(token)).require_record()
    except Refusal as refusal:
        if refusal.code == "banned":
            raise Refusal("guest_banned", "That guest is banned.") from None
        raise merging.no_such_guest() from None
