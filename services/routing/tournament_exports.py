"""Exports of a whole tournament, for either API. Each is charged to the caller's limit on exports."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from functools import partial

from msgspec.structs import replace

from games.errors import Refusal
from games.game import Game
from services.routing.calls import Call
from tournaments.pairing.crosstable import Standing
from tournaments.parts import Board
from tournaments.reports.trf import write_trf
from tournaments.state import Tournament
from tournaments.systems import has_rounds
from tournaments.table import Table

_GAMES_FOR_A_TOKEN = 50
_MOST_TOKENS = 20
_ROWS_A_SLICE = 250


def games_of(
    call: Call, tournament: Tournament, *, newest_first: bool = False, player_id: str | None = None
) -> AsyncIterator[tuple[Board, Game | None]]:
    """Returns the games by round and board. It charges at once, so a refusal precedes any streaming."""
    wanted: Iterable[Board]
    if player_id is None:
        wanted = (board for paired in tournament.rounds for board in paired.boards)
        count = tournament.board_count
    else:
        wanted = tournament.by_id[player_id].boards if player_id in tournament.by_id else []
        count = len(wanted)
    charge(call, min(_MOST_TOKENS, 1 + count // _GAMES_FOR_A_TOKEN))
    # An arena may have 250,000 boards, so they are listed only once the caller has paid.
    boards = list(wanted)

    async def games() -> AsyncIterator[tuple[Board, Game | None]]:
        for board in reversed(boards) if newest_first else boards:
            if board.has_game:
                yield board, await call.node.store.games.find(tournament.game_id_of(board))

    return games()


async def standings_of(call: Call, tournament: Tournament) -> tuple[Table, list[Standing]]:
    """Returns the table, and all of its players' rows."""
    charge(call)
    table = await call.node.standings.of(tournament)
    ranking = table.players.copy()  # An arena's ranking can change while it is read in slices.
    rows: list[Standing] = []
    for first in range(0, len(ranking), _ROWS_A_SLICE):
        rows += ranking.page(first, _ROWS_A_SLICE)
        await asyncio.sleep(0)
    return table, rows


async def trf_of(call: Call, tournament: Tournament) -> str:
    if not has_rounds(tournament):
        raise Refusal(
            "arena_without_rounds", "An arena has no rounds, and so no TRF. Take standings.csv or the PGN."
        )
    charge(call)
    worked, regulations = await call.node.standings.worked_out(tournament), tournament.regulations
    if (crosstable := worked.crosstable) is None:
        raise Refusal("knockout_without_trf", "A knockout has no TRF. Take standings.csv or the PGN.")
    if not (call.is_admin or tournament.organiser is None):
        # Record 260 shows who shares a group. A player chose `keep_apart`, and might be prying.
        crosstable = replace(crosstable, kept_apart=())
    report = partial(
        write_trf,
        crosstable,
        worked.orders.competitors.page(0, len(crosstable.entrants)),
        name=regulations.name,
        time_control=str(regulations.settings.time_control),
        started_at_ms=tournament.started_ms,
        finished_at_ms=tournament.finished_ms,
        tiebreaks=regulations.tiebreaks,
        player_standings=worked.orders.players.page(0, len(worked.orders.players)),
    )
    return await call.node.standings.calculator.write(len(worked.orders.players), report)


def charge(call: Call, tokens: int = 1) -> None:
    if not call.is_admin:
        call.node.limits.heavy_requests.take(call.viewer_id or call.address, tokens)
