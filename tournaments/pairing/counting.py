"""How a crosstable's boards count. The standings and the TRF both read it here, so that they agree."""

from collections.abc import Iterator

from msgspec.structs import replace

from tournaments.pairing.crosstable import PLAYED, Board, Crosstable, Result


def is_annulled(table: Crosstable, board: Board) -> bool:
    return not table.annulled.isdisjoint(board.players)


def counted(table: Crosstable) -> Crosstable:
    """Returns the table with each annulled board as a double forfeit, which keeps its place in the schedule."""
    rounds = tuple(
        tuple(
            Board(board.white, board.black, "zero-bye" if board.black is None else "-/-")
            if board.result and is_annulled(table, board)
            else board
            for board in boards
        )
        for boards in table.rounds
    )
    return replace(table, rounds=rounds)


def unplayed(table: Crosstable, white: str, black: str | None, result: Result) -> Board:
    """Returns a bye or a forfeit. Between teams, it holds the game points that are due without play."""
    boards = table.team_boards or 0
    half = (boards / 2, 0)
    due: dict[Result, tuple[float, float]] = {
        "bye": half,
        "half-bye": half,
        "+/-": (boards, 0),
        "-/+": (0, boards),
    }
    return Board(white, black, result, due.get(result, (0, 0)))


def is_meeting(match: Board) -> bool:
    """Whether two teams count as having met. For gacrux they also have if each won a board by forfeit."""
    return match.result in PLAYED or all(match.game_points)


def games_of(table: Crosstable, match: Board) -> Iterator[tuple[int, Board, tuple[str, ...]]]:
    """Yields each game of a match, with its board's number and the team of each of its players."""
    members = next(team.members for team in table.entrants if team.id == match.white)
    for number, game in enumerate(match.games, 1):
        if game is not None:
            in_order = game.white in members if game.black is None else number % 2 == 1
            teams = match.players if in_order else match.players[::-1]
            yield number, game, teams[: len(game.players)]
