"""Reads a list of players from CSV, as spreadsheets save it. A child process runs this, so it imports little."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import Any

import msgspec

from games.rating_categories import RATING_CATEGORIES
from rules.pgn.decoding import UNDECODABLE, Decoded, NotText

MAX_ROWS = 1_000
_COLUMNS = ("id", "name", "groups", *RATING_CATEGORIES, "metadata")
_SYNONYMS = {"group": "groups", "player_id": "id"}
_METADATA_PREFIX = "metadata."
_DELIMITERS = ",;\t"
_MOST_LINES_ABOVE_THE_HEADER = 50
# A rating is a whole number, so a mark before three digits can only set off the thousands.
_RATING = re.compile(r"([0-9]{1,4}|[1-9][.,'\u2019\s][0-9]{3})(?:[.,]0{1,2})?")
_SEPARATOR_LINE = re.compile(r'"?sep=.', re.IGNORECASE)  # Excel obeys this first line, and does not show it.
_TEXT_FORMULA = re.compile(r'^="([^"]*)"$')  # Exports write ="007", so that Excel keeps the zeros.
_ROUNDED_NUMBER = re.compile(r"[0-9](?:[.,][0-9]+)?E\+[0-9]+")
_FORMULA_ERROR = re.compile(r"#(?:N/A|(?:REF|VALUE|NUM|NULL|SPILL|DIV/0)!|NAME\?)")


class BadList(ValueError):
    def __init__(self, sentence: str, row: int | None = None, column: str | None = None) -> None:
        super().__init__(sentence, row, column)
        self.sentence, self.row, self.column = sentence, row, column


def read_players(data: bytes, encoding: str | None) -> dict[int, dict[str, Any]]:
    """Returns each player as the JSON API takes them, by the row's number in a spreadsheet.

    Text is Unicode unless `encoding` is given: a few names fit many code pages, and a guess would misspell them.
    It stops one row past MAX_ROWS, which is enough for the caller to refuse the list.
    """
    try:
        lines = "".join(Decoded([data], encoding or json.detect_encoding(data))).split("\n")
    except NotText:
        raise BadList("This is neither JSON nor CSV text. Save the sheet as CSV.") from None
    start, delimiter = _find_header(lines)
    rows = _rows(lines, start, delimiter)
    number, header = next(rows)
    columns = _columns_in(header, number)
    listed = (row for row in rows if row[1] != header)  # Lists that are pasted together repeat the header.
    return {number: _player_in(cells, columns, number) for number, cells in islice(listed, MAX_ROWS + 1)}


def _find_header(lines: list[str]) -> tuple[int, str]:
    """Returns the index of the header's line, and its delimiter. A title above it may hold any text."""
    candidates = []
    for index, line in enumerate(lines[:_MOST_LINES_ABOVE_THE_HEADER]):
        for delimiter in _DELIMITERS:
            columns = [_column_named(cell.strip().strip('"')) for cell in line.split(delimiter)]
            if "id" in columns:
                candidates.append((-sum(map(_is_known, columns)), index, delimiter))
    if not candidates:
        raise BadList(
            "No header row has the column `id`. Save the sheet as CSV, with a header like `id,name,groups`."
        )
    return min(candidates, key=lambda candidate: candidate[0])[1:]


def _rows(lines: list[str], start: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yields the number and the cells of each row that is not empty."""
    text = [line + "\n" for line in lines]
    above = text[1:start] if _SEPARATOR_LINE.match(text[0]) else text[:start]
    number = 0
    try:
        number = sum(1 for _ in csv.reader(above, delimiter=delimiter))
        for row in csv.reader(text[start:], delimiter=delimiter, skipinitialspace=True, strict=True):
            number += 1
            if any(cells := [_TEXT_FORMULA.sub(r"\1", cell.strip()) for cell in row]):
                yield number, cells
    except csv.Error as error:
        raise BadList(f"It is not CSV: {error}. Check its quotation marks.", number + 1) from None


def _columns_in(header: list[str], number: int) -> list[str]:
    """An unknown column is refused, since a misspelt `groups` would leave the players unprotected."""
    columns = list(map(_column_named, header))
    counts = Counter(columns)
    for title, column in zip((title[:50] for title in header), columns, strict=True):
        if column and not _is_known(column):
            known = f"{', '.join(_COLUMNS)} or {_METADATA_PREFIX}NAME"
            raise BadList(f"The column {title!r} is unknown. Delete it, or call it {known}.", number, title)
        if column and counts[column] > 1:
            raise BadList(f"The column {title!r} comes twice.", number, title)
    return columns


def _column_named(title: str) -> str:
    """The name of a part of the metadata is the app's own, so it keeps its letter case."""
    if title.lower().startswith(_METADATA_PREFIX):
        return _METADATA_PREFIX + title[len(_METADATA_PREFIX) :].strip()
    column = "_".join(title.lower().split())
    return _SYNONYMS.get(column, column)


def _is_known(column: str) -> bool:
    return column in _COLUMNS or column.startswith(_METADATA_PREFIX)


def _player_in(cells: list[str], columns: list[str], number: int) -> dict[str, Any]:
    """An empty cell gives nothing, so that part of the player stays as it is. The metadata is one part."""
    player: dict[str, Any] = {}
    for index, cell in enumerate(cells):
        column = columns[index] if index < len(columns) else ""
        if not cell:
            continue
        _check_cell(cell, column, number)
        if column in RATING_CATEGORIES:
            if (rating := _RATING.fullmatch(cell)) is None:
                raise BadList(f"`{column}` must be a rating, as in 1200: not {cell[:50]!r}.", number, column)
            player.setdefault("ratings", {})[column] = int(re.sub(r"\D", "", rating[1]))
        elif column == "metadata":
            player["metadata"] = _object_in(cell, number) | player.get("metadata", {})
        elif column.startswith(_METADATA_PREFIX):
            player.setdefault("metadata", {})[column.removeprefix(_METADATA_PREFIX)] = cell
        elif column == "groups":
            player["groups"] = re.findall(r"[^\s,;|]+", cell) or None
        else:
            player[column] = cell
    if "id" not in player:
        raise BadList("It has no `id`.", number, "id")
    if len(player) == 1 and any(column not in ("", "id") for column in columns):
        raise BadList(
            f"It has only the `id` {player['id'][:50]!r}, so it may be a remark. Delete the row, or add a name.",
            number,
        )
    return player


def _check_cell(cell: str, column: str, number: int) -> None:
    shown = repr(cell[:50])
    if not column:
        raise BadList(f"The cell {shown} is under no column. Put a cell with a comma in quotes.", number)
    if UNDECODABLE.search(cell):
        raise BadList("Its letters are in an unknown encoding. Save the sheet as CSV UTF-8.", number, column)
    if _FORMULA_ERROR.fullmatch(cell):
        raise BadList(f"`{column}` holds {shown}, the error of a formula.", number, column)
    if column == "id" and _ROUNDED_NUMBER.fullmatch(cell):
        raise BadList(
            f"A spreadsheet has rounded the id to {shown}. Format the column as text, and enter it again.",
            number,
            column,
        )


def _object_in(cell: str, number: int) -> dict[str, Any]:
    try:
        return msgspec.json.decode(cell, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        raise BadList("`metadata` must be a JSON object.", number, "metadata") from None
