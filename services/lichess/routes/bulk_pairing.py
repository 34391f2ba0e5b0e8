"""Bulk pairing. An organiser shows each player's consent by holding their token."""

from collections.abc import AsyncIterator

from aiohttp import web

from clocks import Pair
from clocks.time_control import DAY_MS
from games.errors import Refusal
from games.game import Game
from matchmaking import bulks
from matchmaking.game_settings import chance_for
from matchmaking.start import game_id_from
from services.lichess import shapes
from services.lichess.exports import Export, refuse_missing_details
from services.lichess.forms import BadField, Form
from services.lichess.game_settings import settings_of
from services.lichess.routing import OK, Call, Routes
from services.lichess.shapes import Json
from services.lichess.usernames import user_id_of
from store.lobby.bulks import Bulk
from store.players.records import Player

MAX_DAYS_AHEAD = 7
_RULES = ("noAbort",)  # This rule holds in every arranged game.
_DEFAULT_MESSAGE = "Your game with {opponent} is ready: {game}."  # It says no more than `gameStart` does.

routes = Routes()


@routes("POST", "/api/bulk-pairing")
async def create_bulk(call: Call) -> Json:
    node, form = call.node, call.form
    chance = chance_for(call.player, "bulk", call.idempotency_key)
    settings = settings_of(form, house_rules=node.settings.house_rules, chance=chance, rules=_RULES)
    node.store.formats.require_for(settings)
    if settings.time_control is None:
        raise BadField("clock.limit", "or `days` is required")
    if form.text("message") != _DEFAULT_MESSAGE:
        form.forbid("message")
    pair_at_ms, start_clocks_at_ms = (_instant(call, name) for name in ("pairAt", "startClocksAt"))
    tokens = _token_pairs(form)
    node.load.require_capacity()
    players = await _players_by_token(call, tokens)
    pairs = tuple((players[white].id, players[black].id) for white, black in tokens)
    bulk = Bulk(
        id=game_id_from(chance),
        organiser_id=call.player_id,
        settings=settings,
        seed=chance.randbytes(16),
        size=len(pairs),
        pairs=pairs,
        scheduled_ms=call.now_ms,
        pair_at_ms=max(pair_at_ms or 0, call.now_ms),
        start_clocks_at_ms=start_clocks_at_ms,
    )
    bulk = await call.actions.bulk_pairing.schedule(
        bulk,
        call.player,
        list(players.values()),
        lambda: node.limits.bulk_games.take(call.address, len(pairs)),
    )
    return await _shape(call, await call.actions.bulk_pairing.pair_if_due(call.player_id, bulk.id) or bulk)


@routes("GET", "/api/bulk-pairing")
async def list_bulks(call: Call) -> list[Json]:
    """Lists the caller's bulk pairings whose games have yet to start."""
    call.node.limits.requests_by_player.take(call.player_id, 10)
    found = await call.node.store.bulks.of_organiser(call.player_id)
    return [await _shape(call, bulk) for bulk in found if bulk.pairs]


@routes("GET", "/api/bulk-pairing/{bulk_id}")
async def show_bulk(call: Call) -> Json:
    return await _shape(call, await _my_bulk(call))


@routes("DELETE", "/api/bulk-pairing/{bulk_id}")
async def cancel_bulk(call: Call) -> Json:
    await call.actions.bulk_pairing.cancel(await _my_bulk(call))
    return OK


@routes("GET", "/api/bulk-pairing/{bulk_id}/games")
async def export_bulk(call: Call) -> web.StreamResponse:
    refuse_missing_details(call.form)
    games = _games_of(call, await _my_bulk(call))
    return await Export(call).stream(
        game async for game in games if await call.node.privacy.may_see(game, call.player_id)
    )


def _instant(call: Call, name: str) -> int | None:
    at_ms = call.form.instant_ms(name)
    if at_ms is not None and at_ms > call.now_ms + MAX_DAYS_AHEAD * DAY_MS:
        raise BadField(name, f"must be at most {MAX_DAYS_AHEAD} days ahead, in Unix milliseconds")
    return at_ms


def _token_pairs(form: Form) -> list[Pair[str]]:
    games = [game.split(":") for game in "".join((form.text("players") or "").split()).split(",") if game]
    if not 1 <= len(games) <= bulks.MAX_GAMES or any(len(game) != 2 for game in games):
        raise BadField("players", f"must be 1 to {bulks.MAX_GAMES} of `TOKEN:TOKEN`, with commas between")
    return [(white, black) for white, black in games]


async def _players_by_token(call: Call, pairs: list[Pair[str]]) -> dict[str, Player]:
    call.node.limits.requests_by_address.take(call.address, 2 * len(pairs))
    players: dict[str, Player] = {}
    for number, pair in enumerate(pairs, 1):
        for color, token in zip(("White", "Black"), pair, strict=True):
            try:
                players[token] = (await call.node.auth.identify(token)).require_record()
            except Refusal as refusal:
                complaint = f"has a token that cannot play, {color}'s in game {number}: {refusal.code}"
                raise BadField("players", complaint) from None
    return players


async def _my_bulk(call: Call) -> Bulk:
    bulk = await call.node.store.bulks.find(call.player_id, call.path("bulk_id"))
    if bulk is None:
        raise Refusal("not_found", f"You have no bulk pairing {call.path('bulk_id')[:20]!r}.")
    call.node.limits.requests_by_player.take(call.player_id, bulk.size // 2)
    return bulk


async def _games_of(call: Call, bulk: Bulk) -> AsyncIterator[Game]:
    for game_id in bulks.game_ids_of(bulk) if bulk.paired_ms is not None else ():
        if game := await call.node.store.games.find(game_id):
            yield game


async def _shape(call: Call, bulk: Bulk) -> Json:
    if bulk.pairs:
        games = [
            {"id": game_id, "white": user_id_of(white), "black": user_id_of(black)}
            for game_id, (white, black) in zip(bulks.game_ids_of(bulk), bulk.pairs, strict=True)
        ]
    else:
        games = [
            {
                "id": game.id,
                "white": shapes.seat_id(game.setup.seats[0]),
                "black": shapes.seat_id(game.setup.seats[1]),
            }
            async for game in _games_of(call, bulk)
        ]
    control, days = bulk.settings.time_control, shapes.days_of(bulk.settings)
    assert control is not None
    return {
        "id": bulk.id,
        "games": games,
        "variant": shapes.variant_key(bulk.settings),
        "clock": {"limit": control.initial_ms // 1000, "increment": control.increment_ms // 1000},
        "rated": bulk.settings.rated,
        "scheduledAt": bulk.scheduled_ms,
        "pairAt": bulk.pair_at_ms,
        "pairedAt": bulk.paired_ms,
        "startClocksAt": bulks.clocks_start_ms(bulk),
    } | shapes.present(correspondence=days and {"daysPerTurn": days})
