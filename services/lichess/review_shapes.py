"""A game's review in the shapes of Lichess's analysis. Pure."""

from typing import get_args

from engine.judgement import Judgement
from engine.review import Review
from games.game import Game
from games.log import first_position
from rules import WHITE
from services.lichess.shapes import Json, present

_MOST_CP = 1_000


def of_moves(review: Review) -> list[Json]:
    """The move that gives mate has no evaluation on Lichess, and so is left out."""
    return [
        present(
            eval=move.cp,
            mate=move.mate,
            best=move.judgement and move.best,
            judgment=move.judgement and {"name": move.judgement.capitalize()},
        )
        for move in review.moves
        if move.mate != 0
    ]


def of_sides(game: Game, review: Review) -> list[Json]:
    """Returns each side's `analysis`. As on Lichess, `acpl` counts an evaluation as at most ten pawns."""
    figures: list[Json] = []
    first_mover = first_position(game.setup.settings).turn
    after_cp: list[int] = []
    for ply, move in enumerate(review.moves):
        mates = move.mate or (1 if (first_mover + ply) % 2 == WHITE else -1)
        after_cp.append(max(-_MOST_CP, min(_MOST_CP, mates * _MOST_CP if move.cp is None else move.cp)))
    for side, accuracy in enumerate(review.accuracy):
        plies, sign = range(side != first_mover, len(review.moves), 2), 1 if side == WHITE else -1
        judgements = [review.moves[ply].judgement for ply in plies]
        # A review does not evaluate the first position, so the first move loses nothing.
        lost_cp = sum(max(0, sign * (after_cp[ply - 1] - after_cp[ply])) for ply in plies if ply)
        figures.append(
            {name: judgements.count(name) for name in get_args(Judgement)}
            | present(
                acpl=round(lost_cp / max(1, len(plies))),
                accuracy=None if accuracy is None else round(accuracy),
            )
        )
    return figures
