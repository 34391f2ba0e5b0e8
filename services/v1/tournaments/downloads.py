"""Tournaments: files for other programs."""

import asyncio
from functools import partial

from aiohttp import web
from msgspec.structs import replace

from games.errors import Refusal
from services.edge.calls import Call
from services.edge.streams import streaming
from services.v1.routing import Routes
from services.v1.tournaments.access import PATH, get_visible
from store.tasks import in_slices
from tournaments.pgn import board_pgn
from tournaments.reports.standings_csv import write_csv
from tournaments.reports.trf import write_trf
from tournaments.state import Tournament
from tournaments.systems.arena import Ranking
from tournaments.systems.crosstable import Standing

_GAMES_FOR_A_TOKEN = 50  # of the limit on exports
_MOST_TOKENS = 20
_ROWS_A_SLICE = 250

routes = Routes()


@routes("GET", f"{PATH}/pgn", token="optional", media_type="application/x-chess-pgn")
async def export_tournament_games(call: Call) -> web.StreamResponse:
    """Download all games as one PGN, by round and board. `Result` is the one that the standings count."""
    store, tournament = call.node.store, await get_visible(call)
    _charge(call, min(_MOST_TOKENS, 1 + tournament.board_count // _GAMES_FOR_A_TOKEN))
    content_type = "application/x-chess-pgn; charset=utf-8"
    async with streaming(call.request, content_type, _attachment(tournament, "pgn")) as stream:
        for paired in list(tournament.rounds):
            for board in (board for board in paired.boards if board.has_game):
                game = await store.games.find(tournament.game_id_of(board))
                await stream.write(board_pgn(tournament, board, game).encode())
    return stream.response


@routes("GET", f"{PATH}/trf", token="optional", media_type="text/plain", refuses=("not_allowed",))
async def export_trf(call: Call) -> web.StreamResponse:
    """Download FIDE's tournament report file, of a Swiss or a round robin."""
    tournament = await get_visible(call)
    if tournament.is_arena:
        raise Refusal("not_allowed", "An arena has no rounds, and so no TRF. Take standings.csv or the PGN.")
    _charge(call, 1)
    worked, regulations = await call.node.standings.with_table(tournament), tournament.regulations
    report = partial(
        write_trf,
        worked.table,
        worked.listed.page(0, len(worked.listed)),
        name=regulations.name,
        time_control=str(regulations.settings.time_control),
        started_at_ms=tournament.started_ms,
        finished_at_ms=tournament.finished_ms,
        tiebreaks=regulations.tiebreaks,
    )
    text = await call.node.standings.calculator.write(len(worked.listed), report)
    return web.Response(text=text, content_type="text/plain", headers=_attachment(tournament, "trf"))


@routes("GET", f"{PATH}/standings.csv", token="optional", media_type="text/csv")
async def export_standings(call: Call) -> web.StreamResponse:
    """Download the standings, for a spreadsheet."""
    tournament = await get_visible(call)
    _charge(call, 1)
    ranking = await call.node.standings.of(tournament)
    seats = [player.seat for player in tournament.participants]
    ranking, rows = ranking.copy() if isinstance(ranking, Ranking) else ranking, list[Standing]()
    for first in range(0, len(ranking), _ROWS_A_SLICE):
        rows += ranking.page(first, _ROWS_A_SLICE)
        await asyncio.sleep(0)
    rows_by_id = await in_slices(
        rows, lambda row: replace(row, player=seats[int(row.player)].id), _ROWS_A_SLICE
    )
    names = {seat.id: seat.name for seat in seats}
    text = await call.node.standings.calculator.write(len(rows), partial(write_csv, rows_by_id, names))
    return web.Response(text=text, content_type="text/csv", headers=_attachment(tournament, "csv"))


def _charge(call: Call, tokens: int) -> None:
    if not call.is_admin:
        call.node.limits.heavy_requests.take(call.viewer_id or call.address, tokens)


def _attachment(tournament: Tournament, extension: str) -> dict[str, str]:
    disposition = f'attachment; filename="tournament-{tournament.id}.{extension}"'
    return {"Content-Disposition": disposition, "Cache-Control": "no-store"}
