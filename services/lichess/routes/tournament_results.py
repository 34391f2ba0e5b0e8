"""Arenas and Swiss tournaments: finding one, and reading its standings and games."""

from collections.abc import AsyncIterator
from functools import partial

import msgspec
from aiohttp import web

from runtime.tasks import in_slices
from services.lichess import tournament_shapes as shapes
from services.lichess.exports import Export, refuse_missing_details
from services.lichess.forms import BadField
from services.lichess.lines import NDJSON
from services.lichess.routing import Call, Routes
from services.lichess.shapes import Json, present
from services.lichess.usernames import player_id_for
from services.routing import tournament_exports as exports
from services.routing.tournament_calls import cards_listed, get_visible
from tournaments.card import Card, card_of
from tournaments.regulations import MAX_PLAYERS
from tournaments.state import Tournament

ARENA, SWISS = "/api/tournament/{tournament_id}", "/api/swiss/{tournament_id}"
_ROWS_A_PAGE = 10
_MOST_LOOKED_AT = 100  # the most tournaments that are looked at for one list

routes = Routes()


@routes("GET", "/api/tournament", token="optional")
async def list_arenas(call: Call) -> Json:
    stages: dict[str, list[Json]] = {"created": [], "started": [], "finished": []}
    # Open arenas are listed in a pass of their own, or a run of finished ones could hide them.
    for only_open in (True, False):
        async for card in _arenas(call, call.viewer_id, only_open=only_open):
            if only_open == (card.finished_ms is None):
                stages[shapes.stage_of(card)].append(shapes.arena_in_list(card, call.now_ms))
    return dict(stages)


@routes("GET", "/api/user/{username}/tournament/created", token="optional")
async def list_arenas_of_organiser(call: Call) -> web.Response:
    organiser_id = player_id_for(call.path("username"))
    most = call.form.count("nb", _MOST_LOOKED_AT, _MOST_LOOKED_AT)
    stages = _stages_asked_for(call)
    cards = [
        card
        async for card in _arenas(call, organiser_id, only_own=True)
        if card.organiser is not None
        and card.organiser.id == organiser_id
        and (card.regulations.settings.visibility == "public" or organiser_id == call.viewer_id)
        and shapes.stage_of(card) in stages
    ]
    cards.sort(key=lambda card: shapes.span_ms(card, call.now_ms)[0], reverse=True)
    lines = (_line(shapes.arena_in_list(card, call.now_ms)) for card in cards[:most])
    return web.Response(body=b"".join(lines), content_type=NDJSON)


@routes("GET", ARENA, token="optional")
async def get_arena(call: Call) -> Json:
    return await shown_arena(call, await get_visible(call, invites=True))


@routes("GET", SWISS, token="optional")
async def get_swiss(call: Call) -> Json:
    return shapes.swiss(card_of(await get_visible(call, invites=True), call.now_ms), call.viewer, call.now_ms)


@routes("GET", f"{ARENA}/results", token="optional")
@routes("GET", f"{SWISS}/results", token="optional")
async def export_results(call: Call) -> web.Response:
    tournament, with_sheet = await get_visible(call), call.form.flag("sheet")
    most = call.form.count("nb", MAX_PLAYERS, MAX_PLAYERS)
    _, rows = await exports.standings_of(call, tournament)
    lines = await in_slices(
        rows[:most], lambda row: _line(shapes.result(tournament, row, with_sheet=with_sheet)), _ROWS_A_PAGE
    )
    return web.Response(body=b"".join(lines), content_type=NDJSON)


@routes("GET", f"{ARENA}/games", token="optional")
async def export_arena_games(call: Call) -> web.StreamResponse:
    return await _export_games(call, newest_first=True)


@routes("GET", f"{SWISS}/games", token="optional")
async def export_swiss_games(call: Call) -> web.StreamResponse:
    return await _export_games(call, newest_first=False)


@routes("GET", "/swiss/{tournament_id}.trf", token="optional")
async def export_trf(call: Call) -> web.Response:
    text = await exports.trf_of(call, await get_visible(call))
    return web.Response(text=text, content_type="text/plain")


async def shown_arena(call: Call, tournament: Tournament) -> Json:
    page = max(1, call.form.count("page", 1, MAX_PLAYERS))
    table, player = await call.node.standings.of(tournament), tournament.by_id.get(call.viewer_id or "")
    rows, own = table.players.page((page - 1) * _ROWS_A_PAGE, _ROWS_A_PAGE), player and table.row_of(player)
    shown = partial(shapes.arena_standing, tournament)
    has_podium = tournament.status == "finished" and not tournament.has_teams
    return shapes.arena(card_of(tournament, call.now_ms), call.viewer, call.now_ms) | present(
        standing={"page": page, "players": list(map(shown, rows))},
        podium=list(map(shown, table.podium)) if has_podium else None,
        me=shapes.own_entry(tournament, player, own.rank) if player and own else None,
    )


async def _export_games(call: Call, *, newest_first: bool) -> web.StreamResponse:
    tournament, username = await get_visible(call), call.form.text("player")
    refuse_missing_details(call.form)
    export, player_id = Export(call), username and player_id_for(username)
    games = exports.games_of(call, tournament, newest_first=newest_first, player_id=player_id)
    return await export.stream(game async for _, game in games if game is not None)


def _stages_asked_for(call: Call) -> set[str]:
    """`status` may be given several times."""
    stages = {str(number): stage for stage, number in shapes.STATUS_IDS.items()}
    asked = set(filter(None, call.request.query.getall("status", ())))
    if not asked <= stages.keys():
        raise BadField("status", f"must be one of {', '.join(stages)}")
    return {stages[status] for status in asked or stages}


async def _arenas(
    call: Call, player_id: str | None, *, only_own: bool = False, only_open: bool = False
) -> AsyncIterator[Card]:
    """Yields the arenas that the caller is shown, among the newest public tournaments and this player's."""
    looked_at = 0
    async for _, card in cards_listed(call, player_id, None, only_own=only_own, only_open=only_open):
        if card is not None and card.regulations.system == "arena":
            yield card
        if (looked_at := looked_at + 1) == _MOST_LOOKED_AT:
            return


def _line(fields: Json) -> bytes:
    return msgspec.json.encode(fields) + b"\n"
