"""What a list shows of a tournament. A finished tournament's card is stored, so listing replays nothing."""

from typing import Literal

from games.entries import Seat, Stored
from tournaments.entries import EndReason, Regulations
from tournaments.schedule import is_round_due, next_round_ms
from tournaments.state import Tournament, TournamentStatus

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


def card_of(tournament: Tournament, now_ms: int) -> Card:
    return Card(
        tournament.id,
        tournament.code,
        tournament.organiser,
        tournament.regulations,
        tournament.status,
        _phase_of(tournament, now_ms),
        tournament.reason,
        tournament.is_over and (tournament.is_arena or not tournament.in_play),
        tournament.player_count,
        tournament.round,
        tournament.planned_rounds,
        len(tournament.in_play),
        tournament.uncounted_games,
        tournament.created_ms,
        tournament.started_ms,
        next_round_ms(tournament),
        tournament.ends_ms,
        tournament.finished_ms,
        tournament.seq,
        tournament.checksum,
    )


def _phase_of(tournament: Tournament, now_ms: int) -> TournamentPhase:
    if tournament.status != "running":
        return "over" if tournament.is_over else "entries"
    if tournament.is_arena:
        return "waiting" if tournament.regulations.held else "playing"
    if tournament.in_play or tournament.round == tournament.planned_rounds:
        return "playing"
    if next_round_ms(tournament) is None:
        return "waiting"
    return "pairing" if is_round_due(tournament, now_ms) else "pause"
