"""A request's fields. Clients send them as a form, as JSON or in the query, and null means left out."""

import codecs
import math
from collections.abc import Collection, Mapping
from typing import TypeVar, cast
from urllib.parse import parse_qsl

import msgspec

from games.errors import Refusal
from services.edge.instants import unit_complaint

Word = TypeVar("Word", bound=str)
_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_decode_object = msgspec.json.Decoder(dict[str, object]).decode


class BadField(Refusal):
    def __init__(self, field: str, complaint: str) -> None:
        super().__init__("invalid_request", f"`{field}` {complaint}.")
        self.field = field


def parse_flag(name: str, text: str) -> bool:
    if (flag := _FLAGS.get(text.strip().lower())) is None:
        raise BadField(name, "must be true or false")
    return flag


class Form:
    """Fields that no route reads are ignored, as Lichess ignores them."""

    def __init__(self, query: Mapping[str, str], body: bytes) -> None:
        fields = {**query, **_fields_in(body.removeprefix(codecs.BOM_UTF8).strip())}
        self._fields = {name: value for name, value in fields.items() if value not in (None, "")}

    def text(self, name: str) -> str | None:
        value = self._fields.get(name)
        if isinstance(value, (list, dict)):
            raise BadField(name, "must be a single value")
        return None if value is None else str(value).encode(errors="replace").decode()

    def flag(self, name: str, *, default: bool = False) -> bool:
        text = self.text(name)
        return default if text is None else parse_flag(name, text)

    def number(self, name: str, least: float, most: float) -> float | None:
        if (text := self.text(name)) is None:
            return None
        number = _number_in(text)
        if not least <= number <= most:
            raise BadField(name, f"must be a number from {least} to {most}")
        return number

    def instant_ms(self, name: str) -> int | None:
        if (text := self.text(name)) is None:
            return None
        number = _number_in(text)
        if not 0 <= number < math.inf:
            raise BadField(name, "must be a number of Unix milliseconds")
        if complaint := unit_complaint(number):
            raise BadField(name, complaint)
        return round(number)

    def count(self, name: str, default: int, most: int) -> int:
        """Returns how many items to list. A number above `most` is capped, and not refused."""
        text = self.text(name) or str(default)
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise BadField(name, "must be a whole number")
        return min(int(text), most)

    def choice(self, name: str, options: Collection[Word], default: str) -> Word:
        """Returns the option that the field names, in upper or lower case."""
        text = (self.text(name) or default).lower()
        for option in options:
            if option.lower() == text:
                return option
        raise BadField(name, f"must be one of {', '.join(options)} on this server")

    def forbid(self, *names: str) -> None:
        """Refuses these unsupported fields, since ignoring them would change the request's meaning."""
        for name in names:
            if name in self._fields:
                raise BadField(name, "is not supported by this server")

    def forbid_true(self, *names: str) -> None:
        for name in names:
            if self.flag(name):
                raise BadField(name, "cannot be true on this server")


def _number_in(text: str) -> float:
    """Parses a number. Other text gives NaN, which then fails every check of a range."""
    try:
        return float(text)
    except ValueError:
        return math.nan


def _fields_in(body: bytes) -> dict[str, object]:
    if body.startswith(b"--"):
        raise Refusal(
            "invalid_request", "Send the fields as a URL-encoded form or as JSON, not as multipart."
        )
    if not body.startswith((b"{", b"[")):
        return dict(parse_qsl(body.decode(errors="replace")))
    try:
        fields = _decode_object(body)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal("invalid_request", f"The body is not a JSON object: {str(error)[:200]}.") from None
    # A client may nest the clock's fields, as the answers do.
    if isinstance(clock := fields.pop("clock", None), dict):
        fields |= {f"clock.{name}": value for name, value in cast(dict[str, object], clock).items()}
    return fields
