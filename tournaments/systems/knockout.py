"""The knockout: whoever loses a match is out. Each match goes on to its next game without waiting for others."""

from collections import Counter
from collections.abc import Mapping, Sequence

from games.errors import Refusal
from tournaments import entries
from tournaments.crosstables import seeds_of
from tournaments.entries import EndReason, Entry, Regulations, WaitReason
from tournaments.lineups import leg_of
from tournaments.pairing.crosstable import MATCH_POINTS, Board, Circles, Draw, Standing, with_shared_ranks
from tournaments.parts import Competitor, Match, Participant, Team, is_void
from tournaments.state import Tournament
from tournaments.systems.bracket import Tie, bracket_of, round_count
from tournaments.systems.in_rounds import Field, InRounds


class Knockout(InRounds):
    most_players = most_teams = 256
    has_bracket = seats_paused = forfeits_leavers = True
    most_replays = 2  # Without a limit, two players could hold up a round for ever.

    def defaults(self, *, of_teams: bool) -> Mapping[str, object]:
        return {"games": 1 if of_teams else 2, "third_place": False}

    def tiebreaks(self, typed: Sequence[str] | None, *, of_teams: bool) -> tuple[str, ...]:
        return ()

    def check(self, regulations: Regulations) -> None:
        if regulations.games not in (1, 2, 4):
            raise Refusal("invalid_field", "A match has 1, 2 or 4 `games`.", field="games")
        if (control := regulations.settings.time_control) is not None and control.days:
            raise Refusal(
                "conflicting_field",
                "A knockout needs a `time_control` of minutes, for its Armageddon games.",
                field="time_control",
            )

    def require_open(self, tournament: Tournament) -> None:
        if tournament.status != "created":
            raise Refusal("knockout_started", "A knockout cannot be entered once it has started.")

    def is_eliminated(self, tournament: Tournament, competitor: Competitor) -> bool:
        return bool(tournament.rounds) and competitor in tournament.derive(_eliminated)

    def planned_rounds(self, tournament: Tournament) -> int:
        return round_count(tournament.competitor_count)

    def bracket(self, tournament: Tournament) -> list[list[Tie]]:
        return tournament.derive(bracket_of)

    def is_pairing(self, tournament: Tournament, now_ms: int) -> bool:
        return any(tie.needs_game and not tie.is_suspended for tie in _current(tournament))

    def next_games(self, free: Sequence[Participant], tournament: Tournament, now_ms: int) -> list[Entry]:
        pairings = []
        for tie in _current(tournament):
            match, verdict = tie.match, tie.verdict
            if (
                match is not None
                and tie.needs_game
                and not (tie.is_suspended or _gathers(tournament, match, now_ms))
            ):
                is_armageddon = verdict.stage == "next_armageddon"
                pairings += leg_of(
                    match.sides,
                    match.number,
                    1 if is_armageddon else tournament.regulations.team_boards or 1,
                    earlier_legs=verdict.legs,
                    seats_paused=True,
                    is_armageddon=is_armageddon,
                )
        return [entries.Continued(now_ms, tuple(pairings))] if pairings else []

    def draw(self, tournament: Tournament, field: Field, mates: Circles) -> Draw:
        """White in the first game goes to the side that has begun with it less often, then to the better seed."""
        seeds, whites = tournament.derive(seeds_of), Counter[Competitor]()
        for match in (match for paired in tournament.rounds for match in paired.matches):
            whites.update(dict(zip(match.sides, (1, -1), strict=True)) if len(match.sides) == 2 else {})
        ties = tournament.derive(bracket_of)[tournament.round]
        matches = [sorted(tie.known_sides, key=lambda side: (whites[side], seeds[side])) for tie in ties]
        return Draw(
            tuple(
                Board(sides[0].key, sides[1].key) if sides[1:] else Board(sides[0].key, None, "zero-bye")
                for sides in matches
                if sides
            )
        )

    def rank(self, tournament: Tournament) -> list[Standing]:
        """Those who came equally far share a rank, and are listed by seed."""
        seeds, reached = tournament.derive(seeds_of), Counter[Competitor]()
        for number, ties in enumerate(tournament.derive(bracket_of), 1):
            for tie in ties:
                if (winner := tie.verdict.winner) is not None:
                    # A win for third place lifts a semi-finalist above the other, and not up to the finalists.
                    reached[winner] = 2 * number - 3 if tie.is_for_third else 2 * number

        ranked = with_shared_ranks(seeds, lambda one: (one.is_disqualified, -reached[one]))
        return [
            Standing(rank, seeds[one], one.key, self._points(tournament, one), {}) for rank, one in ranked
        ]

    def keeps_derived(self, tournament: Tournament, entry: Entry) -> bool:
        """A large bracket is costly to work out, and who comes and goes after the start does not change it."""
        return tournament.status != "created" and isinstance(
            entry, entries.AttendanceChanged | entries.TeamSet | entries.Entered
        )

    def reason_to_end(self, tournament: Tournament) -> EndReason | None:
        if self.is_pairing(tournament, tournament.at_ms) or self.reason_to_wait(tournament):
            return None
        if tournament.round >= self.planned_rounds(tournament):
            return "completed"
        is_anybody_in = any(tie.known_sides for tie in tournament.derive(bracket_of)[tournament.round])
        return None if is_anybody_in else "too_few_players"

    def reason_to_wait(self, tournament: Tournament) -> WaitReason | None:
        """A match whose sides are both away is lost by both when the next round is paired.

        If most of the round's matches are suspended, or the final is, it waits: their players may only be cut off.
        """
        if tournament.in_play or tournament.is_round_called or self.is_pairing(tournament, tournament.at_ms):
            return None
        ties = [tie for tie in _current(tournament) if len(tie.known_sides) == 2 and not tie.is_for_third]
        suspended = sum(
            tie.is_suspended and any(side.may_play_on for side in tie.known_sides) for tie in ties
        )
        return "too_few_present" if 2 * suspended > len(ties) else None

    def _points(self, tournament: Tournament, one: Competitor) -> float:
        if isinstance(one, Team):
            return sum(
                MATCH_POINTS[match.result][match.sides.index(one)] for match in one.matches if match.result
            )
        return sum(line.points or 0 for line in self.sheet(tournament, one))


def _current(tournament: Tournament) -> list[Tie]:
    return tournament.derive(bracket_of)[tournament.round - 1] if tournament.round else []


def _gathers(tournament: Tournament, match: Match, now_ms: int) -> bool:
    """Whether a match that nobody came to still waits for the rest of its players, since some are coming back."""
    is_short = any(player.is_paused for side in match.sides for player in side.players)
    return now_ms < tournament.gathering_until_ms and is_short and any(map(is_void, match.legs[-1:]))


def _eliminated(tournament: Tournament) -> set[Competitor]:
    ties = [tie for ties in tournament.derive(bracket_of) for tie in ties]
    for_third = {
        side for tie in ties if tie.is_for_third and tie.verdict.stage != "over" for side in tie.sides
    }
    return {side for tie in ties if not tie.is_for_third for side in tie.losers} - for_third
