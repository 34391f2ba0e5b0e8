import codecs
import csv
import io

import pytest

from games.entries import Seat
from tests.tournaments.hall import Hall
from tournaments import entering
from tournaments.reports.standings_csv import write_players_csv
from tournaments.standing_views import standing_view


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
    hall = Hall("swiss", 0, start=False, tiebreaks=("BH/C1", "SB"))
    hall.do(entering.join, Seat("a", name))
    table = hall.table()
    text = write_players_csv(
        [standing_view(hall.tournament, table, *table.players.page(0, 1))], has_teams=False
    )
    assert text.encode().startswith(codecs.BOM_UTF8)
    assert list(csv.reader(io.StringIO(text[1:], newline=""))) == [
        ["rank", "number", "id", "name", "points", "BH/C1", "SB", "note"],
        ["1", "1", "a", cell, "0", "0", "0", ""],
    ]
