"""Tokens, accounts, and who is online."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

import msgspec
from aiohttp import web
from msgspec.structs import replace

from games.errors import Refusal
from games.policy import policy_of
from services.lichess import shapes
from services.lichess.event_stream import stream_events
from services.lichess.lines import NDJSON
from services.lichess.routing import OK, Call, Routes
from services.lichess.shapes import Json
from services.lichess.usernames import find_by_username, user_id_of, username_of
from store.players.records import Player

SCOPES = "bot:play,board:play,challenge:read,challenge:write"  # Every token has them all.
MAX_NAMES = 100
MAX_BOTS_LISTED = 512
MAX_GAMES_LISTED = 50
_READS_AT_ONCE = 16

T = TypeVar("T")

routes = Routes()
routes("GET", "/api/stream/event")(stream_events)


async def find_user(call: Call, username: str) -> Player:
    player = await find_by_username(call, username)
    if player is None or player.banned:
        raise Refusal("not_found", f"There is no user {username[:40]!r}.")
    return player


@routes("POST", "/api/token/test", token="ignored")
async def check_tokens(call: Call) -> Json:
    tokens = _listed(call.body.decode(errors="replace"), "tokens")
    call.node.limits.requests_by_address.take(call.address, len(tokens))
    return {token: await _token_details(call, token) for token in tokens}


@routes("GET", "/api/account")
async def get_account(call: Call) -> Json:
    return shapes.user(call.player, call.origin)


@routes("POST", "/api/bot/account/upgrade")
async def become_a_bot(call: Call) -> Json:
    store, player = call.node.store, call.player
    if player.kind != "bot":
        # The seek is cancelled, since it was placed as a human's and would be paired with humans.
        if await call.actions.seeks.cancel(player.id) or await store.histories.has_played(player.id):
            raise Refusal("not_allowed", "An account that has played cannot become a bot. Use a new one.")
        await store.players.mark_as_bot(player.id)
    return OK


@routes("GET", "/api/account/playing")
async def list_ongoing_games(call: Call) -> Json:
    count = call.form.count("nb", 9, MAX_GAMES_LISTED)
    games = [
        game
        for game in await call.node.play.active_games(call.player)
        if not policy_of(game.setup).on_one_device
    ]
    games.sort(key=lambda game: game.seat_to_move.id != call.player_id)
    playing = []
    for game in games[:count]:
        playing.append(shapes.my_game(game, call.player_id, call.now_ms))
        await asyncio.sleep(0)  # Yielding lets waiting moves go first.
    return {"nowPlaying": playing, "nbMyTurn": sum(game.seat_to_move.id == call.player_id for game in games)}


@routes("GET", "/api/user/{username}")
async def get_user(call: Call) -> Json:
    return shapes.user(await find_user(call, call.path("username")), call.origin)


@routes("GET", "/api/users/status")
async def get_statuses(call: Call) -> list[Json]:
    usernames = _listed(call.form.text("ids") or "", "users")
    call.node.limits.requests_by_player.take(call.player_id, len(usernames))
    players = await _read_each(call, partial(find_by_username, call), usernames)
    return [await _status(call, player) for player in players if player and not player.banned]


@routes("GET", "/api/bot/online", token="if_good")
async def list_online_bots(call: Call) -> web.Response:
    store, count = call.node.store, call.form.count("nb", 100, MAX_BOTS_LISTED)
    call.node.limits.requests_by_address.take(call.address, 20)
    listed = await store.named_players.listed_bots(MAX_BOTS_LISTED)
    whereabouts = await _read_each(call, store.presence.find, listed)
    online = [bot_id for bot_id, found in zip(listed, whereabouts, strict=True) if found.terms]
    bots = await _read_each(call, store.players.find, online)
    shown = [bot for bot in bots if bot is not None and call.node.privacy.lists(bot, call.viewer)]
    lines = (msgspec.json.encode(shapes.user(bot)) + b"\n" for bot in shown[:count])
    return web.Response(body=b"".join(lines), content_type=NDJSON)


@routes("GET", "/__ping", token="ignored")
async def ping(call: Call) -> Json:
    return OK


async def _read_each(call: Call, read: Callable[[str], Awaitable[T]], player_ids: Sequence[str]) -> list[T]:
    """Calls `read` for each id, a few at a time, and charges that to the caller's share of the loop."""
    pacer = call.node.store.pacer
    share, found = pacer.current, list[T]()

    for first in range(0, len(player_ids), _READS_AT_ONCE):
        some = player_ids[first : first + _READS_AT_ONCE]
        found += await asyncio.gather(*(pacer.run(read(player_id), share) for player_id in some))
    return found


def _listed(text: str, what: str) -> list[str]:
    words = list(dict.fromkeys(word.strip() for word in text.split(",") if word.strip()))
    if len(words) > MAX_NAMES:
        raise Refusal("invalid_request", f"Ask about at most {MAX_NAMES} {what} at once.")
    return words


async def _token_details(call: Call, token: str) -> Json | None:
    try:
        identity = await call.node.auth.identify(token)
    except Refusal:
        return None
    return {"userId": user_id_of(identity.player.id), "scopes": SCOPES, "expires": identity.expires_ms}


async def _status(call: Call, player: Player) -> Json:
    store = call.node.store
    live_games = tuple(await store.histories.live(player.id))
    games = await call.node.play.active_games(replace(player, live_games=live_games))
    # An unlisted game's id lets anybody watch it, so only its players are told that id.
    listed = [
        game
        for game in games
        if game.find_side(call.player_id) is not None
        or await call.node.privacy.is_listed(game, call.player_id)
    ]
    return shapes.present(
        playingId=listed[0].id if listed and call.form.flag("withGameIds") else None,
        id=user_id_of(player.id),
        name=username_of(player.id, player.name),
        title="BOT" if player.kind == "bot" else None,
        online=bool((await store.presence.find(player.id)).terms) or None,
        playing=any([await call.node.privacy.may_see(game, call.viewer_id) for game in games]) or None,
    )
