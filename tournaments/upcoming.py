"""Works out when the next round starts, and which players must be told of it after a change."""

import copy
import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

from tournaments import entries
from tournaments.entries import Entry
from tournaments.schedule import next_round_ms
from tournaments.state import Participant, Round, Tournament


class Start(NamedTuple):
    round: int
    at_ms: int


def next_start(tournament: Tournament, now_ms: int) -> Start | None:
    """Returns the next round's start, if it is known. An arena's own start is its round 1.

    A start that is due counts as now, so a round that begins a moment late has not been moved.
    """
    if tournament.status == "created":
        at_ms = None if tournament.regulations.held else tournament.regulations.starts_ms
    else:
        at_ms = next_round_ms(tournament)
    return None if at_ms is None else Start(tournament.round + 1, max(at_ms, now_ms))


def is_expected(tournament: Tournament, player: Participant) -> bool:
    return player.attendance == "active" and tournament.round + 1 not in player.byes


def news_in(tournament: Tournament, new: Sequence[Entry]) -> tuple[Start, list[str]] | None:
    """Returns the start that is known after the entries, and the ids of the players who have yet to hear it.

    The entries are about to be stored, and have not been applied.
    """
    # Each entry ends at most one game, so with more games than entries the round goes on.
    if tournament.is_over or len(tournament.in_play) > len(new):
        return None
    if tournament.is_arena and tournament.status == "running":
        return None
    now_ms, (after, changed) = new[-1].at_ms, _preview(tournament, new)
    has_arena_begun = after.is_arena and after.status == "running"
    if (start := Start(1, now_ms) if has_arena_begun else next_start(after, now_ms)) is None:
        return None
    players = after.participants
    if start == next_start(tournament, now_ms):
        # Whoever comes after the field was closed plays only from the round after.
        newcomers = () if after.is_field_closed else changed
        players = [after.participants[index] for index in newcomers if not _has_heard(tournament, index)]
    return start, [player.seat.id for player in players if is_expected(after, player)]


def _has_heard(tournament: Tournament, index: int) -> bool:
    is_entered = index < len(tournament.participants)
    return index in tournament.forewarned or (
        is_entered and is_expected(tournament, tournament.participants[index])
    )


def _preview(tournament: Tournament, new: Sequence[Entry]) -> tuple[Tournament, list[int]]:
    """Returns a copy in which the entries have done what bears on the next start, and the players they changed.

    The tournament itself is shared, and takes only stored entries. A whole copy would cost too much.
    """
    after, changed = copy.copy(tournament), dict[int, Participant]()
    after.participants, after.in_play = [*tournament.participants], {**tournament.in_play}

    def own_copy(index: int) -> Participant:
        after.participants[index] = changed[index] = dataclasses.replace(after.participants[index])
        return changed[index]

    for entry in new:
        match entry:
            case entries.Amended():
                after.regulations = entry.regulations
            case entries.Entered():
                index = len(after.participants)
                changed[index] = Participant(index, entry.seat, 0)
                after.participants.append(changed[index])
            case entries.AttendanceChanged():
                own_copy(entry.player).attendance = entry.attendance
            case entries.ByesChanged():
                own_copy(entry.player).byes = entry.rounds
            case entries.Started():
                after.status, after.quiet_since_ms = "running", entry.at_ms
            case entries.RoundCalled(due_ms=None):
                after.is_round_called = True
            case entries.RoundCalled():
                after.scheduled_round_ms = entry.due_ms
            case entries.Paired() if all(pairing.result for pairing in entry.pairings):
                # A round of byes and forfeits is over as soon as it is paired.
                after.rounds, after.quiet_since_ms = [*after.rounds, Round([], [], entry.at_ms)], entry.at_ms
                after.is_round_called = after.is_field_closed = False
                after.scheduled_round_ms = None
            case entries.Paired() | entries.Finished():
                return tournament, []
            case entries.GameEnded() if after.in_play.pop((entry.round, entry.board), None):
                after.quiet_since_ms = entry.at_ms
                if entry.no_show is not None:
                    own_copy(entry.no_show).attendance = "paused"
    return after, list(changed)
