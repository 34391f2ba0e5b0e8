"""A list of players reads alike however a spreadsheet saves it, and a doubtful one is refused."""

import io
import zipfile

import pytest

from services.v1.csv_import import BadList, read_players

CLEAN = "id,name,groups,blitz,metadata.class\n007,Zoë Müller,north chess,1200,5b\np-2,José García,north,,\n"
PLAYERS = [
    {"id": "007", "name": "Zoë Müller", "groups": ["north", "chess"]}
    | {"ratings": {"blitz": 1200}, "metadata": {"class": "5b"}},
    {"id": "p-2", "name": "José García", "groups": ["north"]},
]
HEADER, FIRST, SECOND = CLEAN.splitlines(keepends=True)
SEMICOLONS = CLEAN.replace(",", ";")
FORMS = {
    "clean": CLEAN,
    "semicolons": SEMICOLONS,
    "tabs": CLEAN.replace(",", "\t"),
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.rstrip(),
    "header as typed": " Player ID , NAME,Group,Blitz,Metadata. class\n" + FIRST + SECOND,
    "empty rows": "\n" + HEADER + ",,,,\n" + FIRST + "  \n" + SECOND + ",,,,\n\n",
    "title": 'Class 5b, by id;;;;\n"The "Knights\n\n' + SEMICOLONS,
    "separator line": "sep=;\n" + SEMICOLONS,
    "all quoted": "".join('"' + line.replace(",", '","') + '"\n' for line in CLEAN.splitlines()),
    "spaces after commas": CLEAN.replace(",", ", "),
    "empty outer columns": "".join(f",{line},\n" for line in CLEAN.splitlines()),
    "short row": CLEAN.replace("north,,", "north"),
    "header repeated": HEADER + FIRST + HEADER + SECOND,
    "id as a formula": CLEAN.replace("007", '="007"'),
    "groups with commas": CLEAN.replace("north chess", '"north, chess"'),
    "decimal places": SEMICOLONS.replace("1200", "1200,00"),
    "thousands comma": CLEAN.replace("1200", '"1,200"'),
    "thousands point": SEMICOLONS.replace("1200", "1.200"),
    "thousands space": SEMICOLONS.replace("1200", "1\u00a0200"),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_players(form):
    assert list(read_players(FORMS[form].encode(), None).values()) == PLAYERS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_each_of_excels_unicode_encodings_gives_the_same_players(encoding):
    assert list(read_players(SEMICOLONS.encode(encoding), None).values()) == PLAYERS


def test_a_cell_of_bare_separators_takes_nobody_out_of_their_groups():
    assert read_players(b"id,name,groups\n1,Ann,;", None)[2]["groups"] is None


def test_a_list_may_be_of_ids_alone():
    assert read_players(b"id\n1\n2", None) == {2: {"id": "1"}, 3: {"id": "2"}}


@pytest.mark.parametrize(
    ("text", "row", "cause"),
    [
        ("", None, "No header row"),
        ("1,Ann\n2,Bob", None, "No header row"),
        ("Title\n\nid,name,gruops", 3, "'gruops' is unknown"),
        ("id,group,Groups", 1, "twice"),
        ("id,name\n1,Smith, Ann", 2, "'Ann' is under no column"),
        ("id\n1,Ann", 2, "'Ann' is under no column"),
        ("id,name\n1;Ann", 2, "`id` '1;Ann'"),
        ("id,name\n1,Ann\n\nPrinted on Monday,", 4, "may be a remark"),
        ("id,name\n,Ann", 2, "no `id`"),
        ("id;name\n1,23457E+11;Ann", 2, "rounded"),
        ("id,name\n1,#N/A", 2, "formula"),
        ("id,blitz\n1,1200.5", 2, "'1200.5'"),
        ("id,metadata\n1,[]", 2, "JSON object"),
        ('id,name\n1,Ann\n2,"Bob\n3,Cy', 3, "quotation marks"),
        ('"A title\nof two lines",\nid,name\n1,"Ann\nLee"\n\n,Bob', 5, "no `id`"),
        ("sep=;\nid;name\n;Ann", 2, "no `id`"),
    ],
)
def test_a_doubtful_row_is_named_by_its_number_in_a_spreadsheet(text, row, cause):
    with pytest.raises(BadList) as raised:
        read_players(text.encode(), None)
    assert raised.value.row == row
    assert cause in raised.value.sentence


@pytest.mark.parametrize("code_page", ["cp1252", "mac-roman"])
def test_a_code_page_is_read_only_if_it_is_named(code_page):
    assert list(read_players(CLEAN.encode(code_page), code_page).values()) == PLAYERS
    with pytest.raises(BadList, match="CSV UTF-8") as raised:
        read_players(CLEAN.encode(code_page), None)
    assert (raised.value.row, raised.value.column) == (2, "name")


def test_a_workbook_is_told_to_be_saved_as_csv():
    workbook = io.BytesIO()
    with zipfile.ZipFile(workbook, "w") as parts:
        parts.writestr("xl/workbook.xml", "<workbook/>")
    with pytest.raises(BadList, match="Save the sheet as CSV"):
        read_players(workbook.getvalue(), None)
