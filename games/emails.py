"""Keeps email addresses, which some sign-in providers give as a name, out of the public names."""

import re

NAMELESS = "Player"
_ADDRESS = re.compile(r"[^\s@]@[^\s@]+\.[^\W\d_]{2}")
_CUT_ADDRESS = re.compile(r"\S@\S*$")
_CUT_AT_CHARACTERS = 50  # An earlier release cut longer names to this length, perhaps in mid-address.


def holds_email_address(name: str) -> bool:
    return "@" in name and bool(
        _ADDRESS.search(name) or (len(name) == _CUT_AT_CHARACTERS and _CUT_ADDRESS.search(name))
    )


def name_to_show(stored_name: str) -> str:
    """Hides a stored name that holds an email address, as names in older records and games may."""
    return NAMELESS if holds_email_address(stored_name) else stored_name
