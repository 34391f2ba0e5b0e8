"""FIDE's Tournament Report File: TRF-16, with the records of TRF-26 that a pairing checker needs."""

import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from datetime import UTC, datetime
from itertools import takewhile

from msgspec.structs import replace

from tournaments.pairing.berger import round_count
from tournaments.pairing.counting import counted, is_annulled
from tournaments.pairing.crosstable import (
    MATCH_POINTS,
    PLAYED,
    POINTS,
    Board,
    Crosstable,
    Entrant,
    Result,
    Standing,
)
from tournaments.pairing.tiebreaks import in_full
from tournaments.reports.trf_teams import Record, TeamReport

_NAME_COLUMNS = 33
_ABSENT = "0000 - Z"
_MARKS: dict[Result, str] = {
    "1-0": "10",
    "0-1": "01",
    "1/2-1/2": "==",
    "0-0": "00",
    "+/-": "+-",
    "-/+": "-+",
    "-/-": "--",
    "bye": "U",
    "half-bye": "H",
    "zero-bye": "Z",
    "unopposed": "+",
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
    player_standings: Sequence[Standing] = (),
) -> str:
    """Returns the report. It holds only complete rounds, since the format has no mark for a game in play.

    `standings` are the competitors', and `player_standings` those of a team event's players.
    """
    complete = tuple(takewhile(lambda boards: all(board.result for board in boards), table.rounds))
    table = replace(
        table, entrants=_named(table.entrants), team_players=_named(table.team_players), rounds=complete
    )
    scored = counted(table)
    ranks = {row.player: row.rank for row in standings}
    if table.team_boards:
        teams = TeamReport(_with_rests(scored), table.team_boards)
        players = teams.players
        player_lines = _player_lines(players, teams.player_ranks(player_standings), _points(players, POINTS))
        team_records = list(teams.records(ranks, _points(scored, MATCH_POINTS)))
    else:
        players = table
        player_lines, team_records = _player_lines(_with_rests(scored), ranks, _points(scored, POINTS)), []
    kind, kind_code = _kind(table)
    has_rests = table.system == "round_robin" and len(table.entrants) % 2 == 1 and not table.team_boards
    records = [
        ("012", _one_line(name)),
        ("042", _date(started_at_ms)),
        ("052", _date(finished_at_ms)),
        ("062", str(len(players.entrants))),
        ("072", str(sum(entrant.rating is not None for entrant in players.entrants))),
        ("082", str(len(table.entrants)) if table.team_boards else ""),
        ("092", kind),
        ("122", _one_line(time_control)),
        ("142", str(table.planned_rounds or "")),
        ("152", "W"),
        ("162", " W 1.0    D 0.5    L 0.0    A 0.0    P 0.0" if has_rests else ""),
        ("192", kind_code),
        # The pairing number breaks every tie that remains.
        ("212", ",".join(dict.fromkeys(["PTS", *(in_full(code, table) for code in tiebreaks), "TPN"]))),
        # XXR and XXC repeat the records 142 and 152, for programs older than TRF-26.
        ("XXR", str(table.planned_rounds or "")),
        ("XXC", "white1"),
        *(("###", comment) for comment in _comments(table)),
        *(("001", line) for line in player_lines),
        *team_records,
        *_kept_apart(table),
    ]
    return "".join(f"{code} {value}\r\n" for code, value in records if value)


def _kind(table: Crosstable) -> tuple[str, str]:
    who, code = ("Team", "FIDE_TEAM") if table.team_boards else ("Individual", "FIDE")
    if table.system == "swiss":
        return f"{who}: Swiss-System", "FIDE_TEAM_TYPEA_MP_GP" if table.team_boards else "FIDE_DUTCH"
    if table.planned_rounds > round_count(len(table.entrants), 1):
        return f"{who}: Double Round-Robin", f"{code}_DOUBLEROUNDROBIN"
    return f"{who}: Round-Robin", f"{code}_ROUNDROBIN"


def _with_rests(table: Crosstable) -> Crosstable:
    """To a checker, a round robin's rest is a bye that the pairing gave. Record 162 or 320 makes it worth 0."""
    if table.system == "swiss":
        return table
    rounds = tuple(
        tuple(replace(board, result="bye") if board.result == "zero-bye" else board for board in boards)
        for boards in table.rounds
    )
    return replace(table, rounds=rounds)


def _comments(table: Crosstable) -> Iterator[str]:
    for number, entrant in enumerate(table.entrants, 1):
        who = f"{'Team' if table.team_boards else 'Player'} {number}, {entrant.name},"
        if entrant.id in table.annulled:
            yield f"{who} is ranked last. Their games are annulled, and are written as double forfeits."
        if entrant.id in table.disqualified:
            yield f"{who} is disqualified, and is ranked last whatever their points."
    names = {entrant.id: entrant.name for entrant in table.team_players or table.entrants}
    for round_number, boards in enumerate(table.rounds, 1):
        for board in (board for board in boards if is_annulled(table, board)):
            for game in board.games if table.team_boards else (board,):
                if game and game.black is not None and game.result in PLAYED:
                    pair = f"{names[game.white]} - {names[game.black]}"
                    yield f"Annulled in round {round_number}: {pair}, {game.result}"


def _kept_apart(table: Crosstable) -> Iterator[Record]:
    numbers = table.numbers()
    for round_number, circles in enumerate(table.kept_apart[: len(table.rounds)], 1):
        for circle in circles:
            yield (
                "260",
                f"{round_number:3} {round_number:3} " + " ".join(f"{numbers[one]:4}" for one in circle),
            )


def _points(table: Crosstable, worth: Mapping[Result, tuple[float, float]]) -> dict[str, float]:
    points = dict.fromkeys(table.numbers(), 0.0)
    for board in (board for boards in table.rounds for board in boards):
        assert board.result is not None
        for competitor, scored in zip(board.players, worth[board.result], strict=False):
            points[competitor] += scored
    return points


def _player_lines(table: Crosstable, ranks: Mapping[str, int], points: Mapping[str, float]) -> list[str]:
    numbers = table.numbers()
    rounds = [_cells(boards, numbers) for boards in table.rounds]
    # The gaps are for sex and title, and for federation, FIDE id and date of birth.
    return [
        f"{number:4}{'':6}{entrant.name[:_NAME_COLUMNS]:{_NAME_COLUMNS}} {entrant.rating or '':>4}{'':28}"
        f"{points[entrant.id]:4.1f} {ranks[entrant.id]:4}"
        + "".join(f"  {cells.get(entrant.id, _ABSENT)}" for cells in rounds)
        for number, entrant in enumerate(table.entrants, 1)
    ]


def _cells(boards: Sequence[Board], numbers: dict[str, int]) -> dict[str, str]:
    """Returns each player's cell for one round."""
    cells = {}
    for board in boards:
        assert board.result is not None
        marks = _MARKS[board.result]
        if board.black is None:
            cells[board.white] = f"0000 - {marks}"
        else:
            cells[board.white] = f"{numbers[board.black]:4} w {marks[0]}"
            cells[board.black] = f"{numbers[board.white]:4} b {marks[1]}"
    return cells


def _named(entrants: Sequence[Entrant]) -> tuple[Entrant, ...]:
    return tuple(replace(entrant, name=_one_line(entrant.name)) for entrant in entrants)


def _one_line(text: str) -> str:
    printable = "".join(character if character.isprintable() else " " for character in text)
    return " ".join(unicodedata.normalize("NFC", printable).split())


def _date(at_ms: int | None) -> str:
    return "" if at_ms is None else f"{datetime.fromtimestamp(at_ms / 1000, UTC):%Y/%m/%d}"
