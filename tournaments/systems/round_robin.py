"""The round robin: all play all, once in each cycle."""

from collections.abc import Iterator, Mapping

from games.errors import Refusal
from tournaments import crosstables
from tournaments.entries import Regulations, WaitReason
from tournaments.pairing import berger, tiebreaks
from tournaments.pairing.crosstable import PLAYED, POINTS, Circles, Draw
from tournaments.parts import Competitor
from tournaments.state import Tournament
from tournaments.systems.in_rounds import Field, WithCrosstable
from tournaments.systems.interface import Caution


class RoundRobin(WithCrosstable):
    name = "round_robin"
    player_tiebreaks, team_tiebreaks = tiebreaks.ROUND_ROBIN, tiebreaks.TEAM_ROUND_ROBIN
    most_players = most_teams = 30
    forfeits_leavers = True

    def defaults(self, *, of_teams: bool) -> Mapping[str, object]:
        return {"cycles": 1}

    def cautions(self, regulations: Regulations, competitors: int | None) -> Iterator[Caution]:
        if any(map(tiebreaks.is_buchholz, regulations.tiebreaks)):
            yield Caution(
                "buchholz_in_round_robin",
                "Buchholz tells little in a round robin, where all meet the same opponents. FIDE does not allow it there.",
            )

    def require_open(self, tournament: Tournament) -> None:
        if tournament.status != "created":
            raise Refusal("round_robin_started", "A round robin cannot be entered once it has started.")

    def planned_rounds(self, tournament: Tournament) -> int:
        competitors = tournament.competitor_count
        return berger.round_count(competitors, tournament.regulations.cycles or 1) if competitors > 1 else 0

    def draw(self, tournament: Tournament, field: Field, mates: Circles) -> Draw | WaitReason:
        """The round waits while most are away, since it would be forfeited by players who may only be cut off."""
        if field.is_too_small and not field.is_forced:
            return "too_few_present"
        absent = {one.key for one in tournament.competitors} - field.present
        return Draw(
            berger.pair_round(self.crosstable(tournament), tournament.regulations.cycles or 1, absent)
        )

    def annulled(self, tournament: Tournament) -> frozenset[Competitor]:
        return tournament.derive(_annulled)


def _annulled(tournament: Tournament) -> frozenset[Competitor]:
    """Returns those who have left with under half of their games completed, as FIDE's rule for round robins says.

    Whoever has missed most of their games, the latest among them, has left too, though they never said so.
    """
    completed = {one.key: list[bool]() for one in tournament.competitors}
    for boards in crosstables.rounds_of(tournament):
        for board in boards:
            if board.black is not None and board.result is not None:
                for key, points in zip(board.players, POINTS[board.result], strict=True):
                    completed[key].append(board.result in PLAYED or points > 0)
    games_each = (len(completed) - 1) * (tournament.regulations.cycles or 1)

    def is_annulled(one: Competitor) -> bool:
        games = completed[one.key]
        has_withdrawn = all(player.attendance in ("withdrawn", "removed") for player in one.players)
        has_stayed_away = tournament.annuls_no_shows and 2 * games.count(False) > games_each and not games[-1]
        return (
            (has_withdrawn or has_stayed_away)
            and tournament.status != "created"
            and 2 * sum(games) < games_each
        )

    return frozenset(filter(is_annulled, tournament.competitors))
