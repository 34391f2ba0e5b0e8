"""The standings, for a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Mapping, Sequence

from tournaments.systems.crosstable import Standing


def write_csv(standings: Sequence[Standing], names: Mapping[str, str]) -> str:
    tiebreaks = list(standings[0].tiebreaks) if standings else []
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["rank", "number", "id", "name", "points", *tiebreaks])
    for row in standings:
        figures = (f"{figure:.10g}" for figure in (row.points, *row.tiebreaks.values()))
        writer.writerow([row.rank, row.number, _as_text(row.player), _as_text(names[row.player]), *figures])
    return text.getvalue()


def _as_text(cell: str) -> str:
    """Puts an apostrophe before a cell that starts like a formula, or a spreadsheet would run it.

    Where the list separator is a semicolon, a new cell also starts after each semicolon.
    """
    return ";".join(f"'{part}" if _starts_formula(part) else part for part in cell.split(";"))


def _starts_formula(text: str) -> bool:
    return unicodedata.normalize("NFKC", text).lstrip().lstrip('"').startswith(("=", "+", "-", "@"))
