"""A game as PGN, with its review written in."""

from collections.abc import Callable

from games.errors import Refusal
from games.game import Game
from games.log import first_position
from games.move_list import clocks_left_ms, moves_in
from games.pgn import game_tags
from rules.pgn import Note, write_game
from services.reviews.asking import find_review
from services.reviews.records import Done
from store.games.reviews import Reviews

_PLIES_A_TOKEN = 100
_NAGS = {"inaccuracy": 6, "mistake": 2, "blunder": 4}  # ?!, ? and ??


async def annotated_pgn(reviews: Reviews, game: Game, charge: Callable[[int], None]) -> str:
    """Writing the PGN replays the whole game, so `charge` is first called with the cost of that."""
    record = await find_review(reviews, game)
    if not isinstance(record, Done):
        raise Refusal(
            "review_not_ready", f"This game has no review yet. POST /v1/games/{game.id}/review, and wait."
        )
    charge(1 + game.ply // _PLIES_A_TOKEN)
    review, played, notes = record.review, list(moves_in(game)), []
    for (before, _, _), move in zip(played, review.moves, strict=True):
        if move.judgement is None:
            notes.append(Note(move.cp, move.mate))
            continue
        best = before.parse_move(move.best)
        remark = f"{move.judgement.capitalize()}. {before.san(best, before.after(best))} was best."
        notes.append(Note(move.cp, move.mate, _NAGS[move.judgement], remark, best))
    tags = game_tags(game) | {"Annotator": review.engine}
    for color, accuracy in zip(("White", "Black"), review.accuracy, strict=True):
        if accuracy is not None:
            tags[f"{color}Accuracy"] = str(accuracy)
    moves = [move for _, move, _ in played]
    return write_game(tags, first_position(game.setup.settings), moves, clocks_left_ms(game), notes)
