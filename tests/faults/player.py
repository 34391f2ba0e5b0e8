"""A simulated player, whose client does what the API asks: reconnects, watches with `since`, sends again."""

import asyncio
import contextlib
import itertools
import random

import aiohttp

from tests.faults.line import ANSWER_PATIENCE_S, Broken, Line
from tests.faults.scenes import now_ms
from tests.faults.seat import Seat

TIME_CONTROL = "0.4+2"
# What a correct server may answer a correct client, which may have been overtaken by events.
_FAIR_REFUSALS = {"game_over", "stale_ply", "not_your_turn", "not_allowed", "no_offer"}


class Player:
    def __init__(self, client, urls, seed, journal, *, number, plays_computer):
        self.client, self.plays_computer = client, plays_computer
        self.leaving = False  # finishes the game, and starts no other
        self.is_connected, self.loses_next_reply = False, False
        self._urls, self._seed, self._journal = urls, seed, journal
        self._chance = random.Random(f"{seed} {number}")
        self._seats, self._open_seats = {}, {}
        self._news = asyncio.Event()
        self._unanswered = None
        self._may_be_seeking, self._next_seek_ms = False, 0

    @property
    def is_idle(self):
        return not (self._open_seats or self._may_be_seeking)

    async def run(self):
        await asyncio.sleep(self._chance.uniform(0, 3))
        for url in itertools.cycle(self._chance.sample(self._urls, len(self._urls))):
            self._url = url
            with contextlib.suppress(Broken):
                self._line = await Line.open(
                    self.client.http, self._url, self.client.headers, self._on_message
                )
                try:
                    await self._converse()
                finally:
                    self.is_connected = False
                    await self._line.close()
            await asyncio.sleep(self._chance.uniform(0.1, 0.6))

    async def _converse(self):
        for seat in self._open_seats.values():
            seat.is_watched = False
        if self._unanswered:  # blindly, before looking whether it arrived
            self._journal.resent += 1
            await self._command(self._unanswered)
        while True:
            self._news.clear()
            waits_s = [await self._attend(seat) for seat in list(self._open_seats.values())]
            self.is_connected = all(seat.is_watched for seat in self._open_seats.values())
            if all(seat.is_over for seat in self._open_seats.values()):
                waits_s.append(await self._find_game())
            await self._line.wait(self._news, min(waits_s, default=1))

    def _on_message(self, message):
        if message["type"] == "hello":
            for game_id in message["games"]:
                self._sit_down(game_id)
        elif message["type"] == "game_started":
            self._sit_down(message["game_id"])
        elif "seq" in message:
            self._seats[message["game_id"]].see(message)
        self._news.set()

    def _sit_down(self, game_id):
        if game_id not in self._seats:
            seat = Seat(self.client.id, game_id, self._seed, self._journal)
            self._seats[game_id] = self._open_seats[game_id] = seat

    async def _attend(self, seat):
        """Does what is due in this game. Returns the seconds until there may be more."""
        if not seat.is_watched:
            answer = await self._ask(
                {"type": "watch", "game_id": seat.id, "since": seat.game and seat.game["cursor"]}
            )
            if answer.get("code") == "not_found":
                del self._open_seats[seat.id]  # the checker decides whether it should have been there
            seat.is_watched = answer["type"] == "ok"
            return 0 if seat.is_watched else 0.3
        if seat.is_over:
            return await self._wind_up(seat)
        turn = seat.plan(self._chance, leaving=self.leaving)
        if turn is None or not turn.commands:
            return 1
        if turn.due_ms > now_ms():
            return (turn.due_ms - now_ms()) / 1000
        if await self._command(turn.commands[0]):
            del turn.commands[0]
            return 0
        self._journal.resent += 1
        turn.due_ms = now_ms() + 300
        return 0.3

    async def _wind_up(self, seat):
        if seat.wants_rematch and not (self.leaving or self.plays_computer):
            seat.wants_rematch, self._next_seek_ms = False, now_ms() + 1_500
            await self._ask({"type": "rematch", "game_id": seat.id, "action": "offer"})
        if seat.game["settled"]:
            await self._ask({"type": "unwatch", "game_id": seat.id})
            del self._open_seats[seat.id]
        return 1

    async def _command(self, command):
        """Whether it has had its final answer."""
        move = [command["game_id"], command.get("ply"), command.get("move")]
        self._unanswered = command
        if command["type"] == "move":
            self._journal.sent.append(move)
            if self.loses_next_reply:
                self.loses_next_reply = False
                await self._line.send_and_go_deaf(command)
        answer = await self._ask(command)
        self._unanswered = None
        is_stored = answer["type"] == "ok" and not answer.get("queued")
        if is_stored and command["type"] == "move":
            self._journal.acknowledged.append(move)
        elif is_stored and command["type"] == "resign":
            self._journal.resignations.append([command["game_id"], self._seats[command["game_id"]].color])
        return is_stored or command["type"] == "draw"  # an offer is not worth insisting on

    async def _ask(self, command):
        answer = await self._line.ask(command)
        if answer["type"] == "error" and answer["code"] not in {*_FAIR_REFUSALS, "unavailable", "not_found"}:
            self._journal.errors.append([command, answer])
        return answer

    async def _find_game(self):
        if now_ms() < self._next_seek_ms or (self.leaving and not self._may_be_seeking):
            return 0.5
        self._may_be_seeking = True
        if self.plays_computer:
            answer = await self._challenge_computer()
        else:
            seek = {"type": "seek", "time_control": TIME_CONTROL, "rated": True}
            answer = await self._ask({"type": "cancel_seek"} if self.leaving else seek)
        if answer.get("game_id"):
            self._sit_down(answer["game_id"])
        self._may_be_seeking = answer.get("status") not in ("matched", "cancelled")
        self._next_seek_ms = now_ms() + (3_000 if answer.get("status") == "waiting" else 500)
        return 0

    async def _challenge_computer(self):
        body = {"mode": "computer", "level": 1, "time_control": TIME_CONTROL}
        headers = self.client.headers | {"Idempotency-Key": f"game-{len(self._seats)}"}
        try:
            async with asyncio.timeout(ANSWER_PATIENCE_S):
                async with self.client.http.post(
                    f"{self._url}/v1/games", json=body, headers=headers
                ) as response:
                    game = await response.json()
        except (aiohttp.ClientError, OSError) as error:
            raise Broken from error
        return {"status": "matched", "game_id": game["id"]} if response.ok else {}
