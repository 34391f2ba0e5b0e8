"""What a name looks like to a reader, whichever characters spell it."""

import re
import unicodedata

from engine.levels import LEVELS

# Unicode classes these as letters or symbols, but fonts draw them as a blank.
BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
_UNSEEN_CATEGORIES = frozenset({"Cc", "Cf", "Cs", "Me", "Mn", "Zl", "Zp", "Zs"})
_UNSEEN_UNASSIGNED = re.compile("[\u2065\ufff0-\ufff8\U000e0000-\U000e0fff]")
# These Cyrillic, Greek and Armenian letters, small capitals and digits pass for Latin letters.
# They are listed in lower case.
_PASS_FOR = {
    "a": "\u0430\u03b1\u1d00",
    "c": "\u0441\u03f2\u03c3\u03c2\u1d04",
    "e": "\u0435\u03b5\u1d07",
    "m": "\u043c\u03bc\u1d0d",
    "o": "\u043e\u03bf\u0585\u1d0f0",
    "p": "\u0440\u03c1\u1d18",
    "r": "\u0433\u0280",
    "s": "\u0455\ua731",
    "t": "\u0442\u03c4\u1d1b",
    "u": "\u03c5\u057d\u1d1c",
}
_TO_LATIN = {ord(other): latin for latin, others in _PASS_FOR.items() for other in others}


def looks_blank(text: str) -> bool:
    return not any(map(_is_seen, text))


def poses_as_computer(name: str) -> bool:
    """Matches `Computer` alone, before a bracket or with a level, but not `Computer Science Club`."""
    found = re.fullmatch(r"[\W_]*(?:the)?[\W_]*" + r"[\W_]*".join("computer") + "(.*)", _shape_of(name))
    if found is None:
        return False
    rest = "".join(filter(str.isalnum, found[1]))
    is_level = rest in _LEVEL_NAMES or re.fullmatch(r"level[\do]+", rest) is not None
    return is_level or not rest or unicodedata.category(found[1][0]) == "Ps"


def _shape_of(text: str) -> str:
    seen = "".join(filter(_is_seen, unicodedata.normalize("NFKD", text)))
    return seen.casefold().translate(_TO_LATIN).replace("rn", "m")


def _is_seen(character: str) -> bool:
    is_blank = character in BLANKS or _UNSEEN_UNASSIGNED.match(character)
    return not is_blank and unicodedata.category(character) not in _UNSEEN_CATEGORIES


_LEVEL_NAMES = frozenset(_shape_of(level.name) for level in LEVELS)
