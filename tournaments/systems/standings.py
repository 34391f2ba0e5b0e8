"""The order of the players in a Swiss or a round robin."""

from collections.abc import Sequence

from msgspec.structs import replace

from tournaments.systems.crosstable import Crosstable, Standing
from tournaments.systems.round_robin import annulled


def standings(table: Crosstable, tiebreaks: Sequence[str]) -> list[Standing]:
    """Ranks the players, counting a game in play as unplayed. This is slow: call it in a child process."""
    if not table.rounds or not table.entrants:
        return [
            Standing(number, number, player, 0.0, dict.fromkeys(tiebreaks, 0.0))
            for player, number in table.numbers().items()
        ]
    from tournaments.systems import fide

    struck_out = annulled(table)
    counted = tuple(
        tuple(board for board in boards if struck_out.isdisjoint(board.players)) for boards in table.rounds
    )
    rows = fide.ranking(replace(table, rounds=counted), tiebreaks)
    rows.sort(key=lambda row: row.player in struck_out)
    return [replace(row, rank=rank) for rank, row in enumerate(rows, 1)]
