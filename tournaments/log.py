"""A tournament's log: its entries as they are stored, and what each does to the state.

A record is a checksum of the log so far, followed by one entry. The checksum tells apart two histories of one
length, which a failover or a restore can produce. Erasing a player replaces a record's entry but keeps its
checksum. So a process that holds the state can read on, and learns of the erasure from `Reseated`.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, assert_never
from zlib import crc32

import msgspec
from msgspec.structs import replace

from games.anonymity import NOBODY
from tournaments import entries
from tournaments.entries import Entry, Pairing
from tournaments.regulations import UNTITLED
from tournaments.state import Board, Logged, Participant, Round, Tournament
from tournaments.systems.arena import Score
from tournaments.systems.crosstable import POINTS, Result
from tournaments.upcoming import is_expected, next_start

CHECKSUM_BYTES = 4

_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(Entry).decode
_ARENA_OUTCOMES: dict[float, Literal["win", "draw", "loss"]] = {1: "win", 0.5: "draw", 0: "loss"}


def records_of(new_entries: Iterable[Entry], checksum: int = 0) -> list[bytes]:
    records = []
    for encoded in map(_encode, new_entries):
        checksum = crc32(encoded, checksum)
        records.append(checksum.to_bytes(CHECKSUM_BYTES) + encoded)
    return records


def replacements(tournament: Tournament, new_entries: Iterable[Entry]) -> dict[int, bytes]:
    """Returns, by index in the log, a nameless form of each entry that names somebody who is being reseated.

    When the organiser is erased, so is every name that the tournament has had.
    """
    nameless: dict[int, Entry] = {}
    for entry in new_entries:
        if isinstance(entry, entries.Reseated):
            seq, naming = tournament.namings[entry.player]
            if isinstance(naming, entries.Created):
                nameless[seq] = replace(naming, organiser=NOBODY)
            else:
                nameless[seq] = replace(naming, seat=replace(NOBODY, rating=naming.seat.rating))
            if entry.player is None and not entry.seat.is_account:
                for seq, amended in tournament.amendments.items():
                    nameless[seq] = replace(amended, regulations=replace(amended.regulations, name=UNTITLED))
                untitled = replace(tournament.created.regulations, name=UNTITLED)
                nameless[1] = replace(tournament.created, organiser=NOBODY, regulations=untitled)
    return {seq - 1: _encode(entry) for seq, entry in nameless.items()}


def named_in(records: Iterable[bytes]) -> Iterator[str]:
    """Yields the ids of the players and the organiser, without a replay."""
    for entry in map(_entry_in, records):
        if isinstance(entry, entries.Created | entries.Entered | entries.Reseated):
            seat = entry.organiser if isinstance(entry, entries.Created) else entry.seat
            if seat is not None and seat.is_account:
                yield seat.id


def checksum_in(record: bytes) -> int:
    return int.from_bytes(record[:CHECKSUM_BYTES])


def _entry_in(record: bytes) -> Entry:
    entry: Entry = _decode(record[CHECKSUM_BYTES:])
    return entry


def replay(records: Sequence[bytes], tournament: Tournament | None = None) -> Tournament:
    """Applies the records to `tournament` in place. Without one, the records must be the start of a log."""
    for record in records:
        entry = _entry_in(record)
        if tournament is None:
            assert isinstance(entry, entries.Created)
            tournament = Tournament(entry)
        tournament.seq, tournament.checksum = tournament.seq + 1, checksum_in(record)
        tournament.at_ms = entry.at_ms
        tournament.recent.append(Logged(tournament.seq, tournament.checksum, entry))
        _apply_noting_forewarned(tournament, entry)
    assert tournament is not None
    return tournament


def _apply_noting_forewarned(tournament: Tournament, entry: Entry) -> None:
    if isinstance(entry, entries.AttendanceChanged | entries.ByesChanged) and is_expected(
        tournament, tournament.participants[entry.player]
    ):
        tournament.forewarned.add(entry.player)
    start = next_start(tournament, entry.at_ms) if tournament.forewarned else None
    _apply(tournament, entry)
    if start is None or start != next_start(tournament, entry.at_ms):
        tournament.forewarned.clear()


def _apply(tournament: Tournament, entry: Entry) -> None:
    match entry:
        case entries.GameEnded():
            _end_game(tournament, entry)
        case entries.Created():
            pass
        case entries.Amended():
            tournament.regulations, tournament.amendments[tournament.seq] = entry.regulations, entry
            tournament.organiser_entries += 1
            if entry.regulations.pause_ms is not None:
                tournament.scheduled_round_ms = None
        case entries.Entered():
            player = Participant(len(tournament.participants), entry.seat, tournament.seq)
            tournament.participants.append(player)
            _seat(tournament, player.index, entry)
            _set_attendance(tournament, player, "active")
        case entries.AttendanceChanged():
            player = tournament.participants[entry.player]
            player.changes += 1
            _set_attendance(tournament, player, entry.attendance)
            if entry.vouches:
                tournament.vouched_seq = tournament.seq
        case entries.ByesChanged():
            tournament.participants[entry.player].changes += 1
            tournament.participants[entry.player].byes = entry.rounds
        case entries.Started():
            tournament.status = "running"
            tournament.started_ms = tournament.quiet_since_ms = entry.at_ms
            if (duration_ms := tournament.regulations.duration_ms) is not None:
                tournament.ends_ms = entry.at_ms + duration_ms
        case entries.RoundCalled(due_ms=None):
            tournament.is_round_called = True
        case entries.RoundCalled():
            tournament.scheduled_round_ms = entry.due_ms
            tournament.organiser_entries += 1
        case entries.FieldClosed():
            tournament.is_field_closed = True
        case entries.Paired():
            _add_round(tournament, entry)
        case entries.GamesStarted():
            tournament.unstarted_rounds.remove(entry.round)
        case entries.ResultSet():
            board = tournament.rounds[entry.round - 1].boards[entry.board - 1]
            board.is_corrected = True
            tournament.organiser_entries += 1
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
        case entries.Reseated():
            _seat(tournament, entry.player, entry)
        case _:
            assert_never(entry)


def _set_attendance(tournament: Tournament, player: Participant, attendance: entries.Attendance) -> None:
    player.attendance = attendance
    if tournament.is_field_closed:
        tournament.moved_since_closing.add(player)
    if attendance != "active":
        player.byes = ()
    is_listed = attendance == "active" or (player.is_listed and tournament.status != "created")
    if is_listed != player.is_listed:
        player.is_listed, player.listed_seq = is_listed, tournament.seq
        tournament.player_count += 1 if is_listed else -1
        if tournament.is_arena and is_listed:
            tournament.ranking.put(player.key, Score())
        elif tournament.is_arena:
            tournament.ranking.remove(player.key)
    _note_if_free(tournament, player)


def _note_if_free(tournament: Tournament, player: Participant) -> None:
    if tournament.is_arena and player.attendance == "active" and player.playing is None:
        tournament.free_since_ms.setdefault(player, tournament.at_ms)
    else:
        tournament.free_since_ms.pop(player, None)


def _add_round(tournament: Tournament, entry: entries.Paired) -> None:
    boards = [_add_board(tournament, number, pairing) for number, pairing in enumerate(entry.pairings, 1)]
    byes = [_add_board(tournament, 0, pairing) for pairing in entry.requested_byes]
    tournament.rounds.append(Round(boards, byes, entry.at_ms))
    tournament.board_count += len(boards)
    tournament.unstarted_rounds.append(tournament.round)
    tournament.is_round_called = tournament.is_field_closed = False
    tournament.scheduled_round_ms = None
    tournament.moved_since_closing.clear()
    tournament.quiet_since_ms = entry.at_ms


def _add_board(tournament: Tournament, number: int, pairing: Pairing) -> Board:
    white, has_game = tournament.participants[pairing.white], pairing.result is None
    black = None if pairing.black is None else tournament.participants[pairing.black]
    board = Board(tournament.round + 1, number, white, black, pairing.result, has_game, has_game)
    if has_game:
        tournament.in_play[board.round, number] = board
    for player in board.players:
        player.boards.append(board)
        _note_if_free(tournament, player)
    if tournament.is_arena and black is not None:
        white.history = white.history.after(black.key, white=True)
        black.history = black.history.after(white.key, white=False)
    return board


def _end_game(tournament: Tournament, entry: entries.GameEnded) -> None:
    board = tournament.rounds[entry.round - 1].boards[entry.board - 1]
    board.counted, board.has_game, board.game_corrections = entry.counted, entry.has_game, entry.corrections
    if board.is_in_play:
        board.is_in_play, tournament.quiet_since_ms = False, entry.at_ms
        del tournament.in_play[entry.round, entry.board]
        tournament.adjudicated.discard(board)
        tournament.uncounted_games += not entry.counted
    _set_result(tournament, board, entry.result)
    if entry.no_show is not None:
        _set_attendance(tournament, tournament.participants[entry.no_show], "paused")
    for player in board.players:
        _note_if_free(tournament, player)


def _set_result(tournament: Tournament, board: Board, result: Result) -> None:
    was, board.result = board.result, result
    if was == result or not board.counted:
        return
    tournament.placings = tournament.rounds[board.round - 1].as_played = None
    for player in board.players if tournament.is_arena else ():
        # A correction can make or break a streak, and so change what the later games were worth.
        score, boards = (
            (tournament.ranking.score(player.key), [board]) if was is None else (Score(), player.boards)
        )
        for played in boards:
            score = arena_score_after(score, played, player)
        tournament.ranking.put(player.key, score)


def arena_score_after(score: Score, board: Board, player: Participant) -> Score:
    if board.result is None or board.result == "-/-" or not board.counted:
        return score
    return score.after(_ARENA_OUTCOMES[POINTS[board.result][player is not board.white]])


def _seat(tournament: Tournament, index: int | None, entry: entries.Entered | entries.Reseated) -> None:
    tournament.namings[index] = tournament.seq, entry
    if index is None:
        tournament.organiser = entry.seat
        return
    player = tournament.participants[index]
    tournament.by_id.pop(player.seat.id, None)
    player.seat = entry.seat
    if entry.seat.is_account:
        tournament.by_id[entry.seat.id] = player
