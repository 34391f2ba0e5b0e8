"""`arbiter uci`."""

import sys

from engine.uci import speak_uci


def uci() -> None:
    """Speak UCI on standard input and output, so that a chess program can use Arbiter's engine."""
    lines = (line.decode(errors="replace") for line in sys.stdin.buffer)
    speak_uci(lines, lambda line: print(line, flush=True))
