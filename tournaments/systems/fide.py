"""The adapter for gacrux, FIDE's program for Dutch pairings and tie-breaks. No other module imports it.

gacrux has no public interface, so this reaches into the modules of one pinned version. Importing gacrux loads
networkx, and a call can take seconds. So this module belongs in a child process, and `swiss` and `standings`
import it only when they are called.
"""

from collections.abc import Collection, Sequence
from decimal import Decimal
from typing import Any

from gacrux.gacruxexeptions import GacruxNoLegalPairing
from gacrux.pairingdutch import pairing_dutch
from gacrux.scoresystem import scoresystem
from gacrux.tiebreak import tiebreak

from tournaments.systems.crosstable import PLAYED, Board, Crosstable, Result, Standing

_UNRATED_COUNTS_AS = 1500  # Tie-breaks that average ratings use this for an unrated player.
_NOBODY = 0  # the opponent in a bye
_LETTERS: dict[Result, str] = {
    "1-0": "WL",
    "0-1": "LW",
    "1/2-1/2": "DD",
    "+/-": "WZ",
    "-/+": "ZW",
    "-/-": "ZZ",
    "bye": "P",
    "half-bye": "D",
    "zero-bye": "Z",
}


def dutch_pairing(table: Crosstable, present: Collection[str]) -> tuple[Board, ...] | None:
    options = {"experimental": [], "verbose": 0}  # gacrux's "weighted" mode pairs the same, and is slower.
    engine = pairing_dutch(_tournament(table, table.planned_rounds, present), len(table.rounds) + 1, options)
    try:
        brackets = engine.compute_pairing(checkonly=False)
    except GacruxNoLegalPairing:
        return None
    ids = {number: player for player, number in table.numbers().items()}
    pairs = sorted((pair["board"], pair["w"], pair["b"]) for bracket in brackets for pair in bracket["pairs"])
    return tuple(
        Board(ids[white], None, "bye") if black == _NOBODY else Board(ids[white], ids[black])
        for _, white, black in pairs
    )


def ranking(table: Crosstable, tiebreaks: Sequence[str]) -> list[Standing]:
    tournament = _tournament(table, len(table.rounds), present=())
    options = {
        "tiebreak": ["PTS", *tiebreaks],
        "pre_determined": table.system == "round_robin",
        "swiss": table.system == "swiss",
        "unrated": _UNRATED_COUNTS_AS,
        "check": False,
    }
    rows = tiebreak(tournament, len(table.rounds), options).compute_tiebreaks(tournament, options)[
        "competitors"
    ]
    standings = []
    for rank, row in enumerate(sorted(rows, key=lambda row: (row["rank"], row["cid"])), 1):
        points, *values = map(_number, row["tiebreakScore"])
        player = table.entrants[row["cid"] - 1].id
        standings.append(
            Standing(rank, row["cid"], player, points, dict(zip(tiebreaks, values, strict=True)))
        )
    return standings


def _number(value: Decimal | int | None) -> float:
    return float(value or 0)  # gacrux gives None for an average over no games.


def _tournament(table: Crosstable, rounds: int, present: Collection[str]) -> dict[str, Any]:
    numbers = table.numbers()
    return {
        "tournamentType": table.system,
        "teamTournament": False,
        "numRounds": rounds,
        "currentRound": len(table.rounds),
        "topColor": "w",
        "scoreSystem": scoresystem().default_score,
        "competitors": [
            {
                "cid": number,
                "random": number,  # Without this, gacrux draws lots of its own.
                "rating": {"rating": entrant.rating},
                "present": entrant.id in present,
            }
            for number, entrant in enumerate(table.entrants, 1)
        ],
        "gameList": [
            _game(round_number, board, board.result, numbers)
            for round_number, boards in enumerate(table.rounds, 1)
            for board in boards
            if board.result is not None
        ],
    }


def _game(round_number: int, board: Board, result: Result, numbers: dict[str, int]) -> dict[str, Any]:
    letters = _LETTERS[result]
    return {
        "round": round_number,
        "played": result in PLAYED or result == "bye",
        "white": {"cid": numbers[board.white], "result": letters[0]},
        "black": None if board.black is None else {"cid": numbers[board.black], "result": letters[1]},
    }
