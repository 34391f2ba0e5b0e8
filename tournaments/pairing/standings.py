"""The order of the players or teams in a Swiss or a round robin."""

from collections.abc import Sequence

from msgspec.structs import replace

from tournaments.pairing.counting import counted
from tournaments.pairing.crosstable import Crosstable, Standing


def standings(table: Crosstable, tiebreaks: Sequence[str]) -> list[Standing]:
    """Ranks the competitors, counting a board in play as unplayed. This is slow: call it in a child process."""
    if table.rounds and table.entrants:
        from tournaments.pairing import fide

        rows = fide.ranking(counted(table), tiebreaks)
    else:
        rows = [
            Standing(number, number, competitor, 0.0, dict.fromkeys(tiebreaks, 0.0))
            for competitor, number in table.numbers().items()
        ]
    rows.sort(key=lambda row: (row.player in table.disqualified, row.player in table.annulled))
    return [replace(row, rank=rank) for rank, row in enumerate(rows, 1)]
