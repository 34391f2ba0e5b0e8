"""The standings and the crosstable, as clients see them."""

from collections.abc import Callable

from msgspec.structs import asdict

from games.views import COLORS
from tournaments import view_types as types
from tournaments.log import arena_score_after
from tournaments.state import Board, Participant, Tournament
from tournaments.systems.arena import Score
from tournaments.systems.crosstable import POINTS, Standing
from tournaments.views import FORFEITS, counts, entrant_view, state_of

MAX_SHEET_ENTRIES = 30  # An arena's crosstable shows only this many of each player's latest games.


def standing_view(tournament: Tournament, standing: Standing) -> types.StandingView:
    player = tournament.participants[int(standing.player)]
    score = tournament.ranking.score(player.key) if player.key in tournament.ranking else None
    return types.StandingView(
        standing.rank,
        standing.number,
        entrant_view(player.seat),
        player.seat.rating,
        player.seat.kind == "bot",
        standing.points,
        standing.tiebreaks,
        state_of(tournament, player),
        score.games if score else sum(bool(board.black and board.result) for board in player.boards),
        score is not None and score.doubled,
    )


def crosstable_row(
    tournament: Tournament, standing: Standing, number_of: Callable[[Participant], int | None]
) -> types.CrosstableRowView:
    player, score, results = tournament.participants[int(standing.player)], Score(), []
    first_shown = len(player.boards) - MAX_SHEET_ENTRIES if tournament.is_arena else 0
    for index, board in enumerate(player.boards):
        side = int(player is not board.white)
        points = board.result and POINTS[board.result][side]
        if tournament.is_arena and board.result:
            before, score = score, arena_score_after(score, board, player)
            points = score.points - before.points
        if index >= first_shown:
            results.append(
                types.SheetEntryView(
                    board.round,
                    board.number or None,
                    number_of(board.players[1 - side]) if board.black else None,
                    COLORS[side] if board.black else None,
                    points,
                    _kind_of(tournament, board),
                    tournament.game_id_of(board) if board.has_game else None,
                )
            )
    return types.CrosstableRowView(**asdict(standing_view(tournament, standing)), results=results)


def _kind_of(tournament: Tournament, board: Board) -> types.SheetKind:
    if board.black is None:
        return "bye" if board.number else "requested_bye"
    if not counts(tournament, board):
        return "uncounted"
    return "forfeit" if board.result in FORFEITS else "game"
