"""A tournament's game as PGN."""

from games.game import Game
from games.log import first_position, scoresheet_of
from games.pgn import game_tags
from rules.pgn.writer import write_game
from tournaments.parts import Board
from tournaments.state import Tournament
from tournaments.table import score_of


def board_pgn(tournament: Tournament, board: Board, game: Game | None) -> str:
    """Returns a board's game as PGN, with the result that the standings count.

    A game that the operator has deleted has only its tags.
    """
    tags = board_tags(tournament, board, game)
    if game is None:
        return write_game(tags, first_position(tournament.regulations.settings), [])
    return scoresheet_of(game).movetext.write_game(tags, first_position(game.setup.settings), game.ply)


def board_tags(tournament: Tournament, board: Board, game: Game | None) -> dict[str, str]:
    """Returns the tags of a board's game. Its names and its result are those of the table of results."""
    score, own = score_of(tournament, board), game_tags(game) if game else {"Site": "Arbiter"}
    tags = own | {"Event": tournament.regulations.name, "Round": str(board.round), "Board": str(board.number)}
    for color, player in zip(("White", "Black"), board.players, strict=True):
        tags[color] = player.name
        if player.team is not None:
            tags[f"{color}Team"] = player.team.name
    # A game that has only just ended keeps its own result until the tournament has counted it.
    tags["Result"] = score.result or own.get("Result", "*")
    if board.is_corrected and tags["Result"] != own.get("Result"):
        tags["Termination"] = "adjudication"
    if not score.counts:
        tags["Annulled"] = "A player left early" if score.is_annulled else "It did not end in time"
    if board.is_armageddon:
        tags["Armageddon"] = "Black wins with a draw"
    return tags
