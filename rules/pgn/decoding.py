"""Bytes as people save them, to text whose lines end in \\n."""

import codecs
from collections.abc import Iterable, Iterator
from io import IncrementalNewlineDecoder
from itertools import chain

_SAMPLE_BYTES = 256
_PIECE_BYTES = 1 << 16
_ENCODINGS_BY_MARK = {
    codecs.BOM_UTF32_LE: "utf-32-le",  # before UTF-16, whose mark it starts with
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_OTHER_FORMATS = {
    b"\x1f\x8b": "compressed with gzip: unpack it first",
    b"\x28\xb5\x2f\xfd": "compressed with zstd: unpack it first",
    b"BZh": "compressed with bzip2: unpack it first",
    b"\xfd7zXZ": "compressed with xz: unpack it first",
    b"7z\xbc\xaf": "a 7z archive: unpack it first",
    b"PK\x03\x04": "a zip archive or an office document: unpack it, or save it as plain text",
    b"{\\rtf": "rich text: save it as plain text",
    b"%PDF": "a PDF document",
}
# A byte that is not UTF-8 is read as Windows-1252, which has all of Latin-1's letters. Deciding byte by byte
# also serves files that were joined from several sources.
_STRAY_BYTES = {
    0xDC00 + byte: bytes([byte]).decode("cp1252", "ignore") or chr(byte) for byte in range(128, 256)
}


class NotText(ValueError):
    """The file is in some other format."""


def decode(chunks: Iterable[bytes]) -> Iterator[str]:
    pieces = _small_pieces(chunks)
    head = b""
    for piece in pieces:
        head += piece
        if len(head) >= _SAMPLE_BYTES:
            break
    encoding = _encoding(head[:_SAMPLE_BYTES])
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if encoding == "utf-8" else "replace")
    newlines = IncrementalNewlineDecoder(decoder, translate=True)
    for piece in chain([head], pieces, [b""]):
        text = newlines.decode(piece, final=not piece)
        yield text if text.isascii() else text.translate(_STRAY_BYTES)


def _small_pieces(chunks: Iterable[bytes]) -> Iterator[bytes]:
    for chunk in chunks:
        for start in range(0, len(chunk), _PIECE_BYTES):
            yield chunk[start : start + _PIECE_BYTES]


def _encoding(sample: bytes) -> str:
    for mark, description in _OTHER_FORMATS.items():
        if sample.startswith(mark):
            raise NotText(f"the file is not PGN text; it is {description}")
    for mark, encoding in _ENCODINGS_BY_MARK.items():
        if sample.startswith(mark):
            return encoding
    # PGN is mostly ASCII, so in UTF-16 without a mark nearly every other byte is zero.
    even_zeros, odd_zeros = sample[::2].count(0), sample[1::2].count(0)
    if abs(even_zeros - odd_zeros) > len(sample) // 4:
        return "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"
    return "utf-8"
