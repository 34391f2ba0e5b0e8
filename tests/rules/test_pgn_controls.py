"""Control characters, padding and annotators' marks: none spoils a game, and no control character gets out."""

import bz2
import gzip
import io
import lzma
import re
import tarfile
import zipfile
from random import Random

import pytest

from rules.pgn import read_games, write_tidy
from services.v1.pgn_import import game_as_json

GAME = '[White "{name}"]\n[Result "*"]\n\n1. e4 {{The bishop}} e5 2. Nf3 (2. f4) Nc6 *\n\n'
CONTROLS = [chr(code) for code in (*range(9), 11, 12, *range(14, 32), 127)]
SEQUENCES = ["\x1b[1m", "\x1b[38;5;196m", "\x1b[K", "\x1b(B\x1b[m", "\x1b]0;title\x07", "\x1b]8;;x\x1b\\"]
NAMES = [("ascii", "Alder"), ("utf-8", "Zoë"), ("cp1252", "Müller"), ("cp1251", "Смирнова, Ольга")]


def read(data, encoding=None):
    return list(read_games([data if isinstance(data, bytes) else data.encode()], encoding))


def tidy(data):
    games = read(data)
    assert [(game.error, game.warnings) for game in games] == [(None, [])] * len(games)
    return "".join(map(write_tidy, games))


@pytest.mark.parametrize(("encoding", "name"), NAMES)
def test_a_control_character_is_a_space_and_pads_no_name(encoding, name):
    text = GAME.format(name=name)
    for control in CONTROLS:
        typed = (
            text.replace(name, name + control * 3).replace("e b", f"e{control}b").replace(" N", f"{control}N")
        )
        assert tidy(typed.encode(encoding)) == tidy(text), repr(control)


@pytest.mark.parametrize(("encoding", "name"), NAMES)
@pytest.mark.parametrize("sequence", SEQUENCES)
def test_an_escape_sequence_leaves_nothing_behind(encoding, name, sequence):
    text = GAME.format(name=name)
    coloured = re.sub(f"({name}|Result|bish|f3)", lambda word: sequence + word[1] + sequence, text)
    assert tidy(coloured.encode(encoding)) == tidy(text)


def test_an_escape_sequence_may_lie_across_two_blocks():
    text = GAME.format(name="Alder")
    for spaces in range(65_536 - 14, 65_536 - 8):
        assert tidy(" " * spaces + text.replace("Alder", "\x1b[1mAlder")) == tidy(text)


@pytest.mark.parametrize(("encoding", "name"), [*NAMES, ("utf-16", "Zoë")])
@pytest.mark.parametrize("zeros", [1, 100, 200_000])
def test_padding_is_skipped(encoding, name, zeros):
    text = GAME.format(name=name)
    assert tidy(text.encode(encoding) + bytes(zeros)) == tidy(text)


@pytest.mark.parametrize("stray", ["\0" * 512, "\x1a" * 90, "\x1b[0m"])
def test_a_stray_control_does_not_settle_the_encoding(stray):
    text = stray + GAME.format(name="Alder") + stray + "\n" * 140_000 + GAME.format(name="Müller")
    assert [game.tags["White"] for game in read(text.encode("cp1252"))] == ["Alder", "Müller"]


def test_the_shifts_of_iso_2022_are_no_strays():
    assert read(GAME.format(name="山田太郎").encode("iso2022_jp"))[0].tags["White"] == "山田太郎"


@pytest.mark.parametrize("control", ["\x1b", "\x07", "\x7f", "\x9b", "\x1b[2J"])
def test_no_control_character_gets_out(control):
    good, bad = read(f'[White "a{control}b"]\n1. e4 (1. Z{control}z9) {{a{control}b}} *\n\n1. x{control}y *')
    shown = write_tidy(good) + game_as_json(good).decode() + game_as_json(bad).decode()
    assert shown.replace("\n", "").isprintable() and "\\u00" not in shown


def archives(data):
    zipped, tarred, member = io.BytesIO(), io.BytesIO(), tarfile.TarInfo("games.pgn")
    with zipfile.ZipFile(zipped, "w") as archive:
        archive.writestr(zipfile.ZipInfo("games.pgn"), data)
    member.size = len(data)
    with tarfile.open(fileobj=tarred, mode="w") as archive:
        archive.addfile(member, io.BytesIO(data))
    return [
        zipped.getvalue(),
        tarred.getvalue(),
        gzip.compress(data, mtime=1_700_000_000),
        bz2.compress(data),
        lzma.compress(data),
    ]


def test_a_file_of_another_format_gets_one_error():
    noise = [Random(seed).randbytes(100_000) for seed in range(5)]
    for data in [*archives("".join(GAME.format(name=7**number) for number in range(50)).encode()), *noise]:
        (game,) = read(data)
        assert "not PGN text" in game.error


@pytest.mark.parametrize(
    ("mark", "glyph"),
    [
        *((mark, "$201") for mark in (" D", "D", " (D)", "(D)", " [D]", " [#]", " Diagram", " (diagram)")),
        ("!? D", "$5 $201"),
        ("N D", "$146 $201"),
        (" []", "$7"),
        ("²", "$14"),
        ("µ", "$17"),
        (" <=>", "$133"),
        ("\ue02c", "{\ue02c}"),
    ],
)
def test_an_annotator_s_mark_is_no_move(mark, glyph):
    (game,) = read(f"1. e4 c5{mark} 2. Nf3 *")
    assert (game.error, game.warnings, " ".join(game.words)) == (None, [], f"1. e4 c5 {glyph} 2. Nf3")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. d4 d5 2. c4 dxc4 3. e4 D d7", "ambiguous"),
        ("1. e4 e5 2. D f3", "'D' is not a move"),
        ("1. e4 e5 2. END", "'END'"),
        ('[FEN "7k/P7/8/8/8/8/8/K7 w - -"] 1. a8D', "a8D"),
    ],
)
def test_a_german_queen_is_never_taken_for_a_diagram(text, cause):
    assert cause in read(text)[0].error
