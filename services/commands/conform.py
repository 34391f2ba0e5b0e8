"""`arbiter conform`."""

import asyncio
import contextlib
import signal
from collections.abc import Iterable, Sequence
from typing import Annotated

import msgspec
from cyclopts import Parameter

from services.conform.rules import TITLES, Rule
from services.conform.run import Verdict, play_scenes
from services.conform.scenes import SCENES, Scene
from services.errors import CannotStart


def conform(
    *command: str,
    rule: Annotated[tuple[int, ...], Parameter(negative=())] = (),
    json: Annotated[bool, Parameter(negative=())] = False,
) -> None:
    """Play a client through faults, and say which of the mobile guide's numbered rules it broke.

    The kit starts a server and a faulty link of its own, on loopback. It takes about a minute.

    Parameters
    ----------
    command
        After `--`, the command that starts the client. It is run with a URL and a token added, and must play a
        legal move at once in every game of that player's, also those that start later.
    rule
        Play only the scenes that check this rule. Repeat it for more.
    json
        Print one line of JSON for each scene.
    """
    if not command:
        raise CannotStart("name the client's command, as in: arbiter conform -- python bot.py")
    if unchecked := set(rule) - set(Rule):
        raise CannotStart(f"--rule: the kit checks rules {_listed(Rule)}, and not {_listed(unchecked)}")
    scenes = [scene for scene in SCENES if not rule or set(rule) & set(scene.rules)]
    try:
        verdicts = asyncio.run(_play(command, scenes, as_json=json))
    except asyncio.CancelledError:
        raise SystemExit(128 + signal.SIGTERM) from None
    broken = {verdict.broken_rule for verdict in verdicts if verdict.broken_rule}
    if not json:
        checked = {number for scene in scenes for number in scene.rules}
        print(
            f"\nRules broken: {_listed(broken)}."
            if broken
            else f"\nNo fault found under rules {_listed(checked)}."
        )
    if broken:
        raise SystemExit(1)


async def _play(command: Sequence[str], scenes: Sequence[Scene], *, as_json: bool) -> list[Verdict]:
    # A signal must end the server, its Redis and the client too, so it cancels this task.
    task, verdicts = asyncio.current_task(), []
    assert task is not None
    for number in (signal.SIGTERM, signal.SIGHUP):
        asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    async with contextlib.aclosing(play_scenes(command, scenes)) as played:
        async for verdict in played:
            print(msgspec.json.encode(verdict).decode() if as_json else _in_words(verdict), flush=True)
            verdicts.append(verdict)
    return verdicts


def _in_words(verdict: Verdict) -> str:
    mark = "BROKEN" if verdict.broken_rule else "ok"
    lines = [f"{mark:6}  {verdict.scene:50} {verdict.charged_ms / 1000:5.1f} s of clock"]
    if verdict.broken_rule:
        lines += [
            f"Rule {verdict.broken_rule}: {TITLES[Rule(verdict.broken_rule)]}.",
            f"The client {verdict.deed}.",
        ]
        lines += (verdict.program_news or "").splitlines()
    return "\n        ".join(lines)


def _listed(numbers: Iterable[int]) -> str:
    return ", ".join(str(int(number)) for number in sorted(numbers))
