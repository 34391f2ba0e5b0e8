"""Users of unmodified berserk, the Python client of Lichess."""

import contextlib
import itertools
import queue
import subprocess
import threading

import berserk
import pytest

from tests.support.processes import ARBITER, PATIENCE_S

FOOLS_MATE = ["f2f3", "e7e5", "g2g4", "d8h4"]


class Stream:
    """Reads one of berserk's streams in a thread, as its users do."""

    def __init__(self, lines):
        self.seen = []
        self._queue = queue.Queue()
        threading.Thread(target=self._read, args=(lines,), daemon=True).start()

    def _read(self, lines):
        try:
            for line in lines:
                self._queue.put(line)
            self._queue.put("ended")
        except Exception as error:
            self._queue.put(f"cut: {error!r}")

    def next(self):
        self.seen.append(self._queue.get(timeout=PATIENCE_S))
        return self.seen[-1]

    def expect(self, kind, **fields):
        """Reads on to the first line with this type and these fields."""
        while True:
            line = self.next()
            assert isinstance(line, dict), f"{line} while waiting for {kind} {fields}: {self.seen}"
            if line["type"] == kind and fields.items() <= line.items():
                return line

    def ending(self):
        while isinstance(line := self.next(), dict):
            pass
        return line.partition(":")[0]


class User(berserk.Client):
    """`native` is the same player on /v1."""

    def __init__(self, native):
        super().__init__(berserk.TokenSession(native.token), base_url=native.url)
        self.native, self.id = native, native.id

    def events(self):
        return Stream(self.board.stream_incoming_events())

    def game_stream(self, game_id):
        return Stream(self.board.stream_game_state(game_id))

    def challenge(self, opponent, rated=False, **terms):
        terms = {"clock_limit": 300, "clock_increment": 3, "color": "white"} | terms
        return self.challenges.create(opponent.id, rated, **terms)["id"]

    def game_against(self, opponent, **terms):
        game_id = self.challenge(opponent, **terms)
        opponent.challenges.accept(game_id)
        return game_id


def play(white, black, game_id, moves):
    for player, move in zip(itertools.cycle((white, black)), moves):
        player.board.make_move(game_id, move)


@contextlib.contextmanager
def refused(status, words):
    with pytest.raises(berserk.exceptions.ResponseError) as caught:
        yield
    assert caught.value.status_code == status
    assert words in str(caught.value.cause["error"])


def run_token(*arguments):
    return subprocess.run(
        [ARBITER, "token", *map(str, arguments)], capture_output=True, text=True, timeout=PATIENCE_S
    )
