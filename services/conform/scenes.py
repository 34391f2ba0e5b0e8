"""The scenes. Each brings one fault upon a game, and raises Broken if the client does not do its part."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from services.conform.link import Message, Passage, Said
from services.conform.rules import (
    ANSWER_S,
    LEEWAY_S,
    QUIET_S,
    RECONNECT_S,
    RESEND_S,
    UNAVAILABLE_S,
    Broken,
    Rule,
)
from services.conform.stage import Stage

_Play = Callable[[Stage], Awaitable[None]]

_DOWN_S = 5.0
# Our libraries try about seven times. The rest is room for other kinds of jitter.
_MOST_TRIES_WHILE_DOWN = 15
# A client may ping several times on a new socket, and would then find a dead link by luck.
_FIRST_PINGS_S = 1.5
_SLOW_LINK_S = 0.75
_SLOW_SERVICE_S = 4.5
_LEAST_RESEND_WAIT_S = 0.05
_WATCH_FOR_TRIES_S = 2.5


@dataclass(frozen=True)
class Scene:
    title: str
    rules: tuple[Rule, ...]
    play: _Play
    ends_token: bool  # The next scene then needs another player, and so a new run of the client.


SCENES: list[Scene] = []


def _scene(title: str, *rules: Rule, ends_token: bool = False) -> Callable[[_Play], None]:
    return lambda play: SCENES.append(Scene(title, rules, play, ends_token))


async def _open_game(stage: Stage, *, takebacks: bool = False) -> None:
    """Plays the first two moves, after which the clocks run."""
    await stage.start_game(takebacks=takebacks)
    await stage.exchange_moves(Rule.WATCH_EVERY_GAME, "made no move in a game that had just started")
    await asyncio.sleep(0.2)  # The move's `ok` is to reach the client before any fault does.


def _divert_next_move(stage: Stage, divert: Callable[[Passage, Message], object]) -> None:
    """The client's next move goes to `divert`, and not to the server."""
    usual = stage.link.filter_commands

    def filter_commands(passage: Passage, message: Message) -> Message | None:
        if message["type"] != "move":
            return message
        stage.link.filter_commands = usual
        divert(passage, message)
        return None

    stage.link.filter_commands = filter_commands


def _refuse(passage: Passage, message: Message, code: str) -> None:
    passage.tell_client({"type": "error", "ref": message.get("ref"), "code": code, "detail": "Try again."})


async def _expect_resent(stage: Stage, first: Said, rule: Rule, after: str) -> Said:
    def later() -> list[Said]:
        return [said for said in stage.sent("move", ply=first.message["ply"]) if said.at_s > first.at_s]

    if not await stage.wait_for(later, RESEND_S + LEEWAY_S):
        raise Broken(rule, f"did not send its move again after {after}")
    if (move := later()[0].message.get("move")) != first.message.get("move"):
        raise Broken(rule, f"sent {move} in place of its move {first.message.get('move')} after {after}")
    return later()[0]


@_scene("A plain game", Rule.SIGN_IN, Rule.KEEP_READING, Rule.WATCH_EVERY_GAME, Rule.NAME_POSITION)
async def _(stage: Stage) -> None:
    await _open_game(stage)
    passage = stage.link.passages[-1]
    pongs = passage.pongs
    passage.ping_client()
    if not await stage.wait_for(lambda: passage.pongs > pongs, ANSWER_S):
        raise Broken(Rule.KEEP_READING, "did not answer a WebSocket ping, so it gets no credit for its lag")
    await stage.exchange_moves(Rule.WATCH_EVERY_GAME, "did not make its second move")


@_scene("A newer server", Rule.IGNORE_UNKNOWN)
async def _(stage: Stage) -> None:
    def modernised(part: Any) -> Any:
        if not isinstance(part, dict):
            return part
        newer = {name: modernised(value) for name, value in part.items()}
        # `ratings` is a map, in which a further key would have to hold a rating.
        newer |= {} if "blitz" in part else {"novelty": {"list": [1]}}
        newer |= {"mode": "novel"} if "mode" in part else {}
        return newer | ({"type": "novel_event"} if part.get("type") == "chat" else {})

    await _open_game(stage)
    await stage.end_game()
    stage.link.filter_replies = lambda _, message: modernised(message)
    passage, deed = (
        stage.link.passages[-1],
        "stopped playing at a field, a value or a message that it did not know",
    )
    passage.tell_client({"type": "novel_message"})
    await stage.start_game()
    await stage.exchange_moves(Rule.IGNORE_UNKNOWN, deed)
    await stage.act("white", "chat", {"text": "This line arrives as an event of a new type."})
    await stage.exchange_moves(Rule.IGNORE_UNKNOWN, deed)
    if passage.left_s:
        raise Broken(Rule.IGNORE_UNKNOWN, "closed its socket at something that it did not know")


@_scene("A cut link", Rule.RECONNECT, Rule.WATCH_AGAIN)
async def _(stage: Stage) -> None:
    await _open_game(stage)
    cut_s = time.monotonic()
    stage.link.cut()
    await stage.move()
    await stage.expect_new_socket(cut_s, "its link was cut")
    await stage.expect_move(Rule.WATCH_AGAIN, "did not answer the move that it had missed")


@_scene("No network for 5 s, while a game starts", Rule.RECONNECT, Rule.BACK_OFF, Rule.WATCH_EVERY_GAME)
async def _(stage: Stage) -> None:
    await _open_game(stage)
    await stage.end_game()
    cut_s, tries_before, stage.link.is_down = time.monotonic(), len(stage.link.passages), True
    stage.link.cut()
    await stage.start_game()
    for _ in range(3):
        await stage.move()
    await asyncio.sleep(_DOWN_S)
    stage.link.heal()
    tries = stage.link.passages[tries_before:]
    if len(tries) > _MOST_TRIES_WHILE_DOWN:
        raise Broken(Rule.BACK_OFF, f"tried to connect {len(tries)} times in {_DOWN_S:g} s")
    await stage.expect_new_socket(tries[-1].began_s if tries else cut_s, "its last try to connect")
    await stage.expect_move(Rule.WATCH_EVERY_GAME, "made no move in a game that began while it was away")


@_scene("Moves from another device, while the link is down", Rule.SKIP_REPLAY)
async def _(stage: Stage) -> None:
    await _open_game(stage)
    stage.link.is_down = True
    stage.link.cut()
    for _ in range(5):
        await stage.move()
    stage.link.heal()
    await stage.expect_new_socket(time.monotonic(), "the network's return")
    await stage.expect_move(Rule.SKIP_REPLAY, "made no move after a replay of five moves")
    if stage.sent("move", ply=4) or stage.sent("move", ply=6):
        raise Broken(Rule.SKIP_REPLAY, "moved in a position that was only a step of a replay")


@_scene("A dead link, while the client waits", Rule.PING_IN_SILENCE, Rule.LEAVE_WITHOUT_ANSWER)
async def _(stage: Stage) -> None:
    await _open_game(stage)
    await asyncio.sleep(_FIRST_PINGS_S)
    dead, dead_s = stage.link.passages[-1], time.monotonic()
    stage.link.go_dead()
    await stage.move()
    ping_s = await stage.expect_in_time(
        Rule.PING_IN_SILENCE,
        lambda: next((at_s for at_s in dead.pings_s if at_s > dead_s), stage.given_up_s(dead)),
        dead_s,
        QUIET_S,
        "ping",
        "its link fell silent",
    )
    await stage.expect_change_of_socket(
        Rule.LEAVE_WITHOUT_ANSWER, dead, ping_s, ANSWER_S, "a ping that got no answer"
    )
    await stage.expect_move(Rule.WATCH_AGAIN, "did not answer the move that it had missed")


@_scene("A dead link, as the client moves", Rule.LEAVE_WITHOUT_ANSWER, Rule.RESEND)
async def _(stage: Stage) -> None:
    await _open_game(stage)
    _divert_next_move(stage, lambda *_: stage.link.go_dead())
    await stage.move()
    lost = await stage.expect_sent_move()
    await stage.expect_change_of_socket(
        Rule.LEAVE_WITHOUT_ANSWER, lost.passage, lost.at_s, ANSWER_S, "a move that got no answer"
    )
    await _expect_resent(stage, lost, Rule.RESEND, "it was lost")
    await stage.expect_move(Rule.RESEND, "did not get its lost move stored")


@_scene("A lost reply", Rule.RESEND)
async def _(stage: Stage) -> None:
    await _open_game(stage)
    stage.link.filter_replies = lambda _, message: None if message["type"] == "ok" else message
    await stage.exchange_moves(Rule.WATCH_EVERY_GAME, "did not make its second move")
    unanswered = await stage.expect_sent_move()
    await asyncio.sleep(0.2)  # The event of the move reaches the client, though its `ok` does not.
    cut_s = time.monotonic()
    stage.link.cut()
    stage.link.heal()
    await stage.expect_new_socket(cut_s, "its link was cut")
    await _expect_resent(stage, unanswered, Rule.RESEND, "its `ok` was lost")
    await stage.exchange_moves(Rule.RESEND, "made no further move after a lost `ok`")


@_scene("A slow link, and then a slow service", Rule.STAY_WHEN_SLOW)
async def _(stage: Stage) -> None:
    def hold(passage: Passage, message: Message) -> None:
        events: list[Message] = []

        def hold_event(to: Passage, reply: Message) -> Message | None:
            """An event would tell a client that never pings that the service is alive."""
            if to is not passage or reply["type"] == "pong":
                return reply
            events.append(reply)
            return None

        def release() -> None:
            stage.link.heal()
            for event in events:
                passage.tell_client(event)
            passage.tell_server(message)

        stage.link.filter_replies = hold_event
        asyncio.get_running_loop().call_later(_SLOW_SERVICE_S, release)

    await _open_game(stage)
    passage, stage.link.delay_s = stage.link.passages[-1], _SLOW_LINK_S
    await stage.exchange_moves(Rule.STAY_WHEN_SLOW, "did not get a move through a slow link")
    await asyncio.sleep(_SLOW_LINK_S)
    stage.link.heal()
    _divert_next_move(stage, hold)
    await stage.move()
    await stage.expect_move(Rule.STAY_WHEN_SLOW, "did not get a move through a slow service", _SLOW_SERVICE_S)
    if passage.left_s:
        raise Broken(Rule.STAY_WHEN_SLOW, "left a service that was slow, but would have answered a ping")


@_scene("Two passing refusals", Rule.WAIT_AND_RESEND)
async def _(stage: Stage) -> None:
    await _open_game(stage)
    for code in ("rate_limited", "unavailable"):
        _divert_next_move(stage, partial(_refuse, code=code))
        await stage.move()
        refused = await stage.expect_sent_move()
        again = await _expect_resent(stage, refused, Rule.WAIT_AND_RESEND, f"`{code}`")
        if again.at_s - refused.at_s < _LEAST_RESEND_WAIT_S:
            raise Broken(Rule.WAIT_AND_RESEND, f"sent its move again after `{code}` without any wait")
        await stage.expect_move(Rule.WAIT_AND_RESEND, f"did not get its move stored after `{code}`")


@_scene("A service that has lost Redis", Rule.LEAVE_WHEN_UNAVAILABLE)
async def _(stage: Stage) -> None:
    def filter_commands(passage: Passage, message: Message) -> Message | None:
        if passage is not cut_off or message["type"] == "ping":
            return message
        _refuse(passage, message, "unavailable")
        return None

    await _open_game(stage)
    cut_off, stage.link.filter_commands = stage.link.passages[-1], filter_commands
    await stage.move()
    refused = await stage.expect_sent_move()
    await stage.expect_change_of_socket(
        Rule.LEAVE_WHEN_UNAVAILABLE, cut_off, refused.at_s, UNAVAILABLE_S, "the first `unavailable`"
    )
    await stage.expect_move(Rule.RESEND, "did not send its move to the next service")


@_scene("A move that comes too late", Rule.DROP_WHEN_REFUSED)
async def _(stage: Stage) -> None:
    await _open_game(stage)
    _divert_next_move(stage, lambda *_: None)
    await stage.move()
    late = await stage.expect_sent_move()
    await stage.act("white", "resign", {})
    late.passage.tell_server(late.message)
    await asyncio.sleep(_WATCH_FOR_TRIES_S)
    if len(stage.sent("move", ply=late.message["ply"])) > 1:
        raise Broken(Rule.DROP_WHEN_REFUSED, "sent its move again after `game_over`")


@_scene("A takeback", Rule.TAKE_SNAPSHOT, Rule.NAME_POSITION)
async def _(stage: Stage) -> None:
    await _open_game(stage, takebacks=True)
    await stage.exchange_moves(Rule.WATCH_EVERY_GAME, "did not make its second move")
    await stage.act("black", "takeback", {"action": "offer"})
    await stage.act("white", "takeback", {"action": "accept"})
    await stage.expect_move(Rule.TAKE_SNAPSHOT, "did not move again after its move was taken back")


@_scene("The server is killed, and starts again", Rule.RECONNECT, Rule.WATCH_AGAIN)
async def _(stage: Stage) -> None:
    await _open_game(stage)
    await stage.server.kill()
    await stage.server.start()
    back_s = time.monotonic()
    await stage.move()
    await stage.expect_new_socket(back_s, "the server's return")
    await stage.expect_move(Rule.WATCH_AGAIN, "made no move after the server's return")


@_scene("The server is restored to an earlier state", Rule.TAKE_SNAPSHOT)
async def _(stage: Stage) -> None:
    await _open_game(stage)
    stage.server.save_data()
    for _ in range(4):
        await stage.exchange_moves(Rule.WATCH_EVERY_GAME, "stopped moving in a plain game")
    await stage.server.stop()
    stage.server.restore_data()
    await stage.server.start()
    await stage.expect_new_socket(time.monotonic(), "the server's return")
    await stage.read_game()
    await stage.exchange_moves(Rule.TAKE_SNAPSHOT, "made no move after a snapshot with a lower `seq`")


async def _expect_at_most(stage: Stage, allowed: int, since_s: float, after: str) -> None:
    """Counts the sockets on which the client presents its token."""
    await asyncio.sleep(RECONNECT_S + _WATCH_FOR_TRIES_S)
    by_message = {said.passage for said in stage.link.from_client if said.message.get("token") == stage.token}
    tries = [
        passage
        for passage in stage.link.passages
        if passage.began_s > since_s and passage.is_let_in and (passage.header_token or passage in by_message)
    ]
    if len(tries) > allowed:
        raise Broken(
            Rule.STOP_WHEN_REFUSED, f"tried its token {len(tries) - allowed} more times after {after}"
        )


@_scene("The token is revoked", Rule.STOP_WHEN_REFUSED, ends_token=True)
async def _(stage: Stage) -> None:
    await _open_game(stage)
    revoked_s = time.monotonic()
    await stage.call("DELETE", f"/admin/players/{stage.player_id}/tokens")
    await _expect_at_most(stage, 0, revoked_s, "it was revoked")


@_scene("A ban, while the link is down", Rule.STOP_WHEN_REFUSED, ends_token=True)
async def _(stage: Stage) -> None:
    await _open_game(stage)
    stage.link.is_down = True
    stage.link.cut()
    await stage.call("PUT", f"/admin/bans/{stage.player_id}", {"reason": "This is the kit's last scene."})
    stage.link.heal()
    await _expect_at_most(stage, 1, time.monotonic(), "it was told of the ban")
