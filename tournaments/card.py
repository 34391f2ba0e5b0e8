"""What a list shows of a tournament. A finished tournament's card is stored, so listing replays nothing."""

from typing import Literal

from games.entries import Seat, Stored
from tournaments.entries import EndReason, Regulations, WaitReason
from tournaments.schedule import awaits_no_result, is_between_rounds, next_round_ms
from tournaments.state import Tournament, TournamentStatus
from tournaments.systems import has_rounds, system_of

TournamentPhase = Literal["entries", "pairing", "playing", "pause", "waiting", "over"]


class Card(Stored, frozen=True):
    """A stored format."""

    id: str
    code: str
    organiser: Seat | None
    regulations: Regulations
    status: TournamentStatus
    phase: TournamentPhase
    reason: EndReason | None
    is_final: bool
    players: int
    round: int
    planned_rounds: int | None
    games_in_play: int
    games_uncounted: int
    created_ms: int
    started_ms: int | None
    next_round_ms: int | None
    ends_ms: int | None
    finished_ms: int | None
    seq: int
    checksum: int
    # The fields from here on exist from format 4.
    teams: int = 0
    waiting_for: WaitReason | None = None
    co_organisers: tuple[Seat, ...] = ()


def card_of(tournament: Tournament, now_ms: int) -> Card:
    system, next_ms = system_of(tournament), next_round_ms(tournament)
    return Card(
        tournament.id,
        tournament.code,
        tournament.organiser,
        tournament.regulations,
        tournament.status,
        _phase_of(tournament, next_ms, now_ms),
        tournament.reason,
        awaits_no_result(tournament),
        tournament.player_count,
        tournament.round,
        system.planned_rounds(tournament),
        len(tournament.in_play),
        tournament.uncounted_games,
        tournament.created_ms,
        tournament.started_ms,
        next_ms,
        tournament.ends_ms,
        tournament.finished_ms,
        tournament.seq,
        tournament.checksum,
        tournament.competitor_count if tournament.has_teams else 0,
        system.reason_to_wait(tournament) if is_between_rounds(tournament) else None,
        tuple(one.seat for one in tournament.co_organisers if one.seat.is_account),
    )


def _phase_of(tournament: Tournament, next_ms: int | None, now_ms: int) -> TournamentPhase:
    if tournament.status != "running":
        return "over" if tournament.is_over else "entries"
    if next_ms is not None:
        return "pairing" if next_ms <= now_ms else "pause"
    if is_between_rounds(tournament):
        return "playing" if system_of(tournament).reason_to_end(tournament) else "waiting"
    is_held = tournament.regulations.held and not (has_rounds(tournament) and tournament.in_play)
    return "waiting" if is_held else "playing"
