"""Reads a list of players from CSV, as spreadsheets save it. A child process runs this, so it imports little."""

import csv
import re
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
_RATING = re.compile(r"([0-9]{1,4})(?:[.,]0{1,2})?")


class BadList(ValueError):
    def __init__(self, sentence: str, row: int | None = None, column: str | None = None) -> None:
        super().__init__(sentence, row, column)
        self.sentence, self.row, self.column = sentence, row, column


def read_players(data: bytes, encoding: str | None) -> dict[int, dict[str, Any]]:
    """Returns each player as the JSON API takes them, by the row's number in a spreadsheet.

    It stops one row past MAX_ROWS, which is enough for the caller to refuse the list.
    """
    try:
        lines = "".join(Decoded([data], encoding)).split("\n")
    except NotText:
        raise BadList("This is neither JSON nor CSV text. Save the sheet as CSV.") from None
    start, delimiter = _find_header(lines)
    rows = _rows(lines, start, delimiter)
    number, header = next(rows)
    columns = list(map(_column_named, header))
    for title, column in zip(header, columns, strict=True):
        if column and (columns.count(column) > 1 or not _is_known(column)):
            known = f"{', '.join(_COLUMNS)} and {_METADATA_PREFIX}NAME"
            raise BadList(
                f"The column {title[:50]!r} is unknown, or comes twice. There are {known}.",
                number,
                title[:50],
            )
    return {number: _player_in(cells, columns, number) for number, cells in islice(rows, MAX_ROWS + 1)}


def _find_header(lines: list[str]) -> tuple[int, str]:
    """Returns the index of the header's line, and its delimiter. A title above it may hold any text."""
    candidates = []
    for index, line in enumerate(lines[:_MOST_LINES_ABOVE_THE_HEADER]):
        for delimiter in _DELIMITERS:
            columns = [_column_named(cell.strip().strip('"')) for cell in line.split(delimiter)]
            if "id" in columns:
                candidates.append((-sum(map(_is_known, columns)), index, delimiter))
    if not candidates:
        raise BadList("The list needs a header row with the column `id`, as in `id,name,groups`.")
    return min(candidates)[1:]


def _rows(lines: list[str], start: int, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Yields the number and the cells of each row that is not empty."""
    text = (line + "\n" for line in lines[start:])
    number = start
    try:
        for number, row in enumerate(
            csv.reader(text, delimiter=delimiter, skipinitialspace=True, strict=True), start + 1
        ):
            if any(cells := [cell.strip() for cell in row]):
                yield number, cells
    except csv.Error as error:
        raise BadList(f"It is not CSV: {error}. Check its quotation marks.", number + 1) from None


def _column_named(title: str) -> str:
    if title.lower().startswith(_METADATA_PREFIX):
        return _METADATA_PREFIX + title[len(_METADATA_PREFIX) :]
    column = "_".join(title.lower().split())
    return _SYNONYMS.get(column, column)


def _is_known(column: str) -> bool:
    return column in _COLUMNS or column.startswith(_METADATA_PREFIX)


def _player_in(cells: list[str], columns: list[str], number: int) -> dict[str, Any]:
    """An empty cell leaves that part of the player as it is."""
    player: dict[str, Any] = {}
    for index, cell in enumerate(cells):
        column = columns[index] if index < len(columns) else ""
        if not cell:
            continue
        if not column:
            raise BadList(
                f"The cell {cell[:50]!r} is under no column. Put a cell with a comma in quotes.", number
            )
        if UNDECODABLE.search(cell):
            raise BadList("It is not in the file's encoding. Save the sheet as CSV in UTF-8.", number, column)
        if column in RATING_CATEGORIES:
            if (rating := _RATING.fullmatch(cell)) is None:
                raise BadList(f"`{column}` must be a rating, as in 1200: not {cell[:50]!r}.", number, column)
            player.setdefault("ratings", {})[column] = int(rating[1])
        elif column == "metadata":
            player["metadata"] = _object_in(cell, number) | player.get("metadata", {})
        elif column.startswith(_METADATA_PREFIX):
            player.setdefault("metadata", {})[column.removeprefix(_METADATA_PREFIX)] = cell
        else:
            player[column] = re.findall(r"[^\s,;|]+", cell) if column == "groups" else cell
    return player


def _object_in(cell: str, number: int) -> dict[str, Any]:
    try:
        return msgspec.json.decode(cell, type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        raise BadList("`metadata` must be a JSON object.", number, "metadata") from None
