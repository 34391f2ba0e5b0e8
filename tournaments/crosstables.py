"""A tournament's competitors and rounds, in the form that the calculations and the TRF take."""

from statistics import fmean

from tournaments.pairing import crosstable
from tournaments.pairing.crosstable import Entrant
from tournaments.parts import Board, Competitor, Match, Participant, Round, Team
from tournaments.state import Tournament


def entrants_of(tournament: Tournament) -> tuple[Entrant, ...]:
    """Returns the competitors in the order of their pairing numbers."""
    dropped = dict[Team, list[Participant]]()
    for player in tournament.participants if tournament.has_teams else ():
        if player.team is not None and player not in player.team.players:
            dropped.setdefault(player.team, []).append(player)

    def entrant(one: Competitor) -> Entrant:
        if isinstance(one, Participant):
            return Entrant(one.key, one.name, one.rating)
        members = tuple(player.key for player in (*one.players, *dropped.get(one, ())))
        return Entrant(one.key, one.name, rating_of(tournament, one), members)

    return crosstable.by_pairing_number(map(entrant, tournament.competitors))


def seeds_of(tournament: Tournament) -> dict[Competitor, int]:
    """Returns each competitor's pairing number, the best first."""
    return {
        tournament.competitor(entrant.id): seed for seed, entrant in enumerate(entrants_of(tournament), 1)
    }


def rating_of(tournament: Tournament, team: Team) -> int | None:
    """A team is seeded by the mean rating of the rated players on its boards, without its reserves."""
    players = team.listed_players if tournament.status == "created" else team.seeded_by
    ratings = [player.rating for player in players[: tournament.regulations.team_boards] if player.rating]
    return round(fmean(ratings)) if ratings else None


def rounds_of(tournament: Tournament) -> tuple[tuple[crosstable.Board, ...], ...]:
    return tuple(_as_played(tournament, paired) for paired in tournament.rounds)


def game_points_of(tournament: Tournament, match: Match) -> tuple[float, float]:
    """A team's bye in a Swiss is worth a draw on every board."""
    if match.bye in ("bye", "half-bye"):
        return (tournament.regulations.team_boards or 0) / 2, 0
    return match.score


def _as_played(tournament: Tournament, paired: Round) -> tuple[crosstable.Board, ...]:
    if paired.as_played is None:
        paired.as_played = tuple(_of_match(tournament, match) for match in paired.matches) or tuple(
            map(_of_board, (*paired.boards, *paired.requested_byes))
        )
    return paired.as_played


def _of_board(board: Board) -> crosstable.Board:
    return crosstable.Board(board.white.key, board.black.key if board.black else None, board.result)


def _of_match(tournament: Tournament, match: Match) -> crosstable.Board:
    first, *second = (side.key for side in match.sides)
    games: list[crosstable.Board | None] = [*map(_of_board, match.boards)]
    # Players move up, so the boards that both teams leave empty are the last.
    games += [None] * ((tournament.regulations.team_boards or 0) - len(games) if second else 0)
    return crosstable.Board(
        first, second[0] if second else None, match.result, game_points_of(tournament, match), tuple(games)
    )
