"""Socket commands, each of which is sent until it is answered."""

import json
from collections.abc import Callable
from dataclasses import dataclass

from arbiter_client._connection import Connection, Message
from arbiter_client._errors import ArbiterError
from arbiter_client._platform import Platform
from arbiter_client._timers import Timers, back_off_ms, random_key

# A command's result is its `ok`, its error, or None if a later command has taken its place.
CommandResult = Message | ArbiterError | None
OnResult = Callable[[CommandResult], None]

_TRY_AGAIN = ("unavailable", "rate_limited")
_LONGEST_RESEND_MS = 1_000
# The server closes the socket on a frame that is far too large, so resending one would never end.
_MOST_MESSAGE_CHARACTERS = 16_384


@dataclass
class _Unanswered:
    message: Message
    on_result: OnResult
    failures: int = 0


class Commands:
    def __init__(
        self, connection: Connection, platform: Platform, on_answered: Callable[[Message], None]
    ) -> None:
        self._connection, self._platform, self._on_answered = connection, platform, on_answered
        self._last_ref = 0
        # Commands and their retry timers are both kept by `ref`.
        self._unanswered: dict[str, _Unanswered] = {}
        self._timers = Timers(platform)

    @property
    def waiting(self) -> list[Message]:
        return [command.message for command in self._unanswered.values()]

    def is_waiting(self, **fields: object) -> bool:
        """Returns whether a command with these fields has yet to be answered."""
        return any(fields.items() <= message.items() for message in self.waiting)

    def send(self, command: Message, on_result: OnResult = lambda _: None) -> None:
        self._last_ref += 1
        # The server knows a resent line of chat by its `ref`, so that must differ from any earlier client's.
        ref = f"{random_key(self._platform) if command['type'] == 'chat' else ''}{self._last_ref}"
        message = {name: value for name, value in command.items() if value is not None} | {"ref": ref}
        if len(json.dumps(message)) > _MOST_MESSAGE_CHARACTERS:
            on_result(ArbiterError("too_large", "A message on the socket may have 16 KiB."))
            return
        self._unanswered[ref] = _Unanswered(message, on_result)
        self._connection.ask(message)
        self._connection.open_if_idle()

    def resend(self, messages: list[Message]) -> None:
        """Writes waiting commands to a new socket."""
        self._timers.stop_all()
        for message in messages:
            self._connection.ask(message)

    def settle(self, ref: str, answer: Message | ArbiterError) -> None:
        """Hands an answer to its command, if that still waits."""
        if (command := self._unanswered.get(ref)) is None:
            return
        if isinstance(answer, ArbiterError) and answer.code in _TRY_AGAIN:
            # A watched game may lie on a shard that is down, and no other service could reach it either.
            if answer.code == "unavailable" and not command.message["type"].startswith("watch"):
                self._connection.note_unavailable()
            wait_ms = back_off_ms(self._platform, command.failures, _LONGEST_RESEND_MS)
            self._timers.start(ref, wait_ms, lambda: self._connection.ask(command.message))
            command.failures += 1
        else:
            self._end(ref, answer)
            self._on_answered(command.message)

    def withdraw(self, **fields: object) -> None:
        """Stops sending the commands that have these fields."""
        self.withdraw_where(lambda message: fields.items() <= message.items())

    def withdraw_where(self, matches: Callable[[Message], bool], error: ArbiterError | None = None) -> None:
        """Stops sending the commands that match. With an `error` they fail."""
        for message in filter(matches, self.waiting):
            self._end(message["ref"], error)

    def _end(self, ref: str, result: CommandResult) -> None:
        self._timers.stop(ref)
        if command := self._unanswered.pop(ref, None):
            command.on_result(result)
