"""The standings, for a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence

from tournaments.view_types import StandingView, TeamView

_BYTE_ORDER_MARK = "\ufeff"  # Without it, Excel reads the file in the machine's code page.


def write_players_csv(rows: Sequence[StandingView], *, has_teams: bool) -> str:
    tiebreaks, team = list(rows[0].tiebreaks) if rows else [], ["team"] * has_teams
    return _written(
        ["rank", "number", "id", "name", "points", *tiebreaks, *team, "note"],
        (
            [
                *(row.rank, row.number, row.player.id, row.player.name, row.points),
                *row.tiebreaks.values(),
                *[row.team.name if row.team else ""] * has_teams,
                "disqualified" if row.state == "disqualified" else _note_on(row),
            ]
            for row in rows
        ),
    )


def write_teams_csv(rows: Sequence[TeamView]) -> str:
    tiebreaks = list(rows[0].tiebreaks) if rows else []
    return _written(
        ["rank", "number", "id", "name", "match_points", "game_points", *tiebreaks, "note"],
        (
            [
                *(row.rank, row.number, row.id, row.name, row.match_points, row.game_points),
                *row.tiebreaks.values(),
                _note_on(row),
            ]
            for row in rows
        ),
    )


def _note_on(row: StandingView | TeamView) -> str:
    return "annulled" if row.annulled else "level" if row.level else ""


def _written(header: list[str], rows: Iterable[list[str | float]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(header)
    writer.writerows(
        [_as_text(cell) if isinstance(cell, str) else f"{cell:.10g}" for cell in row] for row in rows
    )
    return _BYTE_ORDER_MARK + text.getvalue()


def _as_text(cell: str) -> str:
    """Puts an apostrophe before a cell that starts like a formula, or a spreadsheet would run it.

    Where the list separator is a semicolon, a new cell also starts after each semicolon.
    """
    return ";".join(f"'{part}" if _starts_formula(part) else part for part in cell.split(";"))


def _starts_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip().lstrip('"').startswith(("=", "+", "-", "@"))
