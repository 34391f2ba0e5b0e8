"""The Swiss system: a fixed number of rounds, in which competitors meet others who have as many points."""

from collections.abc import Iterator, Mapping
from functools import partial

from games.errors import Refusal
from tournaments.entries import Regulations, WaitReason
from tournaments.pairing import berger, swiss, tiebreaks
from tournaments.pairing.crosstable import Board, Circles, Draw
from tournaments.state import Tournament
from tournaments.systems.in_rounds import Field, WithCrosstable
from tournaments.systems.interface import Calculation, Caution


class Swiss(WithCrosstable):
    name = "swiss"
    player_tiebreaks, team_tiebreaks = tiebreaks.SWISS, tiebreaks.TEAM_SWISS
    most_players = 500
    most_teams = 100

    def defaults(self, *, of_teams: bool) -> Mapping[str, object]:
        return {"rounds": 5, "keep_apart": None} | ({} if of_teams else {"byes": 1})

    def cautions(self, regulations: Regulations, competitors: int | None) -> Iterator[Caution]:
        if competitors is None or competitors < 2:
            return
        rounds, everybody = regulations.rounds or 0, berger.round_count(competitors, 1)
        field = f"{competitors} {'teams' if regulations.team_boards else 'players'}"
        if rounds >= everybody:
            yield Caution(
                "is_round_robin",
                f"With {field}, everybody has met after {everybody} of {rounds} rounds: this is a round robin."
                " A Swiss may run out of pairings before that, and end early.",
            )
        elif rounds > competitors // 2 + 1:
            yield Caution(
                "may_end_early", f"With {field}, a Swiss may run out of pairings before round {rounds}."
            )
        elif 2**rounds < competitors:
            yield Caution("few_rounds", f"With {field} and {rounds} rounds, several may win every round.")

    def require_open(self, tournament: Tournament) -> None:
        if tournament.round == tournament.regulations.rounds:
            raise Refusal("last_round_paired", "The last round has been paired.")

    def planned_rounds(self, tournament: Tournament) -> int | None:
        return tournament.regulations.rounds

    def draw(
        self, tournament: Tournament, field: Field, mates: Circles
    ) -> Calculation[Draw | None] | Draw | WaitReason:
        if field.is_too_small and not field.is_forced:
            if field.paused and field.heard_from < 2:
                return "too_few_present"
            if _count_just_paused(tournament) > field.heard_from:
                return "most_away"
        if len(field.present) < 2 <= len(field.present) + len(field.resting) and not field.paused:
            # All the others have asked for a bye. The one who is left gets a point only for their first bye.
            alone = (tournament.participants[int(key)] for key in field.present)
            had = {one.key: any(board.result == "bye" for board in one.boards) for one in alone}
            return Draw(tuple(Board(key, None, "zero-bye" if had[key] else "bye") for key in had))
        table = self.crosstable(tournament)
        work = partial(swiss.pair_round, table, field.present, mates, is_forced=field.is_forced)
        return Calculation(len(table.entrants), work)


def _count_just_paused(tournament: Tournament) -> int:
    """Returns how many competitors are paused because they failed to come to the latest round."""
    return sum(
        one.seems_cut_off
        and any(board.round == tournament.round for player in one.players for board in player.boards[-1:])
        for one in tournament.competitors
    )
