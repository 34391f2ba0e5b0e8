"""Plays the scenes one after another, and gives a verdict on each."""

import tempfile
from collections.abc import AsyncGenerator, Sequence
from pathlib import Path

import aiohttp
from msgspec import Struct

from services.conform.frames import judge_frames
from services.conform.processes import Server
from services.conform.rules import Broken
from services.conform.scenes import Scene
from services.conform.stage import Stage


class Verdict(Struct):
    scene: str
    charged_ms: int  # The client's clock lost this much, until the client recovered or the kit gave up.
    broken_rule: int | None = None
    deed: str | None = None
    program_news: str | None = None


async def play_scenes(command: Sequence[str], scenes: Sequence[Scene]) -> AsyncGenerator[Verdict, None]:
    """After a broken rule the client is started anew, so that one fault is not blamed on every later scene."""
    waiting = list(scenes)
    # A connection to the server is never kept, since scenes end the server.
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(force_close=True, limit=0)) as http:
        with tempfile.TemporaryDirectory(prefix="arbiter-conform-") as folder:
            server = Server(Path(folder), http)
            try:
                await server.start()
                while waiting:
                    stage = Stage(server, http)
                    async with stage.running(command, Path(folder)):
                        while waiting:
                            scene = waiting.pop(0)
                            yield (verdict := await _judge(scene, stage))
                            if verdict.broken_rule or scene.ends_token:
                                break
            finally:
                await server.stop()


async def _judge(scene: Scene, stage: Stage) -> Verdict:
    try:
        try:
            await scene.play(stage)
        finally:
            # A wrong frame overrides the scene's verdict, since it is likely to have caused any other fault.
            # Once the token has ended, a client may go on as a spectator without signing in.
            if not scene.ends_token:
                judge_frames(stage)
    except Broken as broken:
        return Verdict(scene.title, await stage.end_game(), broken.rule, broken.deed, stage.program_news())
    stage.link.heal()
    return Verdict(scene.title, await stage.end_game())
