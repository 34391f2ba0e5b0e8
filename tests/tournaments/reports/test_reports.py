import csv
import io

import pytest
from gacrux.tiebreak import tiebreak
from gacrux.trf2json import trf2json
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tournaments.systems.events import field, play_swiss
from tournaments.reports.standings_csv import write_csv
from tournaments.reports.trf import write_trf
from tournaments.systems.crosstable import Board, Crosstable, Entrant, Standing
from tournaments.systems.standings import standings
from tournaments.systems.tiebreaks import DEFAULT_TIEBREAKS

CODES = DEFAULT_TIEBREAKS["swiss"]
STARTED_AT_MS = 1_790_000_000_000


def trf_of(table, name="Club night"):
    details = {"time_control": "5+0", "started_at_ms": STARTED_AT_MS, "finished_at_ms": None}
    return write_trf(table, standings(table, CODES), name=name, tiebreaks=CODES, **details)


def player_lines(text):
    return [line for line in text.splitlines() if line.startswith("001")]


def test_each_field_is_in_its_columns_and_a_round_in_play_is_left_out():
    rounds = (
        (Board("p1", "p2", "1/2-1/2"), Board("p3", None, "bye")),
        (Board("p3", "p1", "-/+"), Board("p2", None, "half-bye")),
        (Board("p2", "p3", "1-0"),),
        (Board("p1", "p3"),),
    )
    text = trf_of(Crosstable("swiss", (Entrant("p1", "Ann", 1850), *field(3)[1:]), rounds, 5))
    assert {"012 Club night", "042 2026/09/21", "062 3", "072 1", "142 5"} < set(text.split("\r\n"))
    assert [
        (line[4:8], line[14:47].rstrip(), line[48:52], line[80:84], line[85:89], line[91:])
        for line in player_lines(text)
    ] == [
        ("   1", "Ann", "1850", " 1.5", "   2", "   2 w =     3 b +  0000 - Z"),
        ("   2", "Player 2", "    ", " 2.0", "   1", "   1 b =  0000 - H     3 w 1"),
        ("   3", "Player 3", "    ", " 1.0", "   3", "0000 - U     1 w -     2 b 0"),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_fides_reader_finds_the_same_standings_in_the_file(seed):
    table = play_swiss(seed, players=11, rounds=5)
    reader = trf2json()
    reader.parse_file(trf_of(table), False)
    assert reader.chessjson["status"]["code"] == 0
    tournament, options = reader.get_tournament(1), {"tiebreak": [], "check": False}
    read = tiebreak(tournament, -1, options).compute_tiebreaks(tournament, options)["competitors"]
    assert {row["cid"]: row["tiebreakScore"] for row in read} == {
        row.number: [row.points, *row.tiebreaks.values()] for row in standings(table, CODES)
    }


def named(name):
    return trf_of(Crosstable("swiss", (Entrant("a", name, 1500),), (), 3), name=f"Cup {name}")


@settings(derandomize=True, max_examples=60, deadline=None)
@given(st.lists(st.text() | st.sampled_from(["\r\n001", "\u2028", "\x85", "\t", "李" * 40])).map("".join))
def test_no_name_adds_a_line_or_moves_a_column(name):
    plain, text = named("Ann"), named(name)
    assert len(text.splitlines()) == len(plain.splitlines())
    assert player_lines(text)[0][47:] == player_lines(plain)[0][47:]


def test_a_name_keeps_its_letters():
    assert player_lines(named("Zoe\u0308\nИванова"))[0][14:47].rstrip() == "Zoë Иванова"


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ('Zoë, "the rook"\r\nO\'Hara', 'Zoë, "the rook"\r\nO\'Hara'),
        ("Anne-Marie", "Anne-Marie"),
        *((formula, f"'{formula}") for formula in ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", " =1", "＝1"]),
        ("a;=1+1", "a;'=1+1"),
    ],
)
def test_a_name_is_one_cell_of_text(name, cell):
    text = write_csv([Standing(1, 4, "a", 2.0, {"BH/C1": 12.5, "SB": 10.25})], {"a": name})
    assert list(csv.reader(io.StringIO(text, newline=""))) == [
        ["rank", "number", "id", "name", "points", "BH/C1", "SB"],
        ["1", "4", "a", cell, "2", "12.5", "10.25"],
    ]
