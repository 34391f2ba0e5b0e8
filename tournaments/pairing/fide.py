"""The adapter for gacrux, FIDE's program for Swiss pairings and tie-breaks. No other module imports it.

gacrux has no public interface, so this reaches into the modules of one pinned version. Importing gacrux loads
networkx, and a call can take seconds. So this module belongs in a child process, and `swiss` and `standings`
import it only when they are called.
"""

from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import Any

import networkx
from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch
from gacrux.pairingfideteam import pairing_fideteam
from gacrux.scoresystem import scoresystem
from gacrux.tiebreak import tiebreak

from tournaments.pairing import gacrux_input
from tournaments.pairing.counting import unplayed
from tournaments.pairing.crosstable import Board, Circles, Crosstable, Standing
from tournaments.pairing.gacrux_input import Json
from tournaments.pairing.tiebreaks import in_full
from tournaments.pairing.transposition import first_transposition

_NOBODY = 0  # the opponent in a bye
_MOST_BRACKETS_TRIED = 2_000


class _FirstRoundApart(pairing_dutch):  # type: ignore[misc]
    """Pairs round 1 quickly when some players are kept apart.

    gacrux finds the same pairs, but with large circles in a field of 500 it takes minutes and a gigabyte.
    """

    def pair_simple_round(self, bracket: Json, nodes: list[Json], *rest: object) -> Any:
        field = [node["cid"] for node in nodes if node["cid"] != _NOBODY]
        top, bottom = field[: len(field) // 2], field[len(field) // 2 :]
        pairs = first_transposition(
            {high: [low for low in bottom if self.opponents[high][low]["canmeet"]] for high in top}
        )
        return (False, 0, pairs) if pairs else super().pair_simple_round(bracket, nodes, *rest)


class _TeamPairing(pairing_fideteam):  # type: ignore[misc]
    """gacrux tries every set of teams that could float up, which can take years when few of the sets will do."""

    brackets_tried = 0

    def compute_hamilton(self, nodes: list[Json], edges: list[Json]) -> Any:
        if not self.can_be_paired(nodes, edges):
            raise GacruxNoLegalPairing
        return super().compute_hamilton(nodes, edges)

    def pair_teams(self, *bracket: object) -> Any:
        self.brackets_tried += 1
        if self.tournament["prohibited"] and self.brackets_tried > _MOST_BRACKETS_TRIED:
            raise GacruxNoLegalPairing
        return super().pair_teams(*bracket)


def pairing(table: Crosstable, present: Collection[str], kept_apart: Circles) -> tuple[Board, ...] | None:
    """Returns the next round. None means that there is none, or that `kept_apart` made the search too long."""
    try:
        brackets = _engine(table, present, kept_apart).compute_pairing(checkonly=False)
    except GacruxNoLegalPairing:
        return None
    ids = {number: competitor for competitor, number in table.numbers().items()}
    pairs = sorted((pair["board"], pair["w"], pair["b"]) for bracket in brackets for pair in bracket["pairs"])
    return tuple(
        unplayed(table, ids[white], None, "bye") if black == _NOBODY else Board(ids[white], ids[black])
        for _, white, black in pairs
    )


def most_pairs(
    table: Crosstable, present: Collection[str], mates: Circles, *, with_bye: bool
) -> list[tuple[str, str]]:
    """Returns as many pairs as FIDE's absolute criteria allow, with the higher placed of each pair first.

    It makes as few pairs of mates as possible, and prefers low-placed players for those and for sitting out.
    `with_bye` leaves out one who may have the bye, if the field is odd.
    """
    engine = _engine(table, present, ())
    competitors, opponents = engine.get_crosstable([], False, 0).init_engine(
        engine.tournament, engine.rnd, engine.nummeets, engine.topcolor, engine.rank
    )
    placed = [node["cid"] for node in engine.list_nodes(competitors) if with_bye or node["cid"] != _NOBODY]
    height = {number: len(placed) - index for index, number in enumerate(placed)}
    ids = {number: competitor for competitor, number in table.numbers().items()}
    circles = {
        number: {index for index, circle in enumerate(mates) if ids.get(number) in circle}
        for number in placed
    }
    graph = networkx.Graph()
    for index, high in enumerate(placed):
        for low in placed[index + 1 :]:
            if opponents[high][low]["canmeet"]:
                heights = height[high] + height[low]
                cost = len(circles[high] & circles[low]) * (len(placed) ** 2 + heights)
                graph.add_edge(high, low, weight=(0 if with_bye else heights) - cost)
    matching = networkx.max_weight_matching(graph, maxcardinality=True)
    return [
        (ids[max(pair, key=height.__getitem__)], ids[min(pair, key=height.__getitem__)])
        for pair in matching
        if _NOBODY not in pair
    ]


def _engine(table: Crosstable, present: Collection[str], kept_apart: Circles) -> Any:
    options = {"experimental": [], "verbose": 0}  # gacrux's "weighted" mode pairs the same, and is slower.
    dutch = _FirstRoundApart if kept_apart and not table.rounds else pairing_dutch
    engine = _TeamPairing if table.team_boards else dutch
    return engine(
        _tournament(table, table.planned_rounds, present, kept_apart), len(table.rounds) + 1, options
    )


def ranking(table: Crosstable, tiebreaks: Sequence[str]) -> list[Standing]:
    tournament = _tournament(table, len(table.rounds))
    options = {
        "tiebreak": ["PTS", *(in_full(code, table) for code in tiebreaks)],
        "pre_determined": table.system == "round_robin",
        "swiss": table.system == "swiss",
        "check": False,
    }
    engine = tiebreak(tournament, len(table.rounds), options)
    engine.maxboard = table.team_boards  # gacrux counts the boards of finished matches, and divides by that.
    rows = engine.compute_tiebreaks(tournament, options)["competitors"]
    standings = []
    for rank, row in enumerate(sorted(rows, key=lambda row: (row["rank"], row["cid"])), 1):
        points, *values = map(_number, row["tiebreakScore"])
        competitor = table.entrants[row["cid"] - 1].id
        standings.append(
            Standing(rank, row["cid"], competitor, points, dict(zip(tiebreaks, values, strict=True)))
        )
    return standings


def _number(value: Decimal | int | None) -> float:
    return float(value or 0)  # gacrux gives None for an average over no games.


def _tournament(
    table: Crosstable, rounds: int, present: Collection[str] = (), kept_apart: Circles = ()
) -> Json:
    scores = scoresystem().default_score
    scores["match"]["PG"] = "D*"  # A team's bye is worth a draw on every board, where gacrux assumes a win.
    return gacrux_input.tournament(table, rounds, present, kept_apart) | {"scoreSystem": scores}
