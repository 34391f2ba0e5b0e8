"""Joining, leaving and byes.

As in `organising.py` and `results.py`, each function returns the entries to add, which are none if the
command is already in effect, or raises Refusal. None changes the tournament.
"""

from msgspec.structs import replace

from games.anonymity import NOBODY
from games.entries import Seat
from games.errors import Refusal
from tournaments import entries
from tournaments.entries import Entry
from tournaments.regulations import MAX_PLAYERS, UNTITLED, capacity
from tournaments.state import Participant, Tournament

MAX_CHANGES = 500  # One player may change their attendance or byes this often. Leaving is always allowed.
_LEAVERS_ALLOWED = 2_000  # The log has room for this many players who enter and leave before the start.


def join(tournament: Tournament, seat: Seat, now_ms: int, *, by_admin: bool = False) -> list[Entry]:
    regulations, player = tournament.regulations, tournament.by_id.get(seat.id)
    if player is not None and player.attendance == "active":
        return []
    tournament.require_not_over()
    if player is not None and player.attendance == "removed" and not by_admin:
        raise Refusal("removed_from_tournament", "You were removed from this tournament.")
    if seat.kind == "bot" and not regulations.bots:
        raise Refusal("bots_not_admitted", "This tournament is not open to bots.")
    if player is None or not player.is_listed:
        if regulations.system == "round_robin" and tournament.status != "created":
            raise Refusal("round_robin_started", "A round robin cannot be entered once it has started.")
        if tournament.round == regulations.rounds:
            raise Refusal("last_round_paired", "The last round has been paired.")
        if tournament.player_count >= capacity(regulations):
            raise Refusal(
                "tournament_full",
                f"The tournament is full: it takes {capacity(regulations)} players.",
                limit=capacity(regulations),
            )
    if player is not None:
        _require_changes_left(player)
        return [entries.AttendanceChanged(now_ms, player.index, "active")]
    if len(tournament.participants) >= MAX_PLAYERS[regulations.system] + _LEAVERS_ALLOWED:
        raise Refusal("too_many_leavers", "Too many players have entered this tournament and left again.")
    return [entries.Entered(now_ms, seat)]


def vouch(tournament: Tournament, player_id: str, now_ms: int) -> list[Entry]:
    """Lets a player whom the admin has entered meet everybody who is in the field, whatever their groups."""
    player = tournament.by_id.get(player_id)
    if (
        player is None
        or player.attendance != "active"
        or tournament.is_over
        or tournament.is_vouched_for(player)
    ):
        return []
    return [entries.AttendanceChanged(now_ms, player.index, "active", vouches=True)]


def withdraw(tournament: Tournament, player_id: str, now_ms: int) -> list[Entry]:
    """Takes the player out of later rounds. A game that they are playing goes on, and counts."""
    player = _participant(tournament, player_id)
    if tournament.is_over or player.attendance in ("withdrawn", "removed"):
        return []
    return [entries.AttendanceChanged(now_ms, player.index, "withdrawn")]


def remove(tournament: Tournament, player_id: str, now_ms: int) -> list[Entry]:
    player = tournament.by_id.get(player_id)
    if player is None:
        raise Refusal("no_such_entrant", f"There is no player {player_id[:40]!r} in this tournament.")
    if player.attendance == "removed":
        return []
    tournament.require_not_over()
    return [entries.AttendanceChanged(now_ms, player.index, "removed")]


def drop(tournament: Tournament, player_ids: list[str], now_ms: int) -> list[Entry]:
    """Withdraws players who are banned or deleted. A player whose ban is lifted may join again."""
    entered = (player_id for player_id in player_ids if player_id in tournament.by_id)
    return [entry for player_id in entered for entry in withdraw(tournament, player_id, now_ms)]


def untitle(tournament: Tournament, now_ms: int) -> list[Entry]:
    """Removes the title that a deleted organiser typed, since it may hold their name."""
    regulations = tournament.regulations
    return (
        [] if regulations.name == UNTITLED else [entries.Amended(now_ms, replace(regulations, name=UNTITLED))]
    )


def anonymise(tournament: Tournament, player_id: str, now_ms: int) -> list[Entry]:
    return [*drop(tournament, [player_id], now_ms), *_reseat(tournament, player_id, NOBODY, now_ms)]


def blank_out(tournament: Tournament, player_id: str, now_ms: int) -> list[Entry]:
    """Takes the name off the entry of a player who left or was removed before the start, and so has no results."""
    player = tournament.by_id.get(player_id)
    if player is None or player.is_listed:
        return []
    return [entry for entry in _reseat(tournament, player_id, NOBODY, now_ms) if entry.player is not None]


def pass_on(tournament: Tournament, guest_id: str, account: Seat, now_ms: int) -> list[Entry]:
    """Gives a guest's place to the account that they signed in to, unless that account has entered too."""
    reseated = _reseat(tournament, guest_id, account, now_ms)
    return [entry for entry in reseated if entry.player is None or account.id not in tournament.by_id]


def _reseat(tournament: Tournament, player_id: str, seat: Seat, now_ms: int) -> list[entries.Reseated]:
    found = [entries.Reseated(now_ms, None, seat)] if tournament.is_organised_by(player_id) else []
    if player := tournament.by_id.get(player_id):
        # The rating stays, since the pairing numbers follow from it.
        found.append(entries.Reseated(now_ms, player.index, replace(seat, rating=player.seat.rating)))
    return found


def ask_for_bye(
    tournament: Tournament, player_id: str, round_number: int | None, now_ms: int, *, cancel: bool = False
) -> list[Entry]:
    """Asks for a bye, or cancels one. Without a `round_number`, it is for the first round still open."""
    player, last_round = _participant(tournament, player_id), tournament.regulations.rounds
    if last_round is None:
        raise Refusal(
            "byes_only_in_swiss", "Only a Swiss has byes on request. Withdraw, and join again later."
        )
    first_open = tournament.round + 1 + tournament.is_field_closed
    round_number = round_number or first_open
    if (round_number in player.byes) != cancel:
        return []
    tournament.require_not_over()
    if round_number > last_round:
        raise Refusal(
            "past_last_round",
            f"There is no round {round_number}: the last is round {last_round}.",
            round=round_number,
            limit=last_round,
        )
    if round_number < first_open:
        raise Refusal(
            "round_already_paired",
            f"It is too late: round {round_number} has been paired, or is being paired.",
            round=round_number,
        )
    if player.attendance != "active":
        raise Refusal("entrant_not_active", f"You are {player.attendance}, and so will not be paired.")
    _require_changes_left(player)
    return [entries.ByesChanged(now_ms, player.index, tuple(sorted({*player.byes} ^ {round_number})))]


def _participant(tournament: Tournament, player_id: str) -> Participant:
    if (player := tournament.by_id.get(player_id)) is None:
        raise Refusal("not_a_player", "You have not joined this tournament.")
    return player


def _require_changes_left(player: Participant) -> None:
    if player.changes >= MAX_CHANGES:
        raise Refusal(
            "too_many_entry_changes",
            f"You may leave, return or change your byes {MAX_CHANGES} times.",
            limit=MAX_CHANGES,
        )
