"""The organiser's link, and those whom it has made organisers too."""

import hashlib
import hmac

from games.entries import Seat
from games.errors import Refusal
from tournaments import entries
from tournaments.entries import Entry
from tournaments.organising import require_room
from tournaments.state import Tournament

MAX_CO_ORGANISERS = 20


def issue_link(tournament: Tournament, key: str, now_ms: int) -> list[Entry]:
    require_room(tournament)
    return [entries.LinkIssued(now_ms, _digest_of(key))]


def appoint(tournament: Tournament, seat: Seat, key: str, now_ms: int) -> list[Entry]:
    if tournament.is_organised_by(seat.id):
        return []
    if not hmac.compare_digest(tournament.link_digest or b"", _digest_of(key)):
        raise Refusal(
            "organiser_link_ended", "This organiser's link is wrong, or a newer one has replaced it."
        )
    if len(tournament.co_organisers) >= MAX_CO_ORGANISERS:
        raise Refusal(
            "too_many_organisers",
            f"A tournament may have {MAX_CO_ORGANISERS} further organisers.",
            limit=MAX_CO_ORGANISERS,
        )
    require_room(tournament)
    if (known := tournament.by_id.get(seat.id)) is not None:
        return [entries.Appointed(now_ms, known.index, True)]
    return [
        entries.Entered(now_ms, seat, is_entrant=False),
        entries.Appointed(now_ms, len(tournament.participants), True),
    ]


def dismiss(tournament: Tournament, player_id: str, now_ms: int) -> list[Entry]:
    """Also ends the link, with which the player could simply come back."""
    if tournament.is_created_by(player_id):
        raise Refusal("creator_stays_organiser", "Whoever created the tournament stays its organiser.")
    if not tournament.is_organised_by(player_id):
        return []
    return [
        entries.LinkIssued(now_ms, b""),
        entries.Appointed(now_ms, tournament.by_id[player_id].index, False),
    ]


def _digest_of(key: str) -> bytes:
    return hashlib.blake2b(key.encode(errors="replace"), digest_size=16).digest()
