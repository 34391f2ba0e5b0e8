"""A game as PGN."""

from datetime import UTC, datetime

from clocks import TimeControl
from games.game import Game
from games.log import first_position, scoresheet_of

# The values that the PGN standard allows; every other ending is "normal".
_TERMINATIONS = {
    "timeout": "time forfeit",
    "timeout_vs_insufficient_material": "time forfeit",
    "abandoned": "abandoned",
    "aborted": "abandoned",
    "forfeit": "abandoned",
    "ruling": "adjudication",
}


def game_pgn(game: Game) -> str:
    return scoresheet_of(game).movetext.write_game(
        game_tags(game), first_position(game.setup.settings), game.ply
    )


def game_tags(game: Game) -> dict[str, str]:
    setup, control = game.setup, game.setup.settings.time_control
    began = datetime.fromtimestamp(setup.created_ms / 1000, UTC)
    tags = {
        "Event": f"{'Rated' if setup.settings.rated else 'Casual'} game",
        "Site": "Arbiter",
        "Date": f"{began:%Y.%m.%d}",
        "Round": "-",
        "White": setup.seats[0].name,
        "Black": setup.seats[1].name,
        "Result": result_tag(game),
        "GameId": setup.id,
        "UTCDate": f"{began:%Y.%m.%d}",
        "UTCTime": f"{began:%H:%M:%S}",
        "TimeControl": _time_control_tag(control) if control else "-",
        "Termination": _TERMINATIONS.get(game.outcome.reason, "normal") if game.outcome else "unterminated",
    }
    for side, color in enumerate(("White", "Black")):
        if setup.seats[side].rating is not None:
            tags[f"{color}Elo"] = str(setup.seats[side].rating)
        if game.rating_changes is not None:
            tags[f"{color}RatingDiff"] = f"{game.rating_changes[side]:+}"
    if (board := setup.tournament) is not None:
        tags |= {"Round": str(board.round), "Board": str(board.board)}
    tags |= dict(setup.arrangement.tags if setup.arrangement else ())
    if setup.settings.black_initial_ms is not None and (controls := setup.settings.controls):
        # The standard has one control for both sides. These two tags are those that Cute Chess writes.
        tags["WhiteTimeControl"], tags["BlackTimeControl"] = map(_time_control_tag, controls)
    return tags


def result_tag(game: Game) -> str:
    if game.outcome is None:
        return "*"
    return "0-0" if game.outcome.is_double_forfeit else game.outcome.result


def _time_control_tag(control: TimeControl) -> str:
    """Formats the tag. The standard counts whole seconds, and writes a period of one move as 1/SECONDS."""
    initial_s = round(control.initial_ms / 1000)
    return f"1/{initial_s}" if control.days else f"{initial_s}+{round(control.increment_ms / 1000)}"
