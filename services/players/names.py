"""Tidying text that people choose. It is never read as markup, so only what cannot be shown is removed."""

import re
import secrets
import unicodedata

from games.emails import holds_email_address
from games.errors import Refusal
from services.players.lookalikes import looks_blank, poses_as_computer

MAX_NAME_CHARACTERS = 50
# These marks would reorder the text that follows a name, in somebody else's page or terminal.
_DIRECTION_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A), 0xFEFF])


def tidy_text(text: str, field: str, max_characters: int) -> str:
    if len(text) <= 4 * max_characters:
        text = unicodedata.normalize("NFC", text).translate(_DIRECTION_MARKS)
        text = " ".join(
            "".join(" " if unicodedata.category(mark) in ("Cc", "Cs") else mark for mark in text).split()
        )
    if len(text) > max_characters:
        raise Refusal(
            "text_too_long",
            f"`{field}` may be at most {max_characters} characters long.",
            field=field,
            limit=max_characters,
        )
    if looks_blank(text):
        raise Refusal("text_empty", f"`{field}` is empty.", field=field)
    return text


def tidy_lines(text: str, field: str, max_characters: int) -> str:
    """Tidies a longer text as `tidy_text` does, but keeps its line breaks. Several empty lines become one."""
    one_line = tidy_text(text, field, max_characters)
    lines = (
        "" if looks_blank(line) else tidy_text(line, field, max_characters) for line in text.splitlines()
    )
    with_breaks = re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip()
    return with_breaks if len(with_breaks) <= max_characters else one_line


def optional_text(text: str | None, field: str, max_characters: int) -> str | None:
    """Returns None for blank text, since a form sends an empty field for one that was left out."""
    if text is None or looks_blank(text[: 4 * max_characters]):
        return None
    return tidy_text(text, field, max_characters)


def tidy_name(name: str) -> str:
    name = tidy_text(name, "name", MAX_NAME_CHARACTERS)
    if holds_email_address(name):
        raise Refusal("name_is_email", "A name is public, so it cannot be an email address.", field="name")
    if poses_as_computer(name):
        raise Refusal(
            "name_reserved", "This `name` could be taken for the server's own computer.", field="name"
        )
    return name


def name_or_guest(name: str | None) -> str:
    """A blank field, or an email address that an app passes for want of a name, gets a guest's name."""
    is_chosen = name and not looks_blank(name[:1_000]) and not holds_email_address(name)
    return tidy_name(name) if name and is_chosen else f"Guest {1000 + secrets.randbelow(9000)}"
