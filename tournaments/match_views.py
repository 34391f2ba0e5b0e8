"""Matches and the bracket, as clients see them."""

from collections.abc import Sequence
from typing import Literal

from tournaments import crosstables
from tournaments import view_types as types
from tournaments.pairing.crosstable import POINTS
from tournaments.parts import Board, Competitor, Match, Team
from tournaments.state import Tournament
from tournaments.systems import system_of
from tournaments.systems.bracket import Tie, Verdict
from tournaments.views import pairing_view


def ties_in(tournament: Tournament, round_number: int) -> list[Tie]:
    """Returns the matches of a round that has been paired, each with how it stands."""
    if (bracket := system_of(tournament).bracket(tournament)) is not None:
        return [tie for tie in bracket[round_number - 1] if tie.match]
    return list(map(_as_tie, tournament.rounds[round_number - 1].matches))


def match_view(tournament: Tournament, tie: Tie) -> types.MatchView:
    match, winner = tie.match, tie.verdict.winner
    points = (
        dict(zip(match.sides, crosstables.game_points_of(tournament, match), strict=False)) if match else {}
    )
    boards: Sequence[Board] = match.boards if match else ()
    return types.MatchView(
        match.number if match else None,
        [_side_view(tournament, side) if side else None for side in tie.sides],
        [pairing_view(tournament, board) for board in boards],
        [points.get(side, 0) if side else 0 for side in tie.sides],
        _id_of(winner) if winner else None,
        tie.verdict.decided_by,
        _status_of(tournament, tie),
        tie.is_for_third,
    )


def _status_of(tournament: Tournament, tie: Tie) -> Literal["to_come", "playing", "suspended", "over"]:
    if tie.verdict.stage == "to_come":
        return "to_come"
    if tie.verdict.stage == "over" or (tie.needs_game and tournament.is_over):
        return "over"
    return "suspended" if tie.is_suspended else "playing"


def _as_tie(match: Match) -> Tie:
    """Outside a knockout a match may be drawn, and nobody wins a bye."""
    sides = (match.sides[0], match.sides[1] if match.sides[1:] else None)
    if match.result is None or match.bye:
        return Tie(sides, match, Verdict("over", decided_by="bye") if match.bye else Verdict("in_play"))
    first, second = POINTS[match.result]
    return Tie(sides, match, Verdict("over", None if first == second else sides[first < second], "score"))


def _side_view(tournament: Tournament, side: Competitor) -> types.SideView:
    """A bracket is shown in slices, so before the start a side may have left by now, and has no seed."""
    return types.SideView(_id_of(side), side.name, tournament.derive(crosstables.seeds_of).get(side, 0))


def _id_of(side: Competitor) -> str:
    return side.id if isinstance(side, Team) else side.seat.id
