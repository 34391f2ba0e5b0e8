"""Exports of a whole tournament, for either API. Each is charged to the caller's limit on exports."""

import asyncio
from collections.abc import AsyncIterator
from functools import partial

from games.errors import Refusal
from games.game import Game
from services.routing.calls import Call
from tournaments.reports.trf import write_trf
from tournaments.state import Board, Tournament
from tournaments.systems.arena import Ranking
from tournaments.systems.crosstable import Standing

_GAMES_FOR_A_TOKEN = 50
_MOST_TOKENS = 20
_ROWS_A_SLICE = 250


def games_of(
    call: Call, tournament: Tournament, *, newest_first: bool = False, player_id: str | None = None
) -> AsyncIterator[tuple[Board, Game | None]]:
    """Returns the games by round and board. It charges at once, so a refusal precedes any streaming."""
    if player_id is None:
        boards = [board for paired in tournament.rounds for board in paired.boards]
    else:
        boards = list(tournament.by_id[player_id].boards) if player_id in tournament.by_id else []
    _charge(call, min(_MOST_TOKENS, 1 + len(boards) // _GAMES_FOR_A_TOKEN))

    async def games() -> AsyncIterator[tuple[Board, Game | None]]:
        for board in reversed(boards) if newest_first else boards:
            if board.has_game:
                yield board, await call.node.store.games.find(tournament.game_id_of(board))

    return games()


async def standings_of(call: Call, tournament: Tournament) -> list[Standing]:
    _charge(call)
    ranking = await call.node.standings.of(tournament)
    if isinstance(ranking, Ranking):
        ranking = ranking.copy()  # An arena's ranking can change while it is read in slices.
    rows: list[Standing] = []
    for first in range(0, len(ranking), _ROWS_A_SLICE):
        rows += ranking.page(first, _ROWS_A_SLICE)
        await asyncio.sleep(0)
    return rows


async def trf_of(call: Call, tournament: Tournament) -> str:
    if tournament.is_arena:
        raise Refusal(
            "arena_without_rounds", "An arena has no rounds, and so no TRF. Take standings.csv or the PGN."
        )
    _charge(call)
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
    return await call.node.standings.calculator.write(len(worked.listed), report)


def _charge(call: Call, tokens: int = 1) -> None:
    if not call.is_admin:
        call.node.limits.heavy_requests.take(call.viewer_id or call.address, tokens)
