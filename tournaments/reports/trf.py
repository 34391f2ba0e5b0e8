"""FIDE's Tournament Report File: TRF-16, with the records of TRF-26 that a pairing checker needs."""

import unicodedata
from collections.abc import Sequence
from datetime import UTC, datetime
from itertools import takewhile

from tournaments.systems.crosstable import POINTS, Board, Crosstable, Result, Standing
from tournaments.systems.round_robin import round_count

_NAME_COLUMNS = 33
_ABSENT = "0000 - Z"
_MARKS: dict[Result, str] = {
    "1-0": "10",
    "0-1": "01",
    "1/2-1/2": "==",
    "+/-": "+-",
    "-/+": "-+",
    "-/-": "--",
    "bye": "U",
    "half-bye": "H",
    "zero-bye": "Z",
}


def write_trf(
    table: Crosstable,
    standings: Sequence[Standing],
    *,
    name: str,
    time_control: str,
    started_at_ms: int | None,
    finished_at_ms: int | None,
    tiebreaks: Sequence[str],
) -> str:
    """Returns the report. It holds only complete rounds, since the format has no mark for a game in play."""
    kind, kind_code = _kind(table)
    records = [
        ("012", _one_line(name)),
        ("042", _date(started_at_ms)),
        ("052", _date(finished_at_ms)),
        ("062", str(len(table.entrants))),
        ("072", str(sum(entrant.rating is not None for entrant in table.entrants))),
        ("092", kind),
        ("122", _one_line(time_control)),
        ("142", str(table.planned_rounds or "")),
        ("152", "W"),
        ("192", kind_code),
        ("212", ",".join(["PTS", *tiebreaks])),
        # XXR and XXC repeat the records 142 and 152, for programs older than TRF-26.
        ("XXR", str(table.planned_rounds or "")),
        ("XXC", "white1"),
        *(("001", line) for line in _player_lines(table, standings)),
    ]
    return "".join(f"{code} {value}\r\n" for code, value in records if value)


def _kind(table: Crosstable) -> tuple[str, str]:
    if table.system == "swiss":
        return "Individual: Swiss-System", "FIDE_DUTCH"
    if table.planned_rounds > round_count(len(table.entrants), 1):
        return "Individual: Double Round-Robin", "BERGER_DOUBLEROUNDROBIN"
    return "Individual: Round-Robin", "BERGER_ROUNDROBIN"


def _player_lines(table: Crosstable, standings: Sequence[Standing]) -> list[str]:
    numbers = table.numbers()
    ranks = {row.player: row.rank for row in standings}
    complete = takewhile(lambda boards: all(board.result for board in boards), table.rounds)
    rounds = [_cells(boards, numbers) for boards in complete]
    lines = []
    for entrant in table.entrants:
        cells = [by_player.get(entrant.id, (_ABSENT, 0.0)) for by_player in rounds]
        points = sum(points for _, points in cells)
        name = _one_line(entrant.name)[:_NAME_COLUMNS]
        # The gaps are for sex and title, and for federation, FIDE id and date of birth.
        lines.append(
            f"{numbers[entrant.id]:4}{'':6}{name:{_NAME_COLUMNS}} {entrant.rating or '':>4}{'':28}"
            f"{points:4.1f} {ranks[entrant.id]:4}" + "".join(f"  {cell}" for cell, _ in cells)
        )
    return lines


def _cells(boards: Sequence[Board], numbers: dict[str, int]) -> dict[str, tuple[str, float]]:
    """Returns each player's cell for one round, with the points that they scored in it."""
    cells = {}
    for board in boards:
        assert board.result is not None
        marks, points = _MARKS[board.result], POINTS[board.result]
        if board.black is None:
            cells[board.white] = (f"0000 - {marks}", points[0])
        else:
            cells[board.white] = (f"{numbers[board.black]:4} w {marks[0]}", points[0])
            cells[board.black] = (f"{numbers[board.white]:4} b {marks[1]}", points[1])
    return cells


def _one_line(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(unicodedata.normalize("NFC", printable).split())


def _date(at_ms: int | None) -> str:
    return "" if at_ms is None else f"{datetime.fromtimestamp(at_ms / 1000, UTC):%Y/%m/%d}"
