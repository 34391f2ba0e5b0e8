"""A simulated player, whose client does what the API asks: reconnects, watches with `since`, sends again."""

import asyncio
import contextlib
import itertools
import random

import aiohttp

from tests.faults.http_line import HttpLine
from tests.faults.line import PATIENCE_S, Broken, SocketLine
from tests.faults.seat import Seat
from tests.faults.stamps import now_ms

TIME_CONTROL = "0.1+1"
RESEND_MS = 500
# What a correct server may answer a correct client, which may have been overtaken by events.
_FAIR_REFUSALS = {"game_over", "stale_ply", "not_your_turn", "not_allowed", "no_offer"}


class Player:
    seat_type = Seat

    def __init__(self, client, urls, seed, journal, *, number, address, plays_computer, uses_http):
        self.client, self.plays_computer, self.uses_http = client, plays_computer, uses_http
        self.leaving = False  # finishes the game, and starts no other
        self.is_connected, self.loses_next_reply = False, False
        self._urls, self._seed, self._journal = urls, seed, journal
        self._chance = random.Random(f"{seed} {number}")
        self._seats, self._open_seats = {}, {}
        self._news = asyncio.Event()
        self._unanswered, self._deaf_since_ms = None, None
        self._may_be_seeking, self._next_seek_ms = False, 0
        if uses_http:
            journal.http_players.append(client.id)
            self._line = HttpLine(address, client.headers, urls, self._on_message, self._note_absence)
        else:
            self._line = SocketLine(address, client.headers, self._on_message)

    @property
    def is_idle(self):
        return not (self._open_seats or self._may_be_seeking)

    async def run(self):
        async with contextlib.aclosing(self._line):
            await asyncio.sleep(self._chance.uniform(0, 2))
            for url in itertools.cycle(self._chance.sample(self._urls, len(self._urls))):
                self._url, began_ms = url, now_ms()
                try:
                    with contextlib.suppress(Broken):
                        await self._line.open(url)
                        await self._converse()
                finally:
                    self.is_connected = False
                    await self._line.hang_up()
                if (
                    self._deaf_since_ms or now_ms() - began_ms < 1_000
                ):  # otherwise at once, as the manual says
                    await asyncio.sleep(self._chance.uniform(0.05, 0.3))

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
            # Over HTTP a player follows one game at a time, until it is settled.
            if all(seat.is_over and not self.uses_http for seat in self._open_seats.values()):
                waits_s.append(await self._find_game())
            self._line.check()
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(min(waits_s, default=1)):
                    await self._news.wait()

    def _note_absence(self, from_ms, to_ms):
        self._journal.absences.append([self.client.id, from_ms, to_ms])

    def _on_message(self, message, received):
        if message["type"] == "hello":
            for game_id in message["games"]:
                self._sit_down(game_id)
        elif message["type"] == "game_started":
            self._sit_down(message["game_id"])
        elif message.get("code") == "not_found":
            self._open_seats.pop(message.get("game_id"), None)
        elif "seq" in message:
            self._seats[message["game_id"]].see(message, received)
        self._news.set()

    def _sit_down(self, game_id):
        if game_id not in self._seats:
            seat = self.seat_type(self.client.id, game_id, self._seed, self._journal)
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
            if seat.is_watched:
                self._note_return(seat)
            return 0 if seat.is_watched else 0.3
        if seat.is_over:
            return await self._wind_up(seat)
        turn = seat.plan(self._chance, leaving=self.leaving)
        if turn is None or not turn.commands:
            return 1
        if turn.due_ms > now_ms():
            return (turn.due_ms - now_ms()) / 1000
        if turn.commands[0]["type"] == "draw":  # not worth insisting on, or holding up the move
            await self._line.tell(turn.commands.pop(0))
        if await self._command(turn.commands[0], turn.record):
            del turn.commands[0]
            return 0
        self._journal.resent += 1
        turn.due_ms = now_ms() + RESEND_MS
        return 0

    def _note_return(self, seat):
        if self._deaf_since_ms:
            self._note_absence(self._deaf_since_ms, now_ms())
            self._deaf_since_ms = None
        elif (turn := seat.turn) and not turn.record["sent"] and turn.due_ms < now_ms():
            turn.record["sent"] = [turn.due_ms] * 2  # the move was ready, and no service was there to take it

    async def _wind_up(self, seat):
        if seat.wants_rematch and not (self.leaving or self.plays_computer or self.uses_http):
            seat.wants_rematch, self._next_seek_ms = False, now_ms() + 1_500
            await self._ask({"type": "rematch", "game_id": seat.id, "action": "offer"})
        if seat.game["settled"]:
            await self._leave(seat)
        return 1

    async def _leave(self, seat):
        await self._ask({"type": "unwatch", "game_id": seat.id})
        del self._open_seats[seat.id]

    async def _command(self, command, record=None):
        """Whether it has had its final answer."""
        move, sent = [command["game_id"], command.get("ply"), command.get("move")], []
        self._unanswered = command
        try:
            if command["type"] == "move":
                self._journal.sent.append(move)
            if command["type"] == "move" and self.loses_next_reply:
                self.loses_next_reply, self._deaf_since_ms = False, None if self.uses_http else now_ms()
                answer = await self._line.send_and_go_deaf(command, sent.append)
            else:
                answer = await self._ask(command, sent.append)
        finally:
            if record and command["type"] == "move":
                record["sent"] = record["sent"] or (sent[0] if sent else [now_ms()] * 2)
        if record and answer.get("was_followed"):
            record["was_followed"] = True
        if command["type"] == "move" and answer.get("code") == "unavailable":
            self._journal.turned_away.append([self.client.id, *move[:2], now_ms()])
        self._unanswered = None
        is_stored = answer["type"] == "ok" and not answer.get("queued")
        if is_stored and command["type"] == "move":
            self._journal.acknowledged.append(move)
        elif is_stored and command["type"] == "resign":
            self._journal.resignations.append([command["game_id"], self._seats[command["game_id"]].color])
        return is_stored

    async def _ask(self, command, on_sent=lambda instant: None):
        answer = await self._line.ask(command, on_sent)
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
        self._next_seek_ms = now_ms() + (
            3_000 if answer.get("status") == "waiting" and not self.uses_http else 500
        )
        return 0

    async def _challenge_computer(self):
        body = {"mode": "computer", "level": 1, "time_control": TIME_CONTROL}
        headers = self.client.headers | {"Idempotency-Key": f"game-{len(self._seats)}"}
        try:
            async with asyncio.timeout(PATIENCE_S):
                async with self.client.http.post(
                    f"{self._url}/v1/games", json=body, headers=headers
                ) as response:
                    game = await response.json()
        except (aiohttp.ClientError, OSError) as error:
            raise Broken from error
        return {"status": "matched", "game_id": game["id"]} if response.ok else {}
