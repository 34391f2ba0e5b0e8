"""The tie-breaks that an organiser may choose, by their codes in FIDE's Handbook, C.07."""

import re
import unicodedata
from collections.abc import Sequence

MAX_TIEBREAKS = 8

DEFAULT_TIEBREAKS: dict[str, tuple[str, ...]] = {
    "swiss": ("BH/C1", "BH", "SB", "DE", "WIN"),
    "round_robin": ("DE", "WIN", "SB", "KS"),
    "arena": ("WIN",),
}

NAMES = {
    "BH": "Buchholz",
    "BH/C1": "Buchholz Cut 1",
    "BH/C2": "Buchholz Cut 2",
    "BH/M1": "Buchholz Median 1",
    "BH/M2": "Buchholz Median 2",
    "FB": "Fore Buchholz",
    "FB/C1": "Fore Buchholz Cut 1",
    "AOB": "Average of opponents' Buchholz",
    "SB": "Sonneborn-Berger",
    "SB/C1": "Sonneborn-Berger Cut 1",
    "SB/C2": "Sonneborn-Berger Cut 2",
    "DE": "Direct encounter",
    "WIN": "Wins",
    "WON": "Games won",
    "BPG": "Games with Black",
    "BWG": "Wins with Black",
    "REP": "Rounds elected to play",
    "PS": "Progressive score",
    "PS/C1": "Progressive score Cut 1",
    "KS": "Koya",
    "ARO": "Average rating of opponents",
    "ARO/C1": "Average rating of opponents Cut 1",
    "ARO/C2": "Average rating of opponents Cut 2",
    "ARO/M1": "Average rating of opponents Median 1",
    "ARO/M2": "Average rating of opponents Median 2",
    "TPR": "Tournament performance rating",
    "PTP": "Perfect tournament performance",
    "APRO": "Average performance of opponents",
    "APPO": "Average perfect performance of opponents",
    "RTNG": "Rating",
    "TPN": "Pairing number",
}
_LONGEST_TYPED = 60


def _bare(typed: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper()


_CODES = {_bare(spelling): code for code, name in NAMES.items() for spelling in (code, name)}
_CODES["GE"] = "REP"  # GE was the code of REP until 2024.


def read_tiebreaks(typed: Sequence[str], system: str) -> tuple[str, ...]:
    """Returns the codes for typed codes or names. Case and punctuation are ignored, so `bh-c1` is `BH/C1`."""
    if len(typed) > MAX_TIEBREAKS:
        raise ValueError(f"a tournament has at most {MAX_TIEBREAKS} tie-breaks, and {len(typed)} were given")
    # A repeated tie-break could separate nobody, so it is dropped.
    codes = tuple(dict.fromkeys(map(_read_code, typed)))
    if system == "arena" and codes not in ((), DEFAULT_TIEBREAKS["arena"]):
        raise ValueError("an arena's only tie-break is WIN, the number of wins")
    return codes


def _read_code(typed: str) -> str:
    if len(typed) <= _LONGEST_TYPED and (code := _CODES.get(_bare(typed))):
        return code
    raise ValueError(f"{typed[:_LONGEST_TYPED]!r} is not a tie-break; choose from {', '.join(NAMES)}")
