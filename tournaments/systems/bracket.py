"""A knockout's bracket: who meets whom, and how each match stands."""

from typing import Literal, NamedTuple

from tournaments.crosstables import seeds_of
from tournaments.pairing.crosstable import POINTS
from tournaments.parts import Board, Competitor, Match
from tournaments.state import Tournament

DecidedBy = Literal["score", "armageddon", "bye", "disqualification", "next_round"]


class Verdict(NamedTuple):
    """How a match stands. A match that is `over` without a winner was lost by both."""

    stage: Literal["to_come", "in_play", "next_leg", "next_armageddon", "over"]
    winner: Competitor | None = None
    decided_by: DecidedBy | None = None
    legs: int = 0  # the legs played so far, leaving out replayed ones and Armageddon


class Tie(NamedTuple):
    """One place in the bracket. A side is None while it is unknown, and at a bye."""

    sides: tuple[Competitor | None, Competitor | None]  # the upper and the lower
    match: Match | None
    verdict: Verdict
    is_for_third: bool = False

    @property
    def known_sides(self) -> list[Competitor]:
        return [side for side in self.sides if side is not None]

    @property
    def needs_game(self) -> bool:
        return self.verdict.stage in ("next_leg", "next_armageddon")

    @property
    def is_suspended(self) -> bool:
        """Whether the match needs another game, and neither side is there for it."""
        return self.needs_game and not any(
            side.is_present and not side.seems_cut_off for side in self.known_sides
        )

    @property
    def losers(self) -> list[Competitor]:
        is_over = self.verdict.stage == "over"
        return [side for side in self.known_sides if is_over and side is not self.verdict.winner]


def round_count(competitors: int) -> int:
    return max(0, competitors - 1).bit_length()


def bracket_of(tournament: Tournament) -> list[list[Tie]]:
    """Returns every round from top to bottom, with those to come. A match for third place follows the final."""
    seeded = list(tournament.derive(seeds_of))
    last_round, rounds = round_count(len(seeded)), list[list[Tie]]()
    sides = [seeded[seed] if seed < len(seeded) else None for seed in _seed_order(last_round)]
    for number in range(1, last_round + 1):
        pairs = list(zip(sides[::2], sides[1::2], strict=True))
        ties = [_tie(tournament, number, pair) for pair in pairs]
        if number == last_round and tournament.regulations.third_place and len(seeded) > 3:
            upper, lower = (
                tie.losers[0] if tie.verdict.winner and tie.losers else None for tie in rounds[-1]
            )
            ties.append(_tie(tournament, number, (upper, lower), is_for_third=True))
        rounds.append(ties)
        sides = [tie.verdict.winner for tie in ties]
    return rounds


def _seed_order(rounds: int) -> list[int]:
    """Returns the seeds, from 0, as they stand in the bracket: the best two can meet only in the final."""
    order = [0]
    for _ in range(rounds):
        order = [one for seed in order for one in (seed, 2 * len(order) - 1 - seed)]
    return order


def _tie(
    tournament: Tournament,
    number: int,
    sides: tuple[Competitor | None, Competitor | None],
    *,
    is_for_third: bool = False,
) -> Tie:
    known = [side for side in sides if side is not None]
    if number > tournament.round:
        is_bye = number == 1 and len(known) == 1
        return Tie(
            sides, None, Verdict("over", known[0], "bye") if is_bye else Verdict("to_come"), is_for_third
        )
    matches = tournament.derive(_matches_by_side)
    if not known:
        return Tie(sides, None, Verdict("over"), is_for_third)
    match = matches[number, known[0]]
    verdict = _verdict_on(tournament, match)
    if number < tournament.round:
        # A round that has been paired stands, whatever is corrected afterwards.
        through = [side for side in known if _is_through(matches.get((number + 1, side)), tournament)]
        winner = through[0] if through else None
        decided_by: DecidedBy | None = verdict.decided_by if winner is verdict.winner else "next_round"
        verdict = Verdict("over", winner, decided_by if winner else None)
    return Tie(sides, match, verdict, is_for_third)


def _matches_by_side(tournament: Tournament) -> dict[tuple[int, Competitor], Match]:
    matches = (match for paired in tournament.rounds for match in paired.matches)
    return {(match.round, side): match for match in matches for side in match.sides}


def _is_through(later: Match | None, tournament: Tournament) -> bool:
    """The second match of the last round is for third place, so its sides did not win their semi-finals."""
    return later is not None and not (
        later.number == 2 and later.round == round_count(tournament.competitor_count)
    )


def _verdict_on(tournament: Tournament, match: Match) -> Verdict:
    if len(match.sides) == 1:
        return Verdict("over", match.sides[0], "bye")
    if match.is_in_play:
        return Verdict("in_play")
    if len(eligible := [side for side in match.sides if not side.is_disqualified]) < 2:
        return Verdict("over", eligible[0], "disqualification") if eligible else Verdict("over")
    counted = match.counted_legs
    legs = sum(not leg[0].is_armageddon for leg in counted)
    (first, second), regulations = match.score, tournament.regulations
    legs_left = max(0, (regulations.games or 1) - legs)
    if abs(first - second) > legs_left * (regulations.team_boards or 1):
        return Verdict("over", match.sides[first < second], "score")
    if not legs_left and (deciders := [leg[0] for leg in counted if leg[0].is_armageddon]):
        winner = _winner_of_armageddon(match, deciders[0])
        return Verdict("over", winner, "armageddon" if winner else None)
    if not legs_left and not first:
        return Verdict("over")
    return Verdict("next_leg" if legs_left else "next_armageddon", legs=legs)


def _winner_of_armageddon(match: Match, board: Board) -> Competitor | None:
    """Black wins with a draw."""
    assert board.result is not None and board.slot is not None
    white, black = POINTS[board.result]
    return match.sides[board.slot.white_side ^ (black > 0)] if white or black else None
