"""The tie-breaks that an organiser may choose, by their codes in FIDE's Handbook, C.07."""

import re
import unicodedata
from collections.abc import Sequence

from tournaments.pairing.berger import round_count
from tournaments.pairing.crosstable import Crosstable

MAX_TIEBREAKS = 8
UNRATED_COUNTS_AS = 1500  # the rating of an unrated player in the tie-breaks that use ratings

SWISS = ("BH/C1", "BH", "SB", "DE", "WIN")
ROUND_ROBIN = ("DE", "WIN", "SB", "KS")
TEAM_SWISS = ("GPTS", "EMGSB/C1", "BH/C1", "EDE")
TEAM_ROUND_ROBIN = ("GPTS", "EDEBT", "EMGSB")

_FOR_ALL = {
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
    "PS": "Progressive score",
    "PS/C1": "Progressive score Cut 1",
    "KS": "Koya",
    "TPN": "Pairing number",
}
_BY_RATING = {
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
}
_FOR_PLAYERS = {
    "BPG": "Games with Black",
    "BWG": "Wins with Black",
    "REP": "Rounds elected to play",
    **_BY_RATING,
}
_POINTS = {"M": "match points", "G": "game points"}
_FOR_TEAMS = {
    "GPTS": "Game points",
    "EDE": "Extended direct encounter",
    "EDEBT": "Extended direct encounter, then board count and top boards",
    "EDEBB": "Extended direct encounter, then board count and bottom boards",
    "EDET": "Extended direct encounter, then top boards",
    "EDEB": "Extended direct encounter, then bottom boards",
    **{
        f"E{theirs}{ours}SB{cut}": f"Opponents' {_POINTS[theirs]} times {_POINTS[ours]} scored{cut_name}"
        for theirs in _POINTS
        for ours in _POINTS
        for cut, cut_name in (("", ""), ("/C1", " Cut 1"), ("/C2", " Cut 2"))
    },
    "SSSC": "Scores and schedule strength combination",
    "BC": "Board count",
    "TBR": "Top board results",
    "BBE": "Bottom board elimination",
}
NAMES = _FOR_ALL | _FOR_PLAYERS | _FOR_TEAMS
PLAYER_CODES = (*_FOR_ALL, *_FOR_PLAYERS)
TEAM_CODES = (*_FOR_TEAMS, *_FOR_ALL)
_LONGEST_TYPED = 70


def _bare(typed: str) -> str:
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper()


_CODES = {_bare(spelling): code for code, name in NAMES.items() for spelling in (code, name)}
_CODES["GE"] = "REP"  # GE was the code of REP until 2024.
_CODES["MPVGP"] = "GPTS"  # MPvGP is the score that does not come first, and match points always come first.


def read_tiebreaks(typed: Sequence[str], *, of_teams: bool) -> tuple[str, ...]:
    """Returns the codes for typed codes or names. Case and punctuation are ignored, so `bh-c1` is `BH/C1`."""
    if len(typed) > MAX_TIEBREAKS:
        raise ValueError(f"a tournament has at most {MAX_TIEBREAKS} tie-breaks, and {len(typed)} were given")
    # A repeated tie-break could separate nobody, so it is dropped.
    return tuple(dict.fromkeys(_read_code(one, of_teams) for one in typed))


def _read_code(typed: str, of_teams: bool) -> str:
    allowed = TEAM_CODES if of_teams else PLAYER_CODES
    code = _CODES.get(_bare(typed)) if len(typed) <= _LONGEST_TYPED else None
    if code is None:
        fault = f"{typed[:_LONGEST_TYPED]!r} is not a tie-break"
    elif code in allowed:
        return code
    elif of_teams:
        fault = f"{code} is a tie-break for players, and this is a team event"
    else:
        fault = f"{code} is a tie-break for teams, and this is not a team event"
    raise ValueError(f"{fault}; choose from {', '.join(allowed)}")


def uses_ratings(code: str) -> bool:
    return code in _BY_RATING


def is_buchholz(code: str) -> bool:
    """Whether the code sums the opponents' scores, which FIDE forbids in a round robin, where all meet all."""
    return code.partition("/")[0] in ("BH", "FB", "AOB", "SSSC")


def in_full(code: str, table: Crosstable) -> str:
    """Returns the code with the modifiers that state what it assumes in this event."""
    if uses_ratings(code):
        return f"{code}/U{UNRATED_COUNTS_AS}"
    if code == "SSSC" and table.team_boards:
        # FIDE's divisor is rounded down, so in the first rounds it would be 0.
        return f"SSSC/K{max(1, 2 * len(table.rounds) // table.team_boards)}"
    if table.system != "round_robin" or not table.annulled or len(table.entrants) < 2:
        return code
    # Annulled games stand as double forfeits. They must neither raise Koya's limit nor use up a cut.
    annulled_each = len(table.annulled) * (len(table.rounds) // round_count(len(table.entrants), 1))
    if code == "KS" and annulled_each:
        half_points = annulled_each * (2 if table.team_boards else 1)
        return f"KS/L-{half_points}"
    name, _, cut = code.partition("/C")
    return f"{name}/C{int(cut) + annulled_each}" if cut and name != "PS" else code
