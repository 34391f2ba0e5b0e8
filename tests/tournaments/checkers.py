"""gacrux's own two checkers, run in this process on the text of a TRF."""

import sys
from typing import NamedTuple
from unittest.mock import patch

from gacrux.pairingchecker import pairingchecker
from gacrux.tiebreakchecker import tiebreakchecker


class Checked(NamedTuple):
    number: int
    rank: int
    points: float
    tiebreaks: tuple[float, ...]  # in the order of record 212, less the pairing number if that comes last


def pairing_objections(trf: str) -> list[str]:
    """Returns a line for each round that the checker would have paired otherwise, or for a fault in the file."""
    # gacrux takes this code for a single round robin, so it is told the method.
    method = ["-m", "berger-fide-double"] if "\n192 FIDE_TEAM_DOUBLEROUNDROBIN" in trf else []
    checked = _run(pairingchecker(), trf, *method)
    return _remarks(checked) + [
        f"round {one['round']}: the file has {one['current']}, and the checker {one['pairs']}"
        for one in checked.result["roundpairing"]
        if not one["check"]
    ]


def checked_standings(trf: str) -> list[Checked]:
    """Returns the players or teams, best first, as the checker ranks them from the results and record 212."""
    rounds = str(max(len(line[89:]) // 10 for line in trf.splitlines() if line.startswith("001")))
    checked = _run(tiebreakchecker(), trf, "-n", rounds, "-N", rounds)
    assert _remarks(checked) == []
    end = -1 if checked.result["tiebreaks"][-1]["name"] == "TPN" else None
    rows = []
    for row in checked.result["competitors"]:
        points, *values = (float(value or 0) for value in row["tiebreakScore"][:end])
        rows.append(Checked(row["cid"], row["rank"], points, tuple(values)))
    return sorted(rows, key=lambda row: row.rank)


def _run(checker, trf, *arguments):
    """Runs the stages of the checker's `common_main` that neither print nor hide an exception."""
    with patch.object(sys, "argv", ["checker", "--check", *arguments]):
        checker.read_command_line()
    checker.params["jch"] = trf
    checker.read_input_file()
    assert checker.chessfile.get_status() == 0, _remarks(checker.chessfile)
    checker.prepare_tournament()
    checker.do_checker()
    return checker.chessfile


def _remarks(checked):
    status = checked.chessjson["status"]
    return [*status["error"], *filter(None, [status.get("info")])]
