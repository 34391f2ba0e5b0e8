"""A tournament's game as PGN."""

from games.game import Game
from games.log import first_position, scoresheet_of
from games.pgn import game_tags
from rules.pgn.writer import write_game
from tournaments.state import Board, Tournament
from tournaments.systems.crosstable import Result

_RESULTS: dict[Result | None, str] = {"+/-": "1-0", "-/+": "0-1", "-/-": "*", None: "*"}


def board_pgn(tournament: Tournament, board: Board, game: Game | None) -> str:
    """Returns a board's game as PGN, with the result that the standings count.

    A game that the operator has deleted has only its tags.
    """
    tags = board_tags(tournament, board, game)
    if game is None:
        return write_game(tags, first_position(tournament.regulations.settings), [])
    return scoresheet_of(game).movetext.write_game(tags, first_position(game.setup.settings), game.ply)


def board_tags(tournament: Tournament, board: Board, game: Game | None) -> dict[str, str]:
    """Returns the tags of a board's game. Every export takes the counted result from `Result` here."""
    result = _RESULTS.get(board.result, str(board.result))
    tags = {"Event": tournament.regulations.name, "Round": str(board.round), "Board": str(board.number)}
    if game is None:
        white, black = (player.seat.name for player in board.players)
        return tags | {"Site": "Arbiter", "White": white, "Black": black, "Result": result}
    tags = game_tags(game) | tags
    if board.is_corrected and tags["Result"] != result:
        tags |= {"Result": result, "Termination": "adjudication"}
    return tags
