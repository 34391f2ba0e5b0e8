"""Counting the ends of games, and the time that an arena lost to outages."""

from collections.abc import Iterable
from typing import cast

from clocks import Outage
from games.entries import TournamentBoard
from games.game import Game
from tournaments import entries
from tournaments.entries import Entry
from tournaments.pairing.crosstable import GameResult
from tournaments.parts import Board
from tournaments.state import Tournament

_PLY_OF_MOVE_10 = 19


def count_games(
    tournament: Tournament, games: Iterable[Game], outages: Iterable[Outage], now_ms: int
) -> list[Entry]:
    """Returns the entries that count these games: each once, and again after each correction.

    Outages are booked first, since they move an arena's end.
    """
    extensions = extend(tournament, outages, now_ms)
    ends_ms = tournament.ends_ms and tournament.ends_ms + sum(entry.by_ms for entry in extensions)
    distinct = {game.id: game for game in games}.values()
    ended = [entry for game in distinct for entry in _ending_of(tournament, game, ends_ms, now_ms)]
    return [*extensions, *ended]


def extend(tournament: Tournament, outages: Iterable[Outage], now_ms: int) -> list[entries.Extended]:
    """Extends an arena by each outage and its grace, as a clock is credited. Pass the oldest first."""
    ends_ms, extensions = tournament.ends_ms, list[entries.Extended]()
    if ends_ms is None or tournament.is_over:
        return extensions
    booked_ms = max(tournament.started_ms or 0, tournament.extended_until_ms)
    for outage in outages:
        if outage.free_until_ms > booked_ms and outage.start_ms < ends_ms:
            lost_ms = outage.free_until_ms - max(outage.start_ms, booked_ms)
            extensions.append(entries.Extended(now_ms, lost_ms, outage.free_until_ms))
            ends_ms, booked_ms = ends_ms + lost_ms, outage.free_until_ms
    return extensions


def end_unplayed(board: Board, result: GameResult, now_ms: int) -> list[Entry]:
    """Ends a board whose game could not be started or found."""
    if not board.is_in_play:
        return []
    return [entries.GameEnded(now_ms, board.round, board.number, board.result or result, has_game=False)]


def forfeit_between(white_is_there: bool, black_is_there: bool) -> GameResult:
    return "+/-" if white_is_there else "-/+" if black_is_there else "-/-"


def place_of(tournament: Tournament, board: Board) -> TournamentBoard:
    return TournamentBoard(tournament.id, board.round, board.number)


def _ending_of(tournament: Tournament, game: Game, ends_ms: int | None, now_ms: int) -> list[Entry]:
    place, outcome = game.setup.tournament, game.outcome
    board = tournament.find_board(place.round, place.board) if place else None
    if outcome is None or board is None or game.id != tournament.game_id_of(board):
        return []
    is_spared = outcome.ruling is not None and outcome.ruling.spares_standings
    is_corrected = game.corrections > board.game_corrections and not is_spared
    if not (board.is_in_play or is_corrected):
        return []
    if outcome.reason == "forfeit":
        result = forfeit_between(outcome.winner == 0, outcome.winner == 1)
    else:
        result = "-/-" if outcome.score is None else cast(GameResult, outcome.result)
    in_time = ends_ms is None or (game.finished_ms or 0) <= ends_ms
    if not in_time and board.result is None and not tournament.is_over:
        # An outage that is not yet known may still extend the arena, so the director looks again.
        return []
    # Only a forfeit shows that somebody is absent: the other side may not have had a turn yet.
    shows_absence = outcome.reason == "forfeit" and board.is_in_play and not tournament.is_over
    absent = [
        player.index
        for side, player in enumerate(board.players)
        if shows_absence and side != outcome.winner and player.attendance == "active"
    ]
    is_own_result = board.result is None or is_corrected
    ended = entries.GameEnded(
        now_ms,
        board.round,
        board.number,
        board.result if board.result and not is_own_result else result,
        in_time if board.result is None else board.counted,
        absent[0] if absent else None,
        game.corrections,
        is_early_draw=is_own_result and _is_early_draw(game),
    )
    return [*(entries.AttendanceChanged(now_ms, index, "paused") for index in absent[1:]), ended]


def _is_early_draw(game: Game) -> bool:
    """A draw that the admin has ruled is not the players' doing."""
    outcome = game.outcome
    is_draw = outcome is not None and outcome.result == "1/2-1/2" and outcome.reason != "ruling"
    return is_draw and game.ply < _PLY_OF_MOVE_10
