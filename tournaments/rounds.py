"""The next round: who is there for it, and how the system's draw is stored."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from tournaments import crosstables, entries
from tournaments.entries import Entry, MatchPairing, Pairing, WaitReason
from tournaments.lineups import leg_of
from tournaments.pairing import crosstable
from tournaments.pairing.crosstable import Circles, Draw
from tournaments.parts import Participant
from tournaments.results import forfeit_between
from tournaments.schedule import are_games_due, is_round_due
from tournaments.state import Tournament
from tournaments.systems import system_of
from tournaments.systems.in_rounds import Field, InRounds
from tournaments.systems.interface import Calculation


class Basis(NamedTuple):
    """All that a draw depends on. A draw is discarded if its basis has changed meanwhile."""

    round: int
    field: Field
    entrants: list[str]
    history: tuple[tuple[crosstable.Board, ...], ...]
    planned_rounds: int | None


def basis_of(tournament: Tournament) -> Basis:
    """Returns what the next round is drawn from. Once the field is closed it only shrinks, so nobody can hold up its pairing."""
    number, competitors = tournament.round + 1, tournament.competitors
    present = [one for one in competitors if one.is_present]
    if len(stayed := [one for one in present if one not in tournament.moved_since_closing]) >= 2:
        present = stayed
    resting = tuple(one.key for one in present if isinstance(one, Participant) and number in one.byes)
    is_forced = tournament.has_stalled and tournament.is_round_called
    return Basis(
        number,
        Field(
            frozenset(one.key for one in present).difference(resting),
            resting,
            sum(one.seems_cut_off for one in competitors),
            sum(not one.seems_cut_off for one in present) - len(resting),
            is_forced,
        ),
        [one.key for one in competitors],
        crosstables.rounds_of(tournament),
        system_of(tournament).planned_rounds(tournament),
    )


def draw(
    tournament: Tournament, basis: Basis, mates: Circles = ()
) -> Calculation[Draw | None] | Draw | WaitReason:
    return _system_of(tournament).draw(tournament, basis.field, mates)


def mates_in(tournament: Tournament, groups_by_id: Mapping[str, Set[str]]) -> Circles:
    """Returns, for each group that `keep_apart` names, the competitors who have a player in it."""
    circles, prefix = dict[str, dict[str, None]](), tournament.regulations.keep_apart
    for one in tournament.competitors:
        for group_id in (found for player in one.players for found in groups_by_id.get(player.seat.id, ())):
            if prefix and group_id.startswith(prefix):
                circles.setdefault(group_id, {})[one.key] = None
    return tuple(sorted(tuple(circle) for circle in circles.values() if len(circle) > 1))


def close_field(tournament: Tournament, round_number: int, now_ms: int) -> list[Entry]:
    is_open = is_next(tournament, round_number, now_ms) and not tournament.is_field_closed
    return [entries.FieldClosed(now_ms)] if is_open else []


def add_round(
    basis: Basis,
    drawn: Draw | WaitReason | None,
    tournament: Tournament,
    now_ms: int,
    *,
    is_last_try: bool = False,
) -> list[Entry]:
    """Returns the entry that adds the round that was drawn from `basis`, or that says why there is none.

    The draw is discarded if its basis has changed since, except on the last try.
    """
    if not is_next(tournament, basis.round, now_ms):
        return []
    if not (is_last_try and isinstance(drawn, Draw)) and _has_changed(basis, tournament):
        return []
    if isinstance(drawn, str):
        return [entries.Stalled(now_ms, drawn)]
    if drawn is None:
        return [_without_round(tournament, basis.field, now_ms)]
    if tournament.has_teams or system_of(tournament).has_bracket:
        return [_paired_in_matches(tournament, drawn, now_ms)]
    pairings = (_after_leavers(tournament, board, basis.field) for board in drawn.boards)
    resting = (tournament.participants[int(key)] for key in basis.field.resting)
    byes = tuple(Pairing(player.index, None, bye_for(tournament, player, basis.round)) for player in resting)
    return [entries.Paired(now_ms, tuple(filter(None, pairings)), byes, kept_apart=drawn.kept_apart)]


def add_games(free: list[Participant], tournament: Tournament, now_ms: int) -> list[Entry]:
    return (
        system_of(tournament).next_games(free, tournament, now_ms)
        if are_games_due(tournament, now_ms)
        else []
    )


def bye_for(tournament: Tournament, player: Participant, round_number: int) -> crosstable.Bye:
    """Returns what the player's requested bye for this round, which is not yet paired, will be worth."""
    had = sum(board.result == "half-bye" and not board.number for board in player.boards)
    had += sum(tournament.round < earlier < round_number for earlier in player.byes)
    is_worth_half = had < tournament.regulations.byes and round_number != tournament.regulations.rounds
    return "half-bye" if is_worth_half else "zero-bye"


def is_next(tournament: Tournament, round_number: int, now_ms: int) -> bool:
    return round_number == tournament.round + 1 and is_round_due(tournament, now_ms)


def _system_of(tournament: Tournament) -> InRounds:
    system = system_of(tournament)
    assert isinstance(system, InRounds)
    return system


def _has_changed(basis: Basis, tournament: Tournament) -> bool:
    now = basis_of(tournament)
    # A closed field's crosstable still follows late entries and corrections, so it is not compared.
    return now.field != basis.field if tournament.is_field_closed else now != basis


def _without_round(tournament: Tournament, field: Field, now_ms: int) -> Entry:
    """The tournament ends only if everybody who could play is there, and the rules still allow no pairing."""
    if all(one.key in field.present for one in tournament.competitors if one.may_play_on):
        return entries.Finished(now_ms, "no_pairing")
    return entries.Stalled(now_ms, "too_few_present" if field.is_too_small else "no_pairing")


def _paired_in_matches(tournament: Tournament, drawn: Draw, now_ms: int) -> entries.Paired:
    pairings, matches = list[Pairing](), list[MatchPairing]()
    boards, seats_paused = tournament.regulations.team_boards or 1, _system_of(tournament).seats_paused
    for number, board in enumerate(drawn.boards, 1):
        sides = [tournament.competitor(key) for key in board.players]
        if len(sides) == 1:
            matches.append(MatchPairing(sides[0].index, None, board.result))
        else:
            matches.append(MatchPairing(sides[0].index, sides[1].index))
            pairings += leg_of(sides, number, boards, seats_paused=seats_paused)
    return entries.Paired(now_ms, tuple(pairings), matches=tuple(matches), kept_apart=drawn.kept_apart)


def _after_leavers(tournament: Tournament, board: crosstable.Board, field: Field) -> Pairing | None:
    """Returns the board's pairing, adjusted for players who left while the last try was worked out.

    A player who was put out forfeits, but one who has only withdrawn may still come and play.
    """
    white, *black = (tournament.participants[int(key)] for key in board.players)
    if not black:
        has_left = white.key in field.present and not white.is_present
        return None if has_left else Pairing(white.index, None, board.result)
    are_there = [player.may_play_on for player in (white, *black)]
    return Pairing(
        white.index, black[0].index, board.result or (None if all(are_there) else forfeit_between(*are_there))
    )
