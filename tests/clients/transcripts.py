"""Plays a transcript on the Python client. `clients/transcripts/README.md` has the format."""

import asyncio
import itertools
import json
from collections import defaultdict
from pathlib import Path
from types import SimpleNamespace

from arbiter_client import Arbiter, ArbiterError, HttpResponse, Platform, remaining_ms

FOLDER = Path(__file__).parents[2] / "clients" / "transcripts"
SAMPLES = json.loads((FOLDER / "samples.json").read_text())
TRANSCRIPTS = [
    transcript
    for file in sorted(FOLDER.glob("*.json"))
    if file.name != "samples.json"
    for transcript in json.loads(file.read_text())
]
WRONG_TRANSCRIPT = {"about": "Wrong", "steps": [{"call": "connect", "expect": {"sockets": []}}]}
_SERVER_START_MS = 1_800_000_000_000
_TURNS_TO_SETTLE = 12  # No chain of the client's tasks takes more turns of the loop.


class _RenewalFails(Exception):
    pass


def expanded(part):
    if isinstance(part, list):
        return [
            step
            for one in part
            for step in (
                expanded(SAMPLES[one["do"]]) if isinstance(one, dict) and "do" in one else [expanded(one)]
            )
        ]
    if isinstance(part, dict):
        whole = SAMPLES.get(part.get("like"), {}) | part
        return {name: expanded(value) for name, value in whole.items() if name != "like"}
    return part


def _cut_to(wanted, actual):
    """Returns `actual` with only the fields that `wanted` has."""
    if isinstance(wanted, list) and isinstance(actual, list):
        return [_cut_to(*pair) for pair in zip([*wanted, *[None] * len(actual)], actual, strict=False)]
    if isinstance(wanted, dict) and isinstance(actual, dict):
        return {name: _cut_to(value, actual.get(name)) for name, value in wanted.items()}
    return actual


class _FakePlatform(Platform):
    def __init__(self):
        super().__init__()
        self.noted = defaultdict(list)
        self._now_ms, self._draws, self._timers = 0, itertools.count(1), {}
        self._sent, self._keys, self._requests = [], [None], []
        self._answers_pings, self._is_pinged = True, False

    def now_ms(self):
        return self._now_ms

    def random(self):
        return next(self._draws) / 2**30  # Each draw is new, and too small to shorten a wait.

    def report_error(self, error):
        if not isinstance(error, _RenewalFails | ArbiterError):
            self.noted["failures"].append(repr(error))

    def start_timer(self, delay_ms, action):
        self._timers[timer := object()] = self._now_ms + round(delay_ms), action
        return lambda: self._timers.pop(timer, None)

    def open_socket(self, url, listener):
        self.noted["sockets"].append(f"open {url}")
        self._listener = listener
        return SimpleNamespace(send=self._hear, close=lambda: self.noted["sockets"].append("close"))

    async def send_request(self, request):
        if (key := request.headers.get("Idempotency-Key")) not in self._keys:
            self._keys.append(key)
        token = request.headers.get("Authorization", "")[7:]
        self.noted["requests"].append(vars(request) | {"token": token, "key": self._keys.index(key)})
        self._requests.append(asyncio.Future())
        return await self._requests[-1]

    async def renew_token(self):
        self.noted["renewals"].append({})
        self._renewal = asyncio.Future()
        return await self._renewal

    async def play(self, step):
        match step:
            case {"pongs": pongs}:
                self._answers_pings = pongs
            case {"socket": change}:
                (self._listener.on_open if change == "opens" else self._listener.on_close)()
            case {"receive": message}:
                refs = {sent["type"]: {"ref": sent["ref"]} for sent in self._sent if "ref" in sent}
                self._listener.on_text(json.dumps(message | refs.get(message.get("ref"), {})))
            case {"respond": {"status": 0}}:
                self._requests.pop(0).set_exception(OSError("No answer"))
            case {"respond": {"status": status, "body": body}}:
                self._requests.pop(0).set_result(HttpResponse(status, body is not None, json.dumps(body)))
            case {"renew": False}:
                self._renewal.set_exception(_RenewalFails())
            case {"renew": token}:
                self._renewal.set_result(token)
        await self._pass(step.get("wait_ms", 0))

    async def _pass(self, ms):
        end_ms = self._now_ms + ms
        while True:
            for _ in range(_TURNS_TO_SETTLE):
                await asyncio.sleep(0)
            timer = min(self._timers, key=lambda timer: self._timers[timer][0], default=None)
            if self._is_pinged:
                self._is_pinged = False
                self._listener.on_text(json.dumps({"type": "pong", "now": _SERVER_START_MS + self._now_ms}))
            elif timer and self._timers[timer][0] <= end_ms:
                self._now_ms, action = self._timers.pop(timer)
                action()
            else:
                break
        self._now_ms = end_ms

    def _hear(self, text):
        message = json.loads(text)
        if message["type"] == "ping":
            self._is_pinged = self._answers_pings
            self.noted["pings"].append(message)
        else:
            is_copy = any("ref" in sent and sent["ref"] == message.get("ref") for sent in self._sent)
            self.noted["sent"].append(message | {"is_copy": is_copy})
            self._sent.append(message)


class _App:
    def __init__(self, platform, transcript):
        renew_token = platform.renew_token if transcript.get("renews") else None
        token = transcript.get("token", "first")
        self.client = Arbiter("http://server", token, renew_token=renew_token, platform=platform)
        self.tasks, self._platform, self._game = [], platform, None
        # The method `news` would open the socket, which a transcript does not expect.
        self.client._news_readers.add(self._hear_news)

    def call(self, step):
        self.tasks.append(asyncio.create_task(self._call(**step)))

    def _note(self, channel, what):
        self._platform.noted[channel].append(what)

    def _hear_news(self, news):
        match news:
            case ArbiterError():
                self._note("lockouts", news.code)
            case {"type": "game_started"}:
                self._note("started", news["game"])
            case {"type": "challenge"}:
                self._note("challenge", news["challenge"])
            case {"type": "result_set"}:
                self._note("result_set", news)

    async def _keep(self, channel, game):
        self._game = game
        self._note(channel, game)

    async def _call(self, call, **given):
        client = self.client
        commands = {
            "move": lambda: client.move(self._game, given["move"]),
            "draw": lambda: client.draw("g"),
            "chat": lambda: client.chat("g", given["text"] * given["times"]),
            "find_game": lambda: client.find_game(time_control="3+2"),
            "cancel_seek": client.cancel_seek,
            "request": lambda: client.request(given["method"], given["path"]),
        }
        try:
            if call in commands:
                self._note("results", {"call": call, "game_id": (await commands[call]() or {}).get("id")})
            else:
                await self._call_without_result(call)
        except ArbiterError as error:
            if call in commands:
                self._note("results", {"call": call, "error": error.code, "reason": error.reason})
            else:
                self._note("watch_errors", error.code)
        except Exception as error:
            self._platform.report_error(error)

    async def _call_without_result(self, call):
        client = self.client
        match call:
            case "watch":
                self._watching = asyncio.current_task()
                async for game, _ in client.watch("g"):
                    await self._keep("game", game)
            case "unwatch":
                self._watching.cancel()
            case "watch_tournament":
                async for tournament, events in client.watch_tournament("CODE"):
                    self._note("tournament", tournament | {"events": len(events)})
            case "turns":
                client.watch_turns(lambda game: self._keep("turn", game))
            case "close":
                await client.close()
            case "read":
                state = {"online": client.is_online, "token": client.token, "banned": bool(client.banned)}
                for color in ("white", "black") if self._game else ():
                    state[f"{color}_ms"] = remaining_ms(self._game["clock"], color, client.now_ms())
                self._note("state", state | {"now": client.now_ms()})
            case _:
                {
                    "connect": client.connect,
                    "background": client.enter_background,
                    "foreground": client.enter_foreground,
                }[call]()


async def play(transcript):
    platform = _FakePlatform()
    app = _App(platform, transcript)
    try:
        for step in expanded(transcript["steps"]):
            platform.noted.clear()
            if "call" in step:
                app.call(step)
            await platform.play(step)
            for channel, wanted in (step.get("expect", {}) | {"failures": []}).items():
                actual = _cut_to(wanted, platform.noted[channel])
                assert actual == wanted, f"{channel} was {actual} at {step}"
    finally:
        for task in app.tasks:
            task.cancel()
        await asyncio.gather(*app.tasks, return_exceptions=True)
        await app.client.close()
