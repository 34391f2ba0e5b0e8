"""Challenges."""

from typing import Annotated

from msgspec import Meta, Struct

from games.view_types import Instant, SeatView
from games.views import seat_view
from matchmaking.start import unkeyed_game_id
from services.players.lookup import no_player
from services.routing.calls import Call
from services.v1 import wire
from services.v1.routes.rooms import SettingsView, admit_new_game, settings_view
from services.v1.routing import Routes
from store.app_events.types.challenges import DeclineReason
from store.lobby.challenges import Challenge, Status

routes = Routes()


class ChallengeRequest(wire.SettingsRequest, kw_only=True):
    """`opponent` is a player's id, or a named player's name. `color` is the challenger's."""

    opponent: Annotated[str, Meta(min_length=1, max_length=255, examples=["mybot"])]


class DeclineRequest(wire.Request):
    """`rated`, `casual` and `standard` name what the player would accept."""

    reason: DeclineReason = "generic"


class ChallengeView(Struct):
    """Once accepted, it has a `game_id`, which is its own id. `settings.color` is the challenger's.

    A seat is null only in an open challenge of the Lichess API, until somebody takes it.
    """

    id: str
    status: Status
    challenger: SeatView | None
    opponent: SeatView | None
    settings: SettingsView
    created_at: Instant
    expires_at: Instant
    decline_reason: DeclineReason | None
    game_id: str | None


class ChallengeList(Struct):
    challenges: list[ChallengeView]


def challenge_view(challenge: Challenge) -> ChallengeView:
    return ChallengeView(
        challenge.id,
        challenge.status,
        seat_view(challenge.challenger) if challenge.challenger else None,
        seat_view(challenge.opponent) if challenge.opponent else None,
        settings_view(challenge.settings, None if challenge.side_by_lot else challenge.challenger_side),
        challenge.created_ms,
        challenge.expires_ms,
        challenge.decline_reason,
        challenge.id if challenge.status == "accepted" else None,
    )


@routes(
    "POST",
    "/v1/challenges",
    status=201,
    takes_idempotency_key=True,
    refuses=("not_found", "not_allowed", "invalid_fen"),
)
async def create_challenge(call: Call, body: ChallengeRequest) -> ChallengeView:
    """Challenge a player or a bot. Unanswered, a challenge lasts a day."""
    store = call.node.store
    settings, chance = admit_new_game(call, body, "challenge")
    opponent = await call.player_called(body.opponent)
    if opponent.banned:
        raise no_player(body.opponent)
    call.node.new_games.charge_for_challenge(call.player_id, opponent)
    side, game_id = wire.side_named(body.color), unkeyed_game_id(store.database, call.idempotency_key)
    created = await call.actions.challenging.create(
        call.player, opponent, settings, side, chance, game_id=game_id
    )
    return challenge_view(created)


@routes("GET", "/v1/challenges")
async def list_challenges(call: Call) -> ChallengeList:
    """List your pending challenges, sent and received, newest first."""
    return ChallengeList(list(map(challenge_view, await call.node.store.challenges.pending(call.player_id))))


@routes("GET", "/v1/challenges/{challenge_id}", token="player_or_admin")
async def get_challenge(call: Call, query: wire.Waiting) -> ChallengeView:
    """Read a challenge of yours, or wait until it is answered. The admin reads any, and is never kept waiting."""
    challenge = await call.actions.challenging.find(
        call.path("challenge_id"), None if call.is_admin else call.player_id
    )
    if query.wait and not call.is_admin:
        with call.node.connected(call.player_id, call.address):
            challenge = await call.node.seeking.await_answer(challenge, query.wait)
    return challenge_view(challenge)


@routes("DELETE", "/v1/challenges/{challenge_id}", refuses=("not_allowed",))
async def cancel_challenge(call: Call) -> ChallengeView:
    """Withdraw your challenge, before it is answered."""
    return challenge_view(await call.actions.challenging.cancel(call.path("challenge_id"), call.player_id))


@routes("POST", "/v1/challenges/{challenge_id}/accept", refuses=("not_allowed",))
async def accept_challenge(call: Call) -> ChallengeView:
    """Accept a challenge, which starts its game."""
    call.node.new_games.charge(call.player_id, is_answer=True)
    return challenge_view(await call.actions.challenging.accept(call.path("challenge_id"), call.player))


@routes("POST", "/v1/challenges/{challenge_id}/decline", refuses=("not_allowed",))
async def decline_challenge(call: Call, body: DeclineRequest) -> ChallengeView:
    """Decline a challenge."""
    return challenge_view(
        await call.actions.challenging.decline(call.path("challenge_id"), call.player_id, body.reason)
    )
