import csv
import io

import pytest

from tournaments.pairing.crosstable import Standing
from tournaments.reports.standings_csv import write_csv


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
