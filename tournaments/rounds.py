"""Between a tournament and its pairing system: what the system is asked, and how its answer is stored."""

from collections.abc import Sequence

from msgspec import Struct

from tournaments import entries
from tournaments.entries import Entry, Pairing, Placing
from tournaments.results import forfeit_between
from tournaments.schedule import arena_is_open, is_round_due
from tournaments.state import Participant, Round, Tournament
from tournaments.systems import arena, crosstable, round_robin
from tournaments.systems.crosstable import Crosstable, Entrant, Standing

_REMATCH_AFTER_MS = 1_500  # Two players who have just met wait this long for somebody else to become free.


class Field(Struct, frozen=True):
    """All that the next round of a Swiss depends on."""

    table: Crosstable
    present: frozenset[str]
    resting: tuple[int, ...]  # the indices of the players who have asked for a bye


def crosstable_of(tournament: Tournament, *, paused_are_out: bool = False) -> Crosstable:
    system = tournament.regulations.system
    assert system != "arena"
    listed = [player for player in tournament.participants if player.is_listed]
    staying = ("active",) if paused_are_out else ("active", "paused")
    return Crosstable(
        system,
        crosstable.by_pairing_number(
            Entrant(player.key, player.seat.name, player.seat.rating) for player in listed
        ),
        tuple(map(_as_played, tournament.rounds)),
        tournament.planned_rounds or 0,
        frozenset(player.key for player in listed if player.attendance not in staying),
    )


def annulled_in(tournament: Tournament) -> list[Participant]:
    """Returns the players who left a round robin so early that none of their games counts."""
    if tournament.regulations.system != "round_robin":
        return []
    keys = round_robin.annulled(crosstable_of(tournament))
    return [player for player in tournament.participants if player.key in keys]


def field_of(tournament: Tournament) -> Field:
    """Returns the next round's field. Once closed it only shrinks, so nobody can hold up its pairing."""
    active = [player for player in tournament.participants if player.attendance == "active"]
    if len(stayed := [player for player in active if player not in tournament.moved_since_closing]) >= 2:
        active = stayed
    resting = {player.index: player for player in active if tournament.round + 1 in player.byes}
    present = frozenset(player.key for player in active if player.index not in resting)
    return Field(crosstable_of(tournament), present, tuple(resting))


def close_field(tournament: Tournament, round_number: int, now_ms: int) -> list[Entry]:
    is_open = is_next(tournament, round_number, now_ms) and not tournament.is_field_closed
    return [entries.FieldClosed(now_ms)] if is_open else []


def add_swiss_round(
    field: Field,
    boards: Sequence[crosstable.Board] | None,
    tournament: Tournament,
    now_ms: int,
    *,
    is_last_try: bool = False,
) -> list[Entry]:
    """Returns the entry that adds a Swiss round, or that ends the tournament if none can be paired.

    `boards` is the pairing that was worked out for `field`. It is discarded if the field has changed since,
    except on the last try.
    """
    if not is_next(tournament, len(field.table.rounds) + 1, now_ms):
        return []
    if not is_last_try and _has_changed(field, tournament):
        return []
    if len(field.present) + len(field.resting) < 2:
        return [entries.Finished(now_ms, "too_few_players")]
    if boards is None and len(field.present) >= 2:
        return [entries.Finished(now_ms, "no_pairing")]
    if boards is None:  # At most one player is present, and all the others have asked for a bye.
        alone = [tournament.participants[int(key)] for key in field.present]
        boards = [
            crosstable.Board(one.key, None, "zero-bye" if _has_had(one, "bye") else "bye") for one in alone
        ]
    byes = tuple(
        Pairing(
            index, None, "zero-bye" if _has_had(tournament.participants[index], "half-bye") else "half-bye"
        )
        for index in field.resting
    )
    pairings = (_after_leavers(tournament, _as_pairing(board)) for board in boards)
    return [entries.Paired(now_ms, tuple(pairing for pairing in pairings if pairing is not None), byes)]


def add_round_robin_round(tournament: Tournament, round_number: int, now_ms: int) -> list[Entry]:
    if not is_next(tournament, round_number, now_ms):
        return []
    if not any(player.attendance == "active" for player in tournament.participants):
        return [entries.Finished(now_ms, "too_few_players")]
    table = crosstable_of(tournament, paused_are_out=True)
    boards = round_robin.pair_round(table, tournament.regulations.cycles or 1)
    return [entries.Paired(now_ms, tuple(map(_as_pairing, boards)))]


def add_arena_round(present: Sequence[Participant], tournament: Tournament, now_ms: int) -> list[Entry]:
    free = {player.key: player for player in present if player in tournament.free_since_ms}
    if len(free) < 2 or not arena_is_open(tournament, now_ms):
        return []
    since_ms = {key: tournament.free_since_ms[player] for key, player in free.items()}
    in_order = [(key, free[key].history) for key in tournament.ranking.in_order(free)]
    pairings = tuple(
        _as_pairing(board)
        for board in arena.pair_free(in_order, bool(tournament.in_play), since_ms)
        if not tournament.in_play
        or free[board.white].history.last_opponent != board.black
        or now_ms - since_ms[board.white] >= _REMATCH_AFTER_MS
    )
    return [entries.Paired(now_ms, pairings)] if pairings else []


def as_placing(standing: Standing) -> Placing:
    return Placing(
        int(standing.player),
        standing.rank,
        standing.number,
        standing.points,
        tuple(standing.tiebreaks.values()),
    )


def as_standing(tournament: Tournament, placing: Placing) -> Standing:
    tiebreaks = dict(zip(tournament.regulations.tiebreaks, placing.tiebreaks, strict=False))
    return Standing(placing.rank, placing.number, str(placing.player), placing.points, tiebreaks)


def is_next(tournament: Tournament, round_number: int, now_ms: int) -> bool:
    return round_number == tournament.round + 1 and is_round_due(tournament, now_ms)


def _has_changed(field: Field, tournament: Tournament) -> bool:
    now = field_of(tournament)
    # A closed field's crosstable still follows late entries and corrections, so it is not compared.
    if tournament.is_field_closed:
        return (now.present, now.resting) != (field.present, field.resting)
    return now != field


def _has_had(player: Participant, bye: crosstable.Bye) -> bool:
    return any(board.result == bye for board in player.boards)


def _after_leavers(tournament: Tournament, pairing: Pairing) -> Pairing | None:
    """Adjusts a pairing for players who left while the last try was worked out.

    A removed player forfeits, but one who has only withdrawn may still come and play.
    """
    white = tournament.participants[pairing.white]
    if pairing.black is None:
        return pairing if white.attendance == "active" else None
    are_there = [player.attendance != "removed" for player in (white, tournament.participants[pairing.black])]
    return pairing if all(are_there) else Pairing(pairing.white, pairing.black, forfeit_between(*are_there))


def _as_pairing(board: crosstable.Board) -> Pairing:
    return Pairing(int(board.white), None if board.black is None else int(board.black), board.result)


def _as_played(paired: Round) -> tuple[crosstable.Board, ...]:
    if paired.as_played is None:
        paired.as_played = tuple(
            crosstable.Board(board.white.key, board.black.key if board.black else None, board.result)
            for board in (*paired.boards, *paired.requested_byes)
        )
    return paired.as_played
