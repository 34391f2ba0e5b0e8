"""What each entry does to a tournament's state."""

from collections.abc import Iterable
from typing import assert_never

from tournaments import entries
from tournaments.entries import Attendance, Entry, Pairing
from tournaments.pairing.crosstable import Result
from tournaments.parts import Board, Match, Participant, Round, Team
from tournaments.state import Tournament
from tournaments.systems import system_of

_BY_ORGANISERS = (
    entries.Amended
    | entries.ResultSet
    | entries.TeamSet
    | entries.Disqualified
    | entries.LinkIssued
    | entries.Appointed
)


def apply(tournament: Tournament, entry: Entry) -> None:
    tournament.stall = None
    tournament.organiser_entries += isinstance(entry, _BY_ORGANISERS)
    _apply(tournament, entry)
    if not system_of(tournament).keeps_derived(tournament, entry):
        tournament.derived.clear()


def _apply(tournament: Tournament, entry: Entry) -> None:
    match entry:
        case entries.GameEnded():
            _end_game(tournament, entry)
        case entries.Created():
            pass
        case entries.Amended():
            tournament.regulations, tournament.amendments[tournament.seq] = entry.regulations, entry
            if entry.regulations.pause_ms is not None:
                tournament.scheduled_round_ms = None
        case entries.Entered():
            player = Participant(
                len(tournament.participants), entry.seat, tournament.seq, is_drafted=entry.is_drafted
            )
            tournament.participants.append(player)
            _seat(tournament, player, entry)
            if entry.is_entrant:
                _set_attendance(tournament, player, "active")
        case entries.AttendanceChanged():
            player = tournament.participants[entry.player]
            player.changes += 1
            player.is_drafted &= entry.attendance != "active"
            tournament.gathering_until_ms = gathering_until_ms(tournament, entry)
            _set_attendance(tournament, player, entry.attendance)
            if entry.vouches:
                tournament.vouched_seq = tournament.seq
        case entries.ByesChanged():
            tournament.participants[entry.player].changes += 1
            tournament.participants[entry.player].byes = entry.rounds
        case entries.Started():
            _start(tournament, entry)
        case entries.RoundCalled(due_ms=None):
            tournament.is_round_called = True
        case entries.RoundCalled():
            tournament.scheduled_round_ms = entry.due_ms
            tournament.organiser_entries += 1
        case entries.FieldClosed():
            tournament.is_field_closed = True
        case entries.Stalled():
            _reopen_field(tournament)
            tournament.stall, tournament.has_stalled = entry.reason, True
        case entries.Paired():
            _add_round(tournament, entry)
        case entries.Continued():
            _reopen_field(tournament)
            _add_boards(tournament, entry.pairings)
        case entries.GamesStarted():
            tournament.unstarted_rounds.remove(entry.round)
            tournament.rounds[entry.round - 1].started_boards = len(tournament.rounds[entry.round - 1].boards)
        case entries.ResultSet():
            board = tournament.rounds[entry.round - 1].boards[entry.board - 1]
            board.is_corrected, board.is_early_draw = True, False
            if board.is_in_play:
                tournament.adjudicated.add(board)
            _set_result(tournament, board, entry.result)
        case entries.Extended():
            tournament.ends_ms = (tournament.ends_ms or 0) + entry.by_ms
            tournament.extended_until_ms = entry.free_until_ms
        case entries.Finished():
            tournament.status = "cancelled" if entry.cancelled else "finished"
            tournament.reason, tournament.finished_ms = entry.reason, entry.at_ms
            if tournament.ends_ms is not None:
                tournament.ends_ms = min(tournament.ends_ms, entry.at_ms)
        case entries.Concluded():
            tournament.placings, tournament.has_concluded = entry.placings, True
            tournament.annuls_no_shows = entry.annuls_no_shows
        case entries.Reseated(player=int(index)):
            tournament.participants[index].is_named_by_organiser = entry.by_organiser
            tournament.organiser_entries += entry.by_organiser
            _seat(tournament, tournament.participants[index], entry)
        case entries.Reseated():
            tournament.namings[None], tournament.organiser = (tournament.seq, entry), entry.seat
        case entries.TeamSet():
            _set_team(tournament, entry)
        case entries.Disqualified():
            player = tournament.participants[entry.player]
            player.is_disqualified, tournament.placings = entry.is_disqualified, None
            system_of(tournament).note_player(tournament, player)
        case entries.LinkIssued():
            tournament.link_digest = entry.key_digest
        case entries.Appointed():
            change = (
                tournament.co_organisers.append if entry.is_organiser else tournament.co_organisers.remove
            )
            change(tournament.participants[entry.player])
        case _:
            assert_never(entry)


def gathering_until_ms(tournament: Tournament, entry: entries.AttendanceChanged) -> int:
    """Each player who comes back to a stalled round, or a suspended match, gives the others time to follow."""
    is_awaited = tournament.has_stalled or system_of(tournament).most_replays
    if is_awaited and tournament.participants[entry.player].is_paused:
        return entry.at_ms + tournament.regulations.first_move_ms
    return tournament.gathering_until_ms


def _start(tournament: Tournament, entry: entries.Started) -> None:
    tournament.status = "running"
    tournament.started_ms = tournament.quiet_since_ms = entry.at_ms
    if (duration_ms := tournament.regulations.duration_ms) is not None:
        tournament.ends_ms = entry.at_ms + duration_ms
    for team in tournament.teams:
        team.seeded_by = team.listed_players


def _seat(tournament: Tournament, player: Participant, entry: entries.Entered | entries.Reseated) -> None:
    tournament.namings[player.index] = tournament.seq, entry
    if player.seat.id != entry.seat.id:
        tournament.by_id.pop(player.seat.id, None)
    tournament.namesakes.remove(player)
    player.seat = entry.seat
    tournament.namesakes.add(player)
    if entry.seat.is_account:
        tournament.by_id[entry.seat.id] = player


def _set_attendance(tournament: Tournament, player: Participant, attendance: Attendance) -> None:
    player.attendance = attendance
    if tournament.is_field_closed:
        tournament.moved_since_closing.add(player)
    if attendance != "active":
        player.byes = ()
    is_listed = attendance == "active" or (player.is_listed and tournament.status != "created")
    if is_listed != player.is_listed:
        tournament.namesakes.remove(player)
        player.is_listed, player.listed_seq = is_listed, tournament.seq
        tournament.namesakes.add(player)
        tournament.player_count += 1 if is_listed else -1
    system_of(tournament).note_player(tournament, player)


def _set_team(tournament: Tournament, entry: entries.TeamSet) -> None:
    if is_new := entry.team == len(tournament.teams):
        tournament.teams.append(Team(entry.team, entry.id))
    team = tournament.teams[entry.team]
    for player in team.players:
        player.team = team if player.boards else None
    team.name, team.players = entry.name, tuple(tournament.participants[index] for index in entry.players)
    for player in team.players:
        player.team = team
        player.teams_ever.add(team)
    if tournament.status != "created" and (is_new or not team.is_listed):
        team.seeded_by = team.listed_players
    team.is_removed = entry.is_removed
    team.is_listed = not entry.is_removed or tournament.status != "created"


def _reopen_field(tournament: Tournament) -> None:
    tournament.is_round_called = tournament.is_field_closed = False
    tournament.moved_since_closing.clear()


def _add_round(tournament: Tournament, entry: entries.Paired) -> None:
    matches = []
    for number, pairing in enumerate(entry.matches, 1):
        sides = tuple(
            tournament.competitor_at(one) for one in (pairing.first, pairing.second) if one is not None
        )
        matches.append(
            Match(tournament.round + 1, number, sides, pairing.bye, system_of(tournament).most_replays)
        )
        for team in (side for side in sides if isinstance(side, Team)):
            team.matches.append(matches[-1])
    tournament.rounds.append(paired := Round(entry.at_ms, matches, entry.kept_apart))
    _reopen_field(tournament)
    tournament.scheduled_round_ms, tournament.has_stalled, tournament.gathering_until_ms = None, False, 0
    _add_boards(tournament, entry.pairings)
    paired.requested_byes += [_new_board(tournament, 0, pairing) for pairing in entry.requested_byes]


def _add_boards(tournament: Tournament, pairings: Iterable[Pairing]) -> None:
    """Adds boards to the current round. Those of one match make its next leg."""
    paired, legs = tournament.rounds[-1], dict[int, list[Board]]()
    for pairing in pairings:
        paired.boards.append(board := _new_board(tournament, len(paired.boards) + 1, pairing))
        tournament.board_count += 1
        if pairing.slot is not None:
            legs.setdefault(pairing.slot.match, []).append(board)
    for number, leg in legs.items():
        paired.matches[number - 1].legs.append(leg)
    if tournament.round not in tournament.unstarted_rounds:
        tournament.unstarted_rounds.append(tournament.round)
    paired.at_ms = tournament.quiet_since_ms = tournament.at_ms
    paired.as_played = None


def _new_board(tournament: Tournament, number: int, pairing: Pairing) -> Board:
    white, has_game = tournament.participants[pairing.white], pairing.result is None
    black = None if pairing.black is None else tournament.participants[pairing.black]
    board = Board(tournament.round, number, white, black, pairing.result, has_game, has_game, pairing.slot)
    if has_game:
        tournament.in_play[board.round, number] = board
    for player in board.players:
        player.boards.append(board)
        # A knockout gives a player who failed to come another game.
        if has_game and player.attendance == "paused":
            player.attendance = "active"
    system_of(tournament).note_board(tournament, board)
    return board


def _end_game(tournament: Tournament, entry: entries.GameEnded) -> None:
    board = tournament.rounds[entry.round - 1].boards[entry.board - 1]
    board.counted, board.has_game, board.game_corrections = entry.counted, entry.has_game, entry.corrections
    board.is_early_draw = entry.is_early_draw
    if board.is_in_play:
        board.is_in_play, tournament.quiet_since_ms = False, entry.at_ms
        del tournament.in_play[entry.round, entry.board]
        tournament.adjudicated.discard(board)
        tournament.uncounted_games += not entry.counted
    _set_result(tournament, board, entry.result)
    if entry.no_show is not None:
        _set_attendance(tournament, tournament.participants[entry.no_show], "paused")


def _set_result(tournament: Tournament, board: Board, result: Result) -> None:
    was, board.result = board.result, result
    if was != result and board.counted:
        tournament.placings = tournament.rounds[board.round - 1].as_played = None
    system_of(tournament).note_result(tournament, board, is_first=was is None)
