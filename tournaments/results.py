"""Counting the ends of games, and the time that an arena lost to outages."""

from collections.abc import Iterable
from typing import cast

from clocks import Outage
from games.entries import TournamentBoard
from games.game import Game
from tournaments import entries
from tournaments.entries import Entry
from tournaments.state import Board, Tournament
from tournaments.systems.crosstable import GameResult


def count_games(
    tournament: Tournament, games: Iterable[Game], outages: Iterable[Outage], now_ms: int
) -> list[Entry]:
    """Returns the entries that count these games: each once, and again after each correction.

    Outages are booked first, since they move an arena's end.
    """
    extensions = extend(tournament, outages, now_ms)
    ends_ms = tournament.ends_ms and tournament.ends_ms + sum(entry.by_ms for entry in extensions)
    ended = (
        _ending_of(tournament, game, ends_ms, now_ms) for game in {game.id: game for game in games}.values()
    )
    return [*extensions, *(entry for entry in ended if entry is not None)]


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


def _ending_of(tournament: Tournament, game: Game, ends_ms: int | None, now_ms: int) -> Entry | None:
    place, outcome = game.setup.tournament, game.outcome
    board = tournament.find_board(place.round, place.board) if place else None
    if outcome is None or board is None or game.id != tournament.game_id_of(board):
        return None
    is_corrected = game.corrections > board.game_corrections
    if not (board.is_in_play or is_corrected):
        return None
    if outcome.reason == "forfeit":
        result = forfeit_between(outcome.winner == 0, outcome.winner == 1)
    else:
        result = "-/-" if outcome.score is None else cast(GameResult, outcome.result)
    # Only a forfeit shows that somebody is absent: the other side may not have had a turn yet.
    loser = board.players[outcome.winner == 0]
    no_show = loser.index if outcome.reason == "forfeit" and loser.attendance == "active" else None
    in_time = ends_ms is None or (game.finished_ms or 0) <= ends_ms
    if not in_time and board.result is None and not tournament.is_over:
        # An outage that is not yet known may still extend the arena, so the director looks again.
        return None
    return entries.GameEnded(
        now_ms,
        board.round,
        board.number,
        result if board.result is None or is_corrected else board.result,
        in_time if board.result is None else board.counted,
        None if tournament.is_over else no_show,
        game.corrections,
    )
