"""A game's rows, which all follow from its record."""

from typing import Any

from clocks import speed_of
from games.game import COLOR_NAMES
from games.rating_categories import category_of
from store.archive_values import ArchivedGame, RatingPoint

Row = dict[str, Any]


def storable(text: str) -> str:
    """PostgreSQL's text cannot hold NUL. The record keeps the text as it was."""
    return text.replace("\0", "\ufffd")


def rows_of(game: ArchivedGame, revision: int) -> tuple[Row, list[Row]]:
    """Returns the game's row in `games`, and its rows in `ratings`."""
    summary = game.summary
    setup, changes = summary.setup, summary.settled.rating_changes if summary.settled else None
    control = setup.settings.time_control
    row: Row = {
        "id": setup.id,
        "mode": setup.mode,
        "variant": setup.settings.variant,
        "speed": speed_of(control),
        "rated": setup.settings.rated,
        "time_control": control and str(control),
        "initial_ms": control and control.initial_ms,
        "increment_ms": control and control.increment_ms,
        "result": summary.outcome.result,
        "reason": summary.outcome.reason,
        "plies": summary.plies,
        "created_at": setup.created_ms,
        "finished_at": summary.finished_ms,
        "expires_at": game.expires_ms,
        "rematch_of": setup.rematch_of,
        "tournament_id": setup.tournament and setup.tournament.id,
        "visibility": setup.settings.visibility,
        "revision": revision,
        "record": game.record,
    }
    rating_rows = []
    for side, (color, seat) in enumerate(zip(COLOR_NAMES, setup.seats, strict=True)):
        player_id, change = storable(seat.id) if seat.is_account else None, changes and changes[side]
        row[f"{color}_id"], row[f"{color}_name"], row[f"{color}_kind"] = (
            player_id,
            storable(seat.name),
            seat.kind,
        )
        row[f"{color}_rating"], row[f"{color}_rating_change"] = seat.rating, change
        if (point := RatingPoint.of(summary, side)) is not None:
            rating_rows.append(
                {
                    "game_id": setup.id,
                    "player_id": player_id,
                    "speed": category_of(setup.settings),
                    "rated_at": point.at_ms,
                    "rating": point.rating,
                    "change": point.change,
                }
            )
    return row, rating_rows[: len(game.account_ids)]  # A player who holds both seats gets one row.
