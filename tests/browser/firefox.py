"""Debian's Firefox, driven over WebDriver BiDi. Playwright drives only its own build."""

import contextlib
import itertools
import json
import shutil
import socket

from tests.support.clients import eventually
from tests.support.processes import Process, free_port

_PREFERENCES = {
    "ui.prefersReducedMotion": 1,
    "fission.autostart": False,  # fewer processes to start
    "dom.ipc.processPrelaunch.enabled": False,
    # Firefox's own calls home go to a port that the test holds, and that takes none. Loopback is never proxied.
    "network.proxy.type": 1,
    "network.proxy.failover_direct": False,
    "network.proxy.allow_bypass": False,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
}
_MIDDLE_OF = """([selector, text]) => {
    const found = [...document.querySelectorAll(selector)].find((element) => element.textContent.includes(text));
    if (!found || found.closest("[aria-disabled=true], [inert]")) return null;
    found.scrollIntoView({block: "nearest"});
    const {x, y, width, height} = found.getBoundingClientRect();
    return {x: Math.round(x + width / 2), y: Math.round(y + height / 2)};
}"""


class Firefox(Process):
    def __init__(self, folder, closed_port):
        program = shutil.which("firefox-esr")
        assert program, "these tests need `firefox-esr` on PATH"
        self.port = free_port()
        preferences = _PREFERENCES | {
            "network.proxy.http_port": closed_port,
            "network.proxy.ssl_port": closed_port,
        }
        lines = [
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items()
        ]
        (folder / "user.js").write_text("".join(lines))
        command = [
            program,
            "--headless",
            "--no-remote",
            "--profile",
            folder,
            "--remote-debugging-port",
            self.port,
        ]
        super().__init__(command, folder / "firefox.log", {"HOME": str(folder)})

    def is_ready(self):
        with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True
        return False


class Tab:
    """It has as much of Playwright's `Page` as `checks.py` needs."""

    def __init__(self, websocket):
        self._websocket, self._ids, self._context = websocket, itertools.count(1), None
        self.viewport_size, self.errors = None, []

    async def start(self):
        await self._ask("session.new", capabilities={})
        await self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = (await self._ask("browsingContext.create", type="tab"))["context"]
        await self.set_viewport_size({"width": 1280, "height": 800})
        return self

    async def _ask(self, method, **parameters):
        await self._websocket.send_json({"id": next(self._ids), "method": method, "params": parameters})
        while (message := await self._websocket.receive_json())["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    async def goto(self, url):
        await self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    async def set_viewport_size(self, size):
        await self._ask("browsingContext.setViewport", context=self._context, viewport=size)
        self.viewport_size = size

    async def evaluate(self, function, argument=None):
        expression = f"(async () => JSON.stringify((await ({function})({json.dumps(argument)})) ?? null))()"
        answer = await self._ask(
            "script.evaluate", expression=expression, target={"context": self._context}, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    async def find(self, selector, text=""):
        """Waits until it is there and takes clicks. Returns its middle."""
        return await eventually(lambda: self.evaluate(_MIDDLE_OF, [selector, text]))

    async def _point(self, first, *others):
        moves = [{"type": "pointerMove", **place} for place in (first, *others)]
        steps = [
            moves[0],
            {"type": "pointerDown", "button": 0},
            *moves[1:],
            {"type": "pointerUp", "button": 0},
        ]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        await self._ask("input.performActions", context=self._context, actions=[mouse])

    async def press(self, text, selector="button, a"):
        await self._point(await self.find(selector, text))

    async def drag(self, uci):
        await self._point(
            *[await self.find(f".board.playable [data-square={name}]") for name in (uci[:2], uci[2:4])]
        )

    async def type(self, text):
        steps = [{"type": kind, "value": key} for key in text for kind in ("keyDown", "keyUp")]
        await self._ask(
            "input.performActions",
            context=self._context,
            actions=[{"type": "key", "id": "keys", "actions": steps}],
        )
