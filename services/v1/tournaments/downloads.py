"""Tournaments: files for other programs."""

from functools import partial

from aiohttp import web

from runtime.tasks import in_slices
from services.routing import tournament_exports as exports
from services.routing.calls import Call
from services.routing.streams import streaming
from services.routing.tournament_calls import get_visible
from services.v1.routing import Routes
from services.v1.tournaments.access import PATH
from services.v1.tournaments.teams import teams_of
from tournaments.pgn import board_pgn
from tournaments.reports.standings_csv import write_players_csv, write_teams_csv
from tournaments.standing_views import standing_view
from tournaments.state import Tournament

_ROWS_A_SLICE = 100

routes = Routes()


@routes("GET", f"{PATH}/pgn", token="optional", media_type="application/x-chess-pgn")
async def export_tournament_games(call: Call) -> web.StreamResponse:
    """Download all games as one PGN, by round and board. `Result` is the one that the standings count."""
    tournament = await get_visible(call)
    games = exports.games_of(call, tournament)
    content_type = "application/x-chess-pgn; charset=utf-8"
    async with streaming(call.request, content_type, _attachment(tournament, "pgn")) as stream:
        async for board, game in games:
            await stream.write(board_pgn(tournament, board, game and await call.as_listed(game)).encode())
    return stream.response


@routes("GET", f"{PATH}/trf", token="optional", media_type="text/plain", refuses=("not_allowed",))
async def export_trf(call: Call) -> web.StreamResponse:
    """Download FIDE's tournament report file, of a Swiss or a round robin."""
    tournament = await get_visible(call)
    text = await exports.trf_of(call, tournament)
    return web.Response(text=text, content_type="text/plain", headers=_attachment(tournament, "trf"))


@routes("GET", f"{PATH}/standings.csv", token="optional", media_type="text/csv")
async def export_standings(call: Call) -> web.StreamResponse:
    """Download the standings, for a spreadsheet."""
    tournament = await get_visible(call)
    table, rows = await exports.standings_of(call, tournament)
    views = await in_slices(rows, partial(standing_view, tournament, table), _ROWS_A_SLICE)
    report = partial(write_players_csv, views, has_teams=tournament.has_teams)
    text = await call.node.standings.calculator.write(len(rows), report)
    return web.Response(text=text, content_type="text/csv", headers=_attachment(tournament, "csv"))


@routes("GET", f"{PATH}/teams.csv", token="optional", media_type="text/csv", refuses=("not_allowed",))
async def export_teams(call: Call) -> web.StreamResponse:
    """Download a team event's standings, for a spreadsheet."""
    tournament = await get_visible(call)
    exports.charge(call)
    text = write_teams_csv((await teams_of(call, tournament)).teams)
    return web.Response(text=text, content_type="text/csv", headers=_attachment(tournament, "teams.csv"))


def _attachment(tournament: Tournament, extension: str) -> dict[str, str]:
    disposition = f'attachment; filename="tournament-{tournament.id}.{extension}"'
    return {"Content-Disposition": disposition, "Cache-Control": "no-store"}
