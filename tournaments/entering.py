"""Joining, leaving and byes.

As in `organising.py` and `results.py`, each function returns the entries to add, which are none if the
command is already in effect, or raises Refusal. None changes the tournament.
"""

from collections.abc import Iterable, Set

from msgspec.structs import replace

from games.anonymity import NOBODY
from games.entries import Seat
from games.errors import Refusal
from tournaments import entries
from tournaments.entries import Conditions, Entry
from tournaments.parts import Participant
from tournaments.regulations import UNTITLED, capacity, most_players
from tournaments.state import Tournament
from tournaments.systems import system_of

MAX_CHANGES = 500  # One player may change their attendance or byes this often. Leaving is always allowed.
_LEAVERS_ALLOWED = 2_000  # The log has room for this many players who enter and leave before the start.


def join(
    tournament: Tournament, seat: Seat, now_ms: int, *, by_admin: bool = False, is_drafted: bool = False
) -> list[Entry]:
    regulations, player = tournament.regulations, tournament.by_id.get(seat.id)
    if (
        player is not None
        and player.is_present
        and (is_drafted or not player.is_drafted or tournament.is_over)
    ):
        return []
    tournament.require_not_over()
    if player is not None and player.is_disqualified:
        raise Refusal(
            "disqualified", "A disqualified player cannot play on, unless the organiser reinstates them."
        )
    if player is not None and player.attendance == "removed" and not by_admin:
        raise Refusal("removed_from_tournament", "You were removed from this tournament.")
    if seat.kind == "bot" and not regulations.bots:
        raise Refusal("bots_not_admitted", "This tournament is not open to bots.")
    if player is None or not player.is_listed:
        if not tournament.has_teams:  # A team may take on a reserve at any time.
            system_of(tournament).require_open(tournament)
        require_places(tournament, 1)
    if player is not None:
        _require_changes_left(player)
        # The start takes only the seats of those who are listed, so a player who is listed later brings theirs.
        reseated = [] if player.is_listed else _retaken(player, seat, now_ms)
        return [*reseated, entries.AttendanceChanged(now_ms, player.index, "active")]
    if len(tournament.participants) >= most_players(regulations) + _LEAVERS_ALLOWED:
        raise Refusal("too_many_leavers", "Too many players have entered this tournament and left again.")
    return [entries.Entered(now_ms, seat, is_drafted=is_drafted)]


def require_places(tournament: Tournament, players: int) -> None:
    if tournament.player_count + players > (most := capacity(tournament.regulations)):
        raise Refusal("tournament_full", f"The tournament is full: it takes {most} players.", limit=most)


def unmet_conditions(conditions: Conditions, seat: Seat, groups: Set[str]) -> dict[str, Refusal]:
    """Returns the refusal for each condition that fails, by the condition's name.

    A player without a rating is below every `min_rating`, and above no `max_rating`.
    """
    unmet = {}
    has = (
        f"{seat.name} has no rating at this speed"
        if seat.rating is None
        else f"{seat.name} has {seat.rating}"
    )
    if conditions.min_rating is not None and (seat.rating or 0) < conditions.min_rating:
        unmet["min_rating"] = Refusal(
            "rating_too_low",
            f"This tournament needs a rating of at least {conditions.min_rating} (`min_rating`), and {has}.",
            player_id=seat.id,
            rating=conditions.min_rating,
        )
    if conditions.max_rating is not None and (seat.rating or 0) > conditions.max_rating:
        unmet["max_rating"] = Refusal(
            "rating_too_high",
            f"This tournament is for ratings up to {conditions.max_rating} (`max_rating`), and {has}.",
            player_id=seat.id,
            rating=conditions.max_rating,
        )
    if conditions.groups and groups.isdisjoint(conditions.groups):
        unmet["groups"] = Refusal(
            "not_in_entry_groups",
            f"This tournament is for the members of its `groups`, and {seat.name} is in none of them.",
            player_id=seat.id,
        )
    return unmet


def retake_seats(seats: Iterable[Seat], tournament: Tournament, now_ms: int) -> list[Entry]:
    """Takes the entrants' present names and ratings, just before the start."""
    retaken, creator = list[Entry](), tournament.organiser
    for seat in (seat for seat in seats if seat.id in tournament.by_id and tournament.status == "created"):
        retaken += _retaken(tournament.by_id[seat.id], seat, now_ms)
        if creator is not None and creator.id == seat.id and creator.name != seat.name:
            retaken.append(entries.Reseated(now_ms, None, replace(creator, name=seat.name)))
    return retaken


def _retaken(player: Participant, seat: Seat, now_ms: int) -> list[Entry]:
    seat = replace(seat, name=player.seat.name) if player.is_named_by_organiser else seat
    is_same = (seat.name, seat.rating) == (player.seat.name, player.seat.rating)
    return [] if is_same else [entries.Reseated(now_ms, player.index, seat, player.is_named_by_organiser)]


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
    player = tournament.get_entrant(player_id)
    if player.attendance == "removed":
        return []
    tournament.require_not_over()
    return [entries.AttendanceChanged(now_ms, player.index, "removed")]


def drop(tournament: Tournament, player_ids: list[str], now_ms: int) -> list[Entry]:
    """Withdraws players who are banned or deleted. A player whose ban is lifted may join again."""
    entered = (player_id for player_id in player_ids if tournament.find_entrant(player_id))
    return [entry for player_id in entered for entry in withdraw(tournament, player_id, now_ms)]


def untitle(tournament: Tournament, now_ms: int) -> list[Entry]:
    """Removes the title that a deleted organiser typed, since it may hold their name."""
    regulations = tournament.regulations
    return (
        [] if regulations.name == UNTITLED else [entries.Amended(now_ms, replace(regulations, name=UNTITLED))]
    )


def anonymise(tournament: Tournament, player_id: str, now_ms: int) -> list[Entry]:
    return [
        *drop(tournament, [player_id], now_ms),
        *_dismissal(tournament, player_id, now_ms),
        *_reseat(tournament, player_id, NOBODY, now_ms),
    ]


def blank_out(tournament: Tournament, player_id: str, now_ms: int) -> list[Entry]:
    """Takes the name off the entry of a player who left or was removed before the start, and so has no results."""
    player = tournament.by_id.get(player_id)
    if player is None or player.is_listed:
        return []
    return [entry for entry in _reseat(tournament, player_id, NOBODY, now_ms) if entry.player is not None]


def pass_on(tournament: Tournament, guest_id: str, account: Seat, now_ms: int) -> list[Entry]:
    """Gives a guest's place to the account that they signed in to, unless that account has entered too."""
    reseated = _reseat(tournament, guest_id, account, now_ms)
    guest, own = tournament.by_id.get(guest_id), tournament.by_id.get(account.id)
    if guest is None or own is None:
        return [*reseated]
    # An account that only co-organises gives up its own seat. Either way, one of the two seats keeps the role.
    kept, left = (guest, own) if own.attendance is None else (own, guest)
    gains_role = left in tournament.co_organisers and kept not in tournament.co_organisers
    role = [entries.Appointed(now_ms, kept.index, True)] if gains_role else []
    if kept is own:
        return [*role, *(entry for entry in reseated if entry.player is None)]
    dismissal = _dismissal(tournament, account.id, now_ms)
    return [*role, *dismissal, entries.Reseated(now_ms, own.index, NOBODY), *reseated]


def _dismissal(tournament: Tournament, player_id: str, now_ms: int) -> list[Entry]:
    seated = (one for one in tournament.co_organisers if one.seat.id == player_id)
    return [entries.Appointed(now_ms, one.index, False) for one in seated]


def _reseat(tournament: Tournament, player_id: str, seat: Seat, now_ms: int) -> list[entries.Reseated]:
    found = [entries.Reseated(now_ms, None, seat)] if tournament.is_created_by(player_id) else []
    if player := tournament.by_id.get(player_id):
        # The rating stays, since the pairing numbers follow from it.
        keeps_name = player.is_named_by_organiser and seat.is_account
        seat = replace(seat, name=player.seat.name if keeps_name else seat.name, rating=player.seat.rating)
        found.append(entries.Reseated(now_ms, player.index, seat, keeps_name))
    return found


def ask_for_bye(
    tournament: Tournament, player_id: str, round_number: int | None, now_ms: int, *, cancel: bool = False
) -> list[Entry]:
    """Asks for a bye, or cancels one. Without a `round_number`, it is for the first round still open."""
    player, last_round = _participant(tournament, player_id), tournament.regulations.rounds
    if last_round is None or tournament.has_teams:
        raise Refusal(
            "byes_only_in_swiss",
            "Only a Swiss of single players has byes on request. Withdraw, and join again later.",
        )
    first_open = tournament.first_open_round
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
    if (player := tournament.find_entrant(player_id)) is None:
        raise Refusal("not_a_player", "You have not joined this tournament.")
    return player


def _require_changes_left(player: Participant) -> None:
    if player.changes >= MAX_CHANGES:
        raise Refusal(
            "too_many_entry_changes",
            f"You may leave, return or change your byes {MAX_CHANGES} times.",
            limit=MAX_CHANGES,
        )
