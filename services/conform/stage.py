"""What a scene works with: the client's program and its link, a game against it, and ways to wait for it."""

import asyncio
import contextlib
import secrets
import time
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import aiohttp

from rules import Position
from services.conform.link import Link, Message, Passage, Said
from services.conform.processes import Program, Server
from services.conform.rules import LEEWAY_S, RECONNECT_S, Broken, Rule
from services.errors import CannotStart

T = TypeVar("T")

_START_PATIENCE_S = 120  # The command may have to compile the client first.
_AT_ONCE_S = 3.0  # The client is to move at once, and to watch at once on a new socket.
# The kit waits this much past a limit, to see what the fault costs.
_OVERTIME_S = 5.0


class Stage:
    """The client plays Black. The kit plays White, and can also move for Black, as from another device."""

    def __init__(self, server: Server, http: aiohttp.ClientSession) -> None:
        self.server, self.link, self._http = server, Link(server, http), http
        self.player_id, self.opponent_id = (f"{name}-{secrets.token_hex(4)}" for name in ("client", "kit"))
        self.token = self._opponent_token = ""
        self.game: Message = {}  # This is the present scene's game, as the kit last read it.
        self.program: Program | None = None

    @contextlib.asynccontextmanager
    async def running(self, command: Sequence[str], folder: Path) -> AsyncIterator[None]:
        self.token, self._opponent_token = [
            await self._register(one) for one in (self.player_id, self.opponent_id)
        ]
        async with contextlib.AsyncExitStack() as stack:
            await self.link.start()
            stack.push_async_callback(self.link.stop)
            self.program = await Program.start([*command, self.link.url, self.token], folder / "client.log")
            stack.push_async_callback(self.program.stop)
            if not await self.wait_for(lambda: self.link.passages, _START_PATIENCE_S):
                raise CannotStart(f"the client opened no socket to /v1/ws. {self.program_news()}")
            yield

    def program_news(self) -> str:
        """Returns what the client's program has printed, and whether it has ended."""
        assert self.program is not None
        ending = "" if self.program.exit_code is None else f"It exited with status {self.program.exit_code}. "
        words = self.program.last_words().replace(self.token, "TOKEN")
        return f"{ending}It printed: {words}" if words else ending.strip()

    async def call(self, method: str, path: str, body: object = None, token: str | None = None) -> Any:
        """Calls the server directly, by default as its admin."""
        headers = {"Authorization": f"Bearer {token or self.server.admin_key}"}
        async with self._http.request(
            method, f"{self.server.url}/v1{path}", json=body, headers=headers
        ) as answer:
            if not answer.ok:
                raise CannotStart(f"the kit's server refused {method} {path}: {await answer.text()}")
            return await answer.json()

    async def act(self, color: str, action: str, body: Message) -> None:
        token = self.token if color == "black" else self._opponent_token
        await self.call("POST", f"/games/{self.game['id']}/{action}", body, token)
        await self.read_game()

    async def read_game(self) -> None:
        self.game = await self.call("GET", f"/admin/games/{self.game['id']}")

    async def start_game(self, *, takebacks: bool = False) -> None:
        # Draws need a claim, so that a client which shuffles one piece cannot end the game.
        settings = {"time_control": "10+0", "draws": "claim", "takebacks": takebacks}
        self.game = await self.call(
            "POST", "/admin/games", {"white": self.opponent_id, "black": self.player_id} | settings
        )

    async def end_game(self) -> int:
        """Ends the scene's game, and returns what the client's clock was charged in it, in milliseconds."""
        await self.read_game()
        if not self.game["outcome"]:
            await self.call("POST", f"/admin/games/{self.game['id']}/ruling", {"result": "void"})
        times = await self.call("GET", f"/games/{self.game['id']}/times")
        return sum(
            row["charged_ms"]
            for row in [*times["moves"], times["last_turn"]]
            if row and row["color"] == "black"
        )

    async def move(self) -> None:
        """Moves for the side to move."""
        body = {"move": _safe_move(self.game), "ply": self.game["ply"] + 1, "seen": self.game["seq"]}
        await self.act(self.game["turn"], "moves", body)

    async def exchange_moves(self, rule: Rule, deed: str) -> None:
        await self.move()
        await self.expect_move(rule, deed)

    async def expect_move(self, rule: Rule, deed: str, extra_s: float = 0) -> None:
        """Waits until the server has stored the client's move."""
        deadline_s = time.monotonic() + _AT_ONCE_S + extra_s + _OVERTIME_S
        while self.game["turn"] == "black":
            if time.monotonic() > deadline_s or self._has_exited:
                raise Broken(rule, deed)
            await asyncio.sleep(0.02)
            await self.read_game()

    async def expect_sent_move(self) -> Said:
        """Waits until the client has sent its move, which a fault may then keep from the server."""
        ply = self.game["ply"] + self.game["ply"] % 2
        if moves := await self.wait_for(lambda: self.sent("move", ply=ply), _AT_ONCE_S + _OVERTIME_S):
            return moves[0]
        raise Broken(Rule.RESEND, f"sent no move with the `ply` {ply} on its socket")

    async def expect_in_time(
        self,
        rule: Rule,
        find_s: Callable[[], float | None],
        since_s: float,
        limit_s: float,
        deed: str,
        after: str,
    ) -> float:
        """Returns when the client did something, which `find_s` tells. `deed` is a verb, and `after` the fault."""
        done_s = await self.wait_for(find_s, since_s + limit_s + LEEWAY_S + _OVERTIME_S - time.monotonic())
        if done_s is None:
            raise Broken(rule, f"did not {deed} after {after}")
        if done_s - since_s > limit_s + LEEWAY_S:
            raise Broken(
                rule, f"took {done_s - since_s:.1f} s to {deed} after {after}, and the limit is {limit_s:g} s"
            )
        return done_s

    def given_up_s(self, passage: Passage) -> float | None:
        """Returns when the client closed this socket, or tried to open another."""
        later = self.link.passages[self.link.passages.index(passage) + 1 :]
        return min(filter(None, [passage.left_s, *(other.began_s for other in later)]), default=None)

    async def expect_new_socket(self, since_s: float, after: str) -> None:
        """Waits until the client has come back and watches the game."""

        def new_passages() -> list[Passage]:
            return [
                passage for passage in self.link.passages if passage.began_s >= since_s and passage.is_let_in
            ]

        def back_s() -> float | None:
            return next((passage.began_s for passage in new_passages()), None)

        await self.expect_in_time(Rule.RECONNECT, back_s, since_s, RECONNECT_S, "reconnect", after)
        if not await self.wait_for(
            lambda: any(said.passage in new_passages() for said in self.sent("watch")),
            _AT_ONCE_S + _OVERTIME_S,
        ):
            rule = Rule.WATCH_AGAIN if self.sent("watch") else Rule.WATCH_EVERY_GAME
            raise Broken(rule, f"did not watch its game after {after}")

    async def expect_change_of_socket(
        self, rule: Rule, old: Passage, since_s: float, limit_s: float, after: str
    ) -> None:
        left_s = await self.expect_in_time(
            rule, lambda: self.given_up_s(old), since_s, limit_s, "leave its socket", after
        )
        await self.expect_new_socket(left_s, "it had left its socket")

    def sent(self, kind: str, **fields: object) -> list[Said]:
        """Returns the client's messages of one type about the scene's game."""
        wanted = {"type": kind, "game_id": self.game["id"], **fields}
        return [said for said in self.link.from_client if wanted.items() <= said.message.items()]

    async def wait_for(self, find: Callable[[], T], limit_s: float) -> T:
        """Returns the first true result, or the last one when the time is up or the client has exited."""
        deadline_s = time.monotonic() + limit_s
        while not (found := find()) and time.monotonic() < deadline_s and not self._has_exited:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        return found

    @property
    def _has_exited(self) -> bool:
        return self.program is not None and self.program.exit_code is not None

    async def _register(self, player_id: str) -> str:
        await self.call("PUT", f"/admin/players/{player_id}", {"name": player_id})
        return str((await self.call("POST", f"/admin/players/{player_id}/tokens", {}))["token"])


def _safe_move(game: Message) -> str:
    """Returns a move that neither ends the game nor lets the reply end it."""
    position = Position.from_fen(game["fen"])

    def is_safe(uci: str) -> bool:
        after = position.after(position.parse_move(uci))
        replies = (after.after(after.parse_move(reply)) for reply in after.legal_uci())
        return not any(reached.ending() for reached in (after, *replies))

    return str(next(filter(is_safe, game["legal"]), game["legal"][0]))
