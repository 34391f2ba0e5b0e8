"""For `make.py`: one of each thing that is stored besides live games, among players of their own."""

import asyncio
from datetime import UTC, datetime

from games import commands
from services.puzzles.daily import puzzle_of
from services.reviews.asking import ask_for_review
from services.wiring import Actions
from store.app_events.event import decode_event
from store.app_events.outbox import Packed, Passing
from store.games.records import Queued
from store.keys import PARTITIONS
from tests.services.v1.admin.back_end import BackEnd, player_path
from tests.support.clients import FOOLS_MATE, eventually, play
from tests.support.processes import ADMIN_KEY
from tests.support.real_games import win
from tests.support.tournaments import Event
from tournaments import entries

DAY_MS = 86_400_000
MODERATOR_KEY = "the-key-of-the-moderator-of-the-club"
YEAR_2999_MS = 32_472_144_000_000
# What depends on the moment of reading, or on the server's address.
_UNSTABLE = {"now", "online", "exported_at", "invite_url", "url", "cursor"}
_OF_A_RUNNING_TOURNAMENT = {"seq", "ends_at"}  # a restore is an outage, which extends an arena


def without(names, value):
    if isinstance(value, dict):
        return {name: without(names, part) for name, part in value.items() if name not in names}
    return [without(names, part) for part in value] if isinstance(value, list) else value


class Club:
    """`notes` is what the test needs. Its `reads` are requests by name, each with its token and its answer."""

    def __init__(self, anyone, store):
        self.anyone, self.store = anyone, store
        self.admin = BackEnd(anyone.http, anyone.url, ADMIN_KEY)
        self.notes, self._wanted = {"reads": {}}, {}

    def will_read(self, name, caller, path, leaving_out=()):
        self._wanted[name] = caller, path, {*_UNSTABLE, *leaving_out}

    async def account(self, player_id, **fields):
        """With a JWT, which unlike the admin's tokens can last for ever."""
        await self.admin.call("PUT", player_path(player_id), {"name": player_id.title(), **fields})
        return self.admin.with_jwt(player_id)

    async def make_past(self):
        """What is then archived. It needs the computer role."""
        self.cleo = await self.account("cleo", ratings={"blitz": 1800})
        self.dan, self.eve = await self.account("dan"), await self.account("eve")
        await self._games()
        await self._swiss()
        await self._merge_into_a_rated_account()

    async def _games(self):
        admin, cleo, dan = self.admin, self.cleo, self.dan
        terms = {"rated": True, "visibility": "public", "metadata": {"match": 17}, "tags": {"Event": "Cup"}}
        body = {"white": dan.id, "black": cleo.id, "time_control": "5+0", **terms}
        created = await admin.post("/v1/admin/games", body, expect=201, headers={"Idempotency-Key": "cup"})
        self.mated = self.notes["arranged"] = created["id"]
        self.notes["arranged_by"] = body
        await cleo.act(self.mated, "chat", text="Good luck")
        await dan.act(self.mated, "chat", text="A rude word")
        await admin.call("DELETE", f"/v1/admin/games/{self.mated}/chat/3")
        await play(dan, cleo, self.mated, FOOLS_MATE)
        await admin.settled(self.mated)
        await cleo.post(f"/v1/games/{self.mated}/review", wait=30)

        self.corrected = (await admin.lost_by_white(cleo, dan, rated=True, visibility="private"))["id"]
        await admin.rule(self.corrected, "1/2-1/2")

        self.will_read("archived game", admin, f"/v1/admin/games/{self.mated}", {"legal"})
        self.will_read("its review", self.anyone, f"/v1/games/{self.mated}/review")
        self.will_read("its times", self.anyone, f"/v1/games/{self.mated}/times")
        self.will_read("corrected game", cleo, f"/v1/games/{self.corrected}", {"legal"})
        self.will_read("rating history", cleo, "/v1/players/cleo/ratings?speed=blitz")
        self.will_read("public games", self.anyone, "/v1/players/cleo/games")
        self.will_read("account", cleo, "/v1/me")

    async def _swiss(self):
        """Cleo beats a guest, whom Eve then merges. Dan sits out. The organiser makes the win a draw."""
        event = await Event.create(self.anyone, organiser=self.cleo, rounds=1, visibility="public")
        guest = await self.anyone.guest("Not yet Eve")
        for player in (self.cleo, guest, self.dan):
            await event.enter(player)
        await event.change(name="Winter Swiss")
        await self.dan.post(f"{event.path}/withdraw")
        await event.enter(self.dan)
        await self.dan.post(f"{event.path}/bye", {"round": 1})
        # The director closes a field only when players come and go for seconds on end.
        await self.store.tournaments.commit(
            event.id, lambda _, now_ms: [entries.Started(now_ms), entries.FieldClosed(now_ms)]
        )
        [pairing] = [one for one in await event.play_round(1) if one["game_id"]]
        await event.end()
        await eventually(lambda: self.has_concluded(event.id))
        await self.admin.settled(pairing["game_id"])
        await event.set_result(pairing, "1/2-1/2")
        await self.eve.post("/v1/me/merge", {"guest_token": guest.token})
        await event.when(
            lambda page: "eve" in [row["player"]["id"] for row in page["standings"]], "standings"
        )
        self.will_read("archived tournament", self.anyone, f"/v1/tournaments/{event.code}")
        for part in ("standings", "rounds/1", "trf"):
            self.will_read(f"its {part}", self.anyone, f"{event.path}/{part}")

    async def has_concluded(self, tournament_id):
        return (await self.store.tournaments.get(tournament_id)).has_concluded

    async def _merge_into_a_rated_account(self):
        """The guest's game is then no part of the account's rating."""
        guest, account = await self.anyone.guest(), await self.account("hal", ratings={"blitz": 1700})
        await self.admin.lost_by_white(guest, self.dan, rated=True)
        await account.post("/v1/me/merge", {"guest_token": guest.token})

    async def make_present(self, bot):
        """What stays in Redis. `bot` has a token from `arbiter token`."""
        await self._safety()
        await self._cases()
        await self._tokens()
        await self._puzzle()
        await self._running_tournaments()
        await self._knockout()
        await self._team_event()
        fay, gus = [await self.anyone.guest(name) for name in ("Fay", "Gus")]
        self.guests = fay, gus
        self.to_resign = await fay.game_with(gus, visibility="public")
        challenge = await fay.post("/v1/challenges", {"opponent": gus.id}, expect=201)
        await gus.post(f"/v1/challenges/{challenge['id']}/decline", {"reason": "later"})
        self.room = (await fay.post("/v1/rooms", {"color": "white"}, expect=201))["code"]
        self.will_read("bot", bot, "/v1/me")
        pair_at_ms = self.store.time.now_ms() + 6 * DAY_MS
        form = {"players": f"{fay.token}:{gus.token}", "days": 3, "pairAt": pair_at_ms}
        bulk = await bot.post("/api/bulk-pairing", form)
        self.will_read("bulk pairing", bot, f"/api/bulk-pairing/{bulk['id']}", {"pairedAt"})

    async def _safety(self):
        admin, cleo = self.admin, self.cleo
        report = {"player": "dan", "game_id": self.mated, "text": "He was rude"}
        closed = await cleo.post("/v1/reports", report, expect=201)
        await admin.post(f"/v1/admin/reports/{closed['id']}/close", {"note": "Warned"})
        await self.eve.post("/v1/reports", {"player": "dan", "text": "Again"}, expect=201)
        await BackEnd(admin.http, admin.url, MODERATOR_KEY).call(
            "PUT", "/v1/admin/bans/dan", {"scope": "chat", "reason": "Rude", "until": YEAR_2999_MS}
        )
        await admin.call("PUT", "/v1/admin/bans/no-account", {"scope": "all", "reason": "Spam"})
        await admin.call("PUT", "/v1/admin/bans/eve", {"scope": "chat"})
        await admin.call("DELETE", "/v1/admin/bans/eve")
        await cleo.call("PUT", "/v1/me/blocks/dan")
        await self.eve.call("PATCH", "/v1/me/preferences", {"chat": False, "visibility": "private"})
        await self.eve.post("/v1/reports", report | {"player": "cleo"}, expect=201)  # It keeps her chat.
        await self.account("erased")
        await admin.call("DELETE", player_path("erased"))
        self.will_read("reports", admin, "/v1/admin/reports?player=dan")
        self.will_read("a report with chat", admin, "/v1/admin/reports?player=cleo")
        self.will_read("bans", admin, "/v1/admin/bans")
        self.will_read("blocks", cleo, "/v1/me/blocks")
        self.will_read("preferences", self.eve, "/v1/me/preferences")

    async def _cases(self):
        """Max throws four games to Ned. Max's case is closed, and Ned may then play only unrated."""
        admin, thrower, booster = self.admin, await self.account("max"), await self.account("ned")
        for _ in range(4):
            await win(booster, thrower, await admin.arrange(booster, thrower, rated=True), FOOLS_MATE[:2])
        (case,) = (await admin.get("/v1/admin/cases", player="max"))["cases"]
        await admin.post(f"/v1/admin/cases/{case['id']}/close", {"note": "Warned"})
        await admin.call("PUT", "/v1/admin/bans/ned", {"scope": "rated"})
        self.will_read("cases", admin, "/v1/admin/cases")
        self.will_read("conduct", admin, player_path("max", "/fair-play"))

    async def _tokens(self):
        self.notes["revoked_jwt"] = (await self.account("revoked")).token
        await self.admin.call("DELETE", player_path("revoked", "/tokens"))
        body = {"ttl_ms": 3_650 * DAY_MS}
        self.notes["issued"] = await self.admin.post(player_path("cleo", "/tokens"), body, expect=201)

    async def _puzzle(self):
        today = datetime.now(UTC).date()
        puzzle = await puzzle_of(self.store.puzzles, today, today)
        await self.cleo.post(f"/v1/puzzles/{today}/attempt", {"moves": puzzle.solution[::2]})
        self.notes["puzzle_solved"] = today.isoformat()

    async def _running_tournaments(self):
        """A round robin in its second round, and an arena that nobody has come to."""
        waits = {"pause_ms": None, "first_move_ms": DAY_MS}
        event = await Event.create(self.anyone, "round_robin", 3, organiser=self.eve, **waits)
        await event.do("start")
        await event.play_round(1)
        await event.when(lambda view: view["games_in_play"] == 0)
        await event.do("next-round", round=2)
        self.will_read("running tournament", self.eve, event.path, _OF_A_RUNNING_TOURNAMENT)
        self.will_read("its crosstable", self.eve, f"{event.path}/crosstable", _OF_A_RUNNING_TOURNAMENT)
        self.arena = await Event.create(self.anyone, "arena", 1, organiser=self.eve, visibility="private")
        self.arena_ends_ms = (await self.arena.do("start"))["ends_at"]
        self.will_read("arena", self.eve, self.arena.path, _OF_A_RUNNING_TOURNAMENT)

    async def _knockout(self):
        """Its final is level after two games, and Black draws the Armageddon game."""
        event = await Event.create(self.anyone, "knockout", 2, entry={"max_rating": 2_000})
        await self.admin.call("PATCH", event.path, {"metadata": {"season": 7}})
        await event.do("start")
        for board, result in enumerate(("1-0", "1-0", "1/2-1/2"), 1):
            await event.set_result(await event.board(1, board), result)
        await event.end()
        self.will_read("knockout", self.admin, event.path, _OF_A_RUNNING_TOURNAMENT)
        self.will_read("its bracket", self.admin, f"{event.path}/bracket")

    async def _team_event(self):
        """A Swiss whose co-organiser disqualifies a player. It then waits, since South's other player withdraws."""
        event = await Event.create(self.anyone, players=4, team_boards=2, rounds=2, pause_ms=None)
        event.organiser, player_ids = await event.appoint(await self.anyone.guest("Helper")), [*event.players]
        for name, players in (("North", player_ids[:2]), ("South", player_ids[2:])):
            await event.set_team(name, players=players)
        await event.do("start")
        await event.play_round(1)
        await event.organiser.call("PATCH", f"{event.path}/players/{player_ids[2]}", {"disqualified": True})
        await event.players[player_ids[3]].post(f"{event.path}/withdraw")
        await event.change(pause_ms=0)
        await event.when(lambda view: view["waiting_for"])
        self.will_read("team event", event.organiser, event.path, _OF_A_RUNNING_TOURNAMENT)
        self.will_read("its teams", event.organiser, f"{event.path}/teams", _OF_A_RUNNING_TOURNAMENT)

    async def read_all(self):
        """After an outage, with nothing more to happen."""
        await self.arena.when(lambda view: view["ends_at"] > self.arena_ends_ms)
        await asyncio.sleep(1.5)  # for `turn.waiting`
        await eventually(self._feed_is_whole)
        for name, (caller, path, leaving_out) in self._wanted.items():
            answer = without(leaving_out, await caller.get(path))
            self.notes["reads"][name] = {"token": caller.token, "path": path, "answer": answer}
        feed = await self.admin.get("/v1/admin/events", limit=1_000)
        self.notes["feed"] = without({"game", "pgn"}, feed)  # which would be most of the file

    async def _feed_is_whole(self):
        return not (await self.store.outbox.backlog()).events

    async def leave_work(self):
        """With no server running: what its death can leave half done."""
        store, (fay, gus) = self.store, self.guests
        host, guest = [await store.players.find(one.id) for one in self.guests]
        await store.records.enqueue(
            self.to_resign, Queued(b"resigned", store.time.now_ms(), commands.Resign(gus.id))
        )
        await ask_for_review(store.reviews, await store.games.get(self.corrected), "cleo")

        invitation = (await store.rooms.find(self.room)).invitation

        async def join_only(setup):
            await store.rooms.join(invitation, gus.id, setup)
            self.notes["agreed"] = setup.id

        await Actions(store).starter.start_between(
            host, guest, invitation.settings, "friend", record=join_only
        )

        await Actions(store).reporting.file_report(host, gus.id, None, "In the outbox")
        for partition in range(PARTITIONS):
            for one in await store.outbox.recorded(partition, 100):
                event = decode_event(one.subject)
                await store.outbox.pass_on(partition, [Passing(one, Packed.of(event, one), event)])
        await Actions(store).reporting.file_report(guest, fay.id, None, "Only recorded")
        self.notes |= {"to_resign": self.to_resign, "to_review": self.corrected}
