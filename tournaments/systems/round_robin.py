"""The round robin: all play all, once in each cycle."""

from collections.abc import Iterator, Mapping, Sequence

from games.errors import Refusal
from tournaments import crosstables
from tournaments.entries import Regulations
from tournaments.pairing import berger, tiebreaks
from tournaments.pairing.crosstable import PLAYED, POINTS, Circles, Draw
from tournaments.parts import Competitor
from tournaments.state import Tournament
from tournaments.systems.in_rounds import Field, WithCrosstable
from tournaments.systems.interface import Caution


class RoundRobin(WithCrosstable):
    name = "round_robin"
    most_players = most_teams = 30

    def defaults(self, *, of_teams: bool) -> Mapping[str, object]:
        return {"cycles": 1}

    def tiebreaks(self, typed: Sequence[str] | None, *, of_teams: bool) -> tuple[str, ...]:
        if typed is None:
            return tiebreaks.TEAM_ROUND_ROBIN if of_teams else tiebreaks.ROUND_ROBIN
        return tiebreaks.read_tiebreaks(typed, of_teams=of_teams)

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

    def draw(self, tournament: Tournament, field: Field, mates: Circles) -> Draw | None:
        """The round waits while most are away, since it would be forfeited by players who may only be cut off."""
        competitors = tournament.competitors
        paused = sum(one.is_paused for one in competitors)
        if len(field.present) < max(2, paused) and not field.is_forced:
            return None
        absent = {one.key for one in competitors} - field.present
        return Draw(
            berger.pair_round(self.crosstable(tournament), tournament.regulations.cycles or 1, absent)
        )

    def annulled(self, tournament: Tournament) -> frozenset[Competitor]:
        return tournament.derive(_annulled)


def _annulled(tournament: Tournament) -> frozenset[Competitor]:
    """Returns those who have left with under half of their games completed, as FIDE's rule for round robins says.

    Once the event is over, it does not matter how they left: they missed their last game. Until then a player
    who has only failed to come is expected back.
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
        if tournament.is_over and tournament.annuls_no_shows:
            return games[-1:] == [False] and 2 * sum(games) < len(games)
        has_left = all(player.attendance in ("withdrawn", "removed") for player in one.players)
        return has_left and tournament.status != "created" and 2 * sum(games) < games_each

    return frozenset(filter(is_annulled, tournament.competitors))
