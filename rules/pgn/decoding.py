"""Decodes a file's bytes, as people save them, into text with plain line ends and no controls but tabs."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import partial
from io import IncrementalNewlineDecoder
from itertools import chain

from rules.errors import RulesError, quoted
from rules.pgn.controls import without_controls

_BLOCK_BYTES = 1 << 16
_MAX_NAME_CHARACTERS = 40
# Text without these bytes means the same in every encoding. A zero is half of a UTF-16 letter, and ESC $
# shifts ISO 2022 into another character set.
_BEYOND_ASCII = re.compile(rb"[\x00\x80-\xff]|\x1b\$")
# chardet recognises UTF-16 and binary files by their control bytes. A file that opens with a tag or a first
# move in ASCII is neither, so its control bytes are strays, and chardet is not shown them.
_OPENS_AS_PGN = re.compile(
    rb'\x00*+[^\x00]{0,4096}?(?:\[\w{1,40} +"|1\. ?(?:[a-h][34]|N[acfh]3)|[cde]4 [a-hN])'
)
_STRAY_CONTROLS = re.compile(rb"\x1b(?!\$|\([BJ](?!\x1b\[))|[\x00-\x08\x0e-\x1a\x1c-\x1f]+")
_PADDING = b"\x00\x1a"
# A short name fits several code pages alike, so the PGN standard's own, Latin-1, is preferred.
_LATIN_1_WEIGHT = 1.2
# Chess programs and editors save in these encodings. A name or two is little evidence, so rarer encodings
# would win by chance.
_CANDIDATES = [
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258", "cp874"),
    *("iso8859-2", "iso8859-5", "iso8859-7", "koi8-r", "koi8-u", "cp850", "cp866", "mac-roman"),
    *("cp932", "euc_jis_2004", "iso2022_jp_2", "gb18030", "big5hkscs", "cp949"),
]

# Bytes that the encoding lacks become a surrogate, which no real text holds, so that only their game fails.
UNDECODABLE = re.compile("[\ud800-\udfff]")
_MARK_UNDECODABLE = "rules.pgn.undecodable"


def _mark_undecodable(error: UnicodeError) -> tuple[str, int]:
    """Marks undecodable bytes, except padding that leaves half a letter at the end of a UTF-16 file."""
    assert isinstance(error, UnicodeDecodeError)
    return "\udcff" if error.object[error.start : error.end].strip(_PADDING) else "", error.end


codecs.register_error(_MARK_UNDECODABLE, _mark_undecodable)


class NotText(ValueError):
    """The file is in some other format."""


class UnknownEncoding(RulesError):
    """No text encoding has that name."""


def encoding_named(name: str) -> str:
    """Returns Python's own name for an encoding, such as `cp1251` for `Windows-1251`."""
    try:
        # Decoding a byte rules out codecs that are no text encodings, such as zlib and idna.
        b"1".decode(name[:_MAX_NAME_CHARACTERS], _MARK_UNDECODABLE)
        return codecs.lookup(name).name
    except (LookupError, ValueError):
        raise UnknownEncoding(
            f"{quoted(name)} is not an encoding: name one such as utf-8, windows-1252 or windows-1251"
        ) from None


class Decoded(Iterator[str]):
    """A file's text, piece by piece. Unless it is named, `encoding` is UTF-8 for as long as all is ASCII."""

    def __init__(self, chunks: Iterable[bytes], encoding: str | None) -> None:
        """Raises UnknownEncoding at once for a bad name. Reading the text may raise NotText."""
        self._is_named = encoding is not None
        self.encoding = "utf-8" if encoding is None else encoding_named(encoding)
        self._pieces = without_controls(_with_plain_newlines(self._decode(_blocks(chunks))))

    def __next__(self) -> str:
        return next(self._pieces)

    def _decode(self, blocks: Iterator[bytes]) -> Iterator[str]:
        sample = b""
        if not self._is_named:
            first = next(blocks)
            evidence = partial(_STRAY_CONTROLS.sub, b"") if _OPENS_AS_PGN.match(first) else bytes
            # A large file's first accent may come after any number of games.
            for block in chain([first], blocks):
                if _BEYOND_ASCII.search(evidence(block)):
                    sample = block + next(blocks, b"")
                    self.encoding = _detect(_telling_part(evidence(sample)))
                    break
                yield block.decode("ascii")
        try:
            yield from codecs.iterdecode(chain([sample], blocks), self.encoding, _MARK_UNDECODABLE)
        except UnicodeError as error:
            raise NotText(f"the file is not {self.encoding}: {error}") from None


def _telling_part(sample: bytes) -> bytes:
    """Returns only the lines beyond ASCII.

    Pages of moves would drown the few names and comments, and pass for Central European text.
    """
    lines = sample.rstrip(b"\x1a").replace(b"\r", b"\n").splitlines(keepends=True)
    return b"".join(filter(_BEYOND_ASCII.search, lines))


def _detect(sample: bytes) -> str:
    import chardet  # The late import spares the processes that only write PGN.

    guesses = chardet.detect_all(
        sample, ignore_threshold=True, include_encodings=_CANDIDATES, prefer_superset=True, compat_names=False
    )
    found = max(
        guesses,
        key=lambda guess: guess["confidence"] * (_LATIN_1_WEIGHT if guess["encoding"] == "cp1252" else 1),
    )
    if found["encoding"] is None:
        raise NotText(
            f"the file is not PGN text but {found['mime_type']}: unpack it, or save it as plain text"
        )
    return "utf-8" if found["encoding"] == "ascii" else encoding_named(found["encoding"])


def _blocks(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """Yields the bytes in blocks of one size, so that a file reads alike however it arrives."""
    block = bytearray()
    for chunk in chunks:
        rest = memoryview(chunk)
        while rest:
            room = _BLOCK_BYTES - len(block)
            block += rest[:room]
            rest = rest[room:]
            if len(block) == _BLOCK_BYTES:
                yield bytes(block)
                block.clear()
    yield bytes(block)


def _with_plain_newlines(texts: Iterable[str]) -> Iterator[str]:
    newlines = IncrementalNewlineDecoder(None, translate=True)
    yield from map(newlines.decode, texts)
    yield newlines.decode("", final=True)
