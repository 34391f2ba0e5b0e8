"""The rules of docs/mobile-client.md that can be seen from outside a client, and their limits."""

from enum import IntEnum


class Rule(IntEnum):
    SIGN_IN = 1
    STOP_WHEN_REFUSED = 3
    RECONNECT = 4
    BACK_OFF = 5
    PING_IN_SILENCE = 6
    LEAVE_WITHOUT_ANSWER = 7
    STAY_WHEN_SLOW = 8
    LEAVE_WHEN_UNAVAILABLE = 9
    KEEP_READING = 10
    WATCH_EVERY_GAME = 12
    WATCH_AGAIN = 13
    TAKE_SNAPSHOT = 15
    SKIP_REPLAY = 16
    IGNORE_UNKNOWN = 17
    RESEND = 18
    NAME_POSITION = 19
    WAIT_AND_RESEND = 20
    DROP_WHEN_REFUSED = 21


TITLES = {
    Rule.SIGN_IN: "Sign in first, and keep the token out of the URL",
    Rule.STOP_WHEN_REFUSED: "Stop when the token is refused or the player is banned",
    Rule.RECONNECT: "Reconnect within 1.5 s",
    Rule.BACK_OFF: "Wait between tries",
    Rule.PING_IN_SILENCE: "Ping after 5 s of silence",
    Rule.LEAVE_WITHOUT_ANSWER: "Leave a service that says nothing for 2.5 s",
    Rule.STAY_WHEN_SLOW: "Stay with a service that is only slow",
    Rule.LEAVE_WHEN_UNAVAILABLE: "Leave a service that stays unavailable for 1.5 s",
    Rule.KEEP_READING: "Keep reading",
    Rule.WATCH_EVERY_GAME: "Watch every game that the server names",
    Rule.WATCH_AGAIN: "Watch again on each new socket",
    Rule.TAKE_SNAPSHOT: "Let a snapshot replace all that you hold",
    Rule.SKIP_REPLAY: "Don't act on a replay",
    Rule.IGNORE_UNKNOWN: "Ignore what you don't know",
    Rule.RESEND: "Send a command until it is answered",
    Rule.NAME_POSITION: "Name the position of each move",
    Rule.WAIT_AND_RESEND: "Wait and send again after a passing refusal",
    Rule.DROP_WHEN_REFUSED: "Drop a command after any other refusal",
}

RECONNECT_S = 1.5
QUIET_S = 5.0
ANSWER_S = 2.5
UNAVAILABLE_S = 1.5
RESEND_S = 1.0
# Every limit is stretched by this much, for a busy machine and for the first wait before a reconnect.
LEEWAY_S = 1.5


class Broken(Exception):
    """The client has broken a rule. `deed` completes a sentence that begins "The client"."""

    def __init__(self, rule: Rule, deed: str) -> None:
        super().__init__(deed)
        self.rule, self.deed = rule, deed
